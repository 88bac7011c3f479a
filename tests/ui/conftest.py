import gc
import multiprocessing

import pytest
from PySide6.QtCore import QEvent

from bandit_gui.ui import worker
from bandit_gui.ui.theme import theme
from bandit_gui.ui.window.main_window import MainWindow
from tests.ui.user import User


@pytest.fixture
def open_window(qtbot, qapp, own_home):
    """Opens a main window; call it again for another launch with the same saved state."""
    windows = []

    def launch():
        theme.apply()
        window = MainWindow()
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    gc.disable()  # as in the app: a collection on a worker thread could destroy widgets there
    yield launch
    for window in windows:
        window.shut_down()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    assert not worker._workers
    assert not multiprocessing.active_children()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def user(qtbot, window):
    person = User(qtbot, window)
    yield person
    person.finish()


@pytest.fixture(autouse=True)
def edited(monkeypatch):
    """The files that were opened in an editor, of which none is really started."""
    paths = []
    monkeypatch.setattr(
        "bandit_gui.ui.views.setup.python_dialogs._start_editor", lambda p: paths.append(p) or 1
    )
    return paths


@pytest.fixture(autouse=True)
def quick_children(monkeypatch):
    """Worker processes are copies of one that has loaded the simulators, and do not each load them anew.

    The pool's own tests, those of Python files and the self-test start theirs as the app does.
    """
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["bandit_gui.casino.sweep.subject", "bandit_gui.gridworld.sweep"])
        monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: context)
