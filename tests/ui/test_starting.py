"""No damaged file of the app's own stops a launch, and the window that opens fits the screen."""

import logging
import random
import shutil
import sys

import pytest
from PySide6.QtCore import QByteArray, QRect
from PySide6.QtWidgets import QWidget

from bandit_gui.files.home.folder import HOME_VARIABLE
from bandit_gui.files.home.inbox import Inbox
from bandit_gui.files.home.locks import remove_leftovers
from bandit_gui.ui import app
from bandit_gui.ui.preferences import data_folder, recall, remember
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.window.crash import CrashHandler
from bandit_gui.ui.window.placing import fit_on_screen
from bandit_gui.ui.window.tab_list import TABS
from tests.stored.released import KILLED, RELEASED
from tests.ui.test_play import dealt
from tests.ui.user import User

DEFAULTS = {"window/geometry": QByteArray(), "view/projector": False, "play/rounds": 100, "play/level": ""}
# A 1080p screen at 150% is 1280 by 720, less a task bar and the window's frame. 1366 by 768 is larger.
SMALLEST_ROOM = 1280 - 16, 720 - 48 - 39


def test_preferences_cut_or_garbled_anywhere_give_values_of_the_right_kind(qtbot, tmp_path, monkeypatch):
    qtbot.addWidget(widget := QWidget())
    values = dict(zip(DEFAULTS, (widget.saveGeometry(), True, 12, "hard"), strict=True))
    for key, value in values.items():
        remember(key, value)
    whole, dice = data_folder("preferences.ini").read_bytes(), random.Random(1)
    junk = [b",", b'"', b"\xff", b"\0", b"@Invalid()", b"=@Size(1 2)\n", b"9" * 5000, "²".encode(), b"\\"]
    cut = [whole[:at] for at in range(len(whole))]
    garbled = [whole[:at] + dice.choice(junk) + whole[at + 1 :] for at in range(len(whole))]
    for place, data in enumerate([*cut, *garbled, whole]):
        monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / str(place)))  # Qt remembers a file that it has read
        data_folder().mkdir()
        data_folder("preferences.ini").write_bytes(data)
        found = {key: recall(key, default) for key, default in DEFAULTS.items()}
        assert all(type(found[key]) is type(default) for key, default in DEFAULTS.items())
        widget.restoreGeometry(found["window/geometry"])
    assert found == values


def into_a_folder(path, data):
    path.unlink()
    path.mkdir()


DAMAGES = {
    "emptied": lambda path, data: path.write_bytes(b""),
    "cut": lambda path, data: path.write_bytes(data[: -min(30, len(data) // 2)]),
    "garbled": lambda path, data: path.write_bytes(random.Random(1).randbytes(len(data))),
    "a folder": into_a_folder,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_the_app_starts_and_plays_with_every_one_of_its_files_damaged(
    open_window, qtbot, monkeypatch, damage
):
    home = data_folder()
    for stored in (RELEASED / "data-folder", KILLED):
        shutil.copytree(stored, home, dirs_exist_ok=True)
    qtbot.addWidget(widget := QWidget())
    remember("window/geometry", widget.saveGeometry())
    (inbox := Inbox(home)).listen()
    inbox.close()
    (home / "last-game").write_text("293c8efca4c1b884")
    (home / "bandit-gui.log").write_text("An old error\n")
    for path in [path for path in home.rglob("*") if path.is_file()]:
        DAMAGES[damage](path, path.read_bytes())
    shutil.copytree(home, copy := home.with_name(f"{home.name} unread by Qt"))
    monkeypatch.setenv(HOME_VARIABLE, str(copy))
    monkeypatch.setattr(sys, "excepthook", hook := sys.excepthook)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])

    inbox = Inbox(copy)
    assert inbox.listen() and not inbox.collect()
    remove_leftovers(copy)
    CrashHandler().install()
    sys.excepthook = hook
    user = User(qtbot, open_window())
    for kind in reversed(TABS):
        user.open_tab(kind)
    play = user.open_tab(PlayTab)
    dealt(user)
    user.click(play.board.stage.machines[0])
    play.show_history()
    user.wait_until(lambda: len(play.history_page.table.rows) == 1)
    assert play.history_page.notice.isVisible() and user.window.close()
    user.finish()
    inbox.close()
    logging.getLogger().handlers[0].close()


def test_every_tab_fits_the_smallest_screen(user):
    for kind in TABS:
        user.open_tab(kind)
        user.idle(0.02)
        least = user.window.minimumSizeHint()
        assert least.width() <= SMALLEST_ROOM[0] and least.height() <= SMALLEST_ROOM[1], kind.title


@pytest.mark.parametrize(
    "wanted", [QRect(0, 0, 3000, 2000), QRect(700, 700, 400, 300), QRect(-90, 0, 400, 300)]
)
def test_a_window_is_fitted_to_the_screen_with_its_frame(qtbot, wanted):
    qtbot.addWidget(window := QWidget())
    window.setGeometry(wanted)
    with qtbot.waitExposed(window):
        window.show()
    fit_on_screen(window)
    assert window.screen().availableGeometry().contains(window.frameGeometry())
    assert wanted.width() > 400 or window.size() == wanted.size()


def test_qt_is_given_the_programs_own_arguments(monkeypatch):
    """Or macOS announces the script's path as a file to open."""

    class Made:
        instance = staticmethod(lambda: None)

        def __init__(self, arguments):
            raise LookupError(arguments)

    monkeypatch.setattr(app, "QApplication", Made)
    monkeypatch.setattr(app, "qInstallMessageHandler", lambda handler: None)
    monkeypatch.setattr(sys, "argv", ["/bin/bandit-gui", "week 3.bandit"])
    with pytest.raises(LookupError) as made:
        app.start_qt()
    assert made.value.args == (sys.argv,)
