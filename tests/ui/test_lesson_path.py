"""The contents page of the lessons, and its ties to Play's ladder."""

import itertools

import pytest

from bandit_gui.casino.game.ladder import ladder
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.files.home.stars import StarBook
from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.tabs.lessons.progress import mark_done, mark_passed
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from tests.ui.test_play import dealt


def test_every_lesson_has_a_picture():
    assert {path.stem for path in (RESOURCES / "lessons" / "pictures").iterdir()} == set(lessons())


def test_the_path_shows_what_is_passed_and_what_is_next(user):
    first, second = list(lessons())[:2]
    mark_passed(first)
    for place in range(len(lessons()[second].steps)):
        mark_done(second, place)  # which is no pass
    entries = user.open_tab(LessonsTab).contents.entries
    assert [name for name, entry in entries.items() if entry.is_passed] == [first]
    assert [name for name, entry in entries.items() if entry.is_next] == [second]


def test_a_level_is_played_from_its_lesson_and_its_stars_show_there(user):
    dealt(user)
    entries = user.open_tab(LessonsTab).contents.entries
    assert sorted(level for entry in entries.values() for level in entry.levels) == sorted(ladder())
    button = entries["change"].levels["roadworks"]
    user.click(button)
    dealt(user)
    assert user.window.current_tab is user.window.tab(PlayTab)
    assert (user.window.current_tab.game.level, button.stars) == ("roadworks", 0)
    book = StarBook(data_folder())
    book.award("roadworks", 2)
    book.write()
    user.open_tab(LessonsTab)
    assert button.stars == 2


@pytest.mark.parametrize("size", [(1280, 720), (900, 600)])
def test_the_arrow_keys_follow_the_road_at_any_width(user, size):
    tab = user.open_tab(LessonsTab)
    user.window.resize(*size)
    user.idle()
    stops = list(tab.contents.entries.values())
    stops[0].setFocus()
    for here, there in itertools.pairwise(stops):
        assert (there.y(), there.x()) > (here.y(), here.x())  # as a page is read
        user.press("Right")
        assert there.hasFocus() and not there.visibleRegion().isEmpty()
    user.press("Up")
    assert tab.focusWidget().x() == stops[-1].x() and tab.focusWidget().y() < stops[-1].y()
    user.press("Down")
    user.press("Return")
    assert tab.page.isVisible() and tab.page.step is list(lessons().values())[-1].steps[0]


def test_enter_goes_on_with_the_earliest_lesson_that_is_not_passed(user):
    names = list(lessons())
    for name in (*names[:4], names[5]):
        mark_passed(name)
    tab = user.open_tab(LessonsTab)
    tab.contents.go_button.setFocus()
    user.press("Return")
    assert tab.page.isVisible() and tab.page.name == names[4]
