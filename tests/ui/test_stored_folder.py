"""The data folder of a released version, as its user finds it after the upgrade."""

import shutil

from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.tabs.lessons.progress import done_steps, is_passed, is_read
from bandit_gui.ui.tabs.play.tab import PlayTab
from tests.stored.released import RELEASED
from tests.ui.user import User


def test_games_progress_and_preferences_are_all_there(open_window, qtbot, tmp_path):
    shutil.copytree(RELEASED / "data-folder", tmp_path / "home")
    user = User(qtbot, open_window())
    tab = user.window.tab(PlayTab)
    assert user.window.palette().window().color().lightness() < 60
    assert is_read("what-you-pull") and not is_passed("what-you-pull") and not is_read("epsilon")
    assert [lessons()["epsilon"].steps[at].title for at in done_steps("epsilon")] == ["Paying for ever"]
    tab.show_history()
    user.wait_until(lambda: tab.history_page.table.rows)
    assert len(tab.history_page.table.rows) == 5 and not tab.history_page.notice.text()
    user.finish()
