import logging
import os
import subprocess
import sys

import pytest

from bandit_gui.files.experiments import EXPERIMENT, preset
from bandit_gui.ui.documents.saving import recent_files
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.window.crash import CrashHandler


@pytest.fixture
def changed_setup(user):
    user.open_tab(CompareTab)
    user.type(user.window.setup_panel.size_form.editors["rounds"], "77")
    assert user.window.isWindowModified()
    return user.window.setup


def test_save_save_as_and_open_recent(user, changed_setup, tmp_path):
    user.will_choose_file(tmp_path / "epsilon 0.1")
    user.press("Ctrl+S")
    first = tmp_path / "epsilon 0.1.bandit"
    assert EXPERIMENT.load(first).rounds == 77 and not user.window.isWindowModified()

    user.type(user.window.setup_panel.size_form.editors["rounds"], "88", enter=False)
    user.will_choose_file(tmp_path / "second")
    user.menu("save_as")
    assert [EXPERIMENT.load(path).rounds for path in recent_files()] == [88, 77]

    recent = user.window.menus.recent
    recent.aboutToShow.emit()
    recent.actions()[1].trigger()
    assert (changed_setup.path, changed_setup.content.rounds) == (first, 77)


def test_undo_after_saving_counts_as_unsaved(user, changed_setup, tmp_path):
    user.will_choose_file(tmp_path / "mine")
    user.press("Ctrl+S")
    user.menu("undo")
    assert changed_setup.modified and changed_setup.content.rounds == 1000


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"version": 1, "machi', "ends too soon"), ('{"version": 99}', "newer"), ("", "empty")],
)
def test_a_bad_file_is_explained_and_leaves_the_work_alone(user, changed_setup, tmp_path, content, cause):
    (tmp_path / "bad.bandit").write_text(content)
    user.will_choose_file(tmp_path / "bad.bandit")
    user.will_click("ok")
    user.press("Ctrl+O")
    assert cause in user.messages[0] and changed_setup.content.rounds == 77


def test_closing_asks_about_unsaved_work(user, changed_setup, tmp_path):
    user.will_click("cancel")
    assert not user.window.close()
    user.will_click("keep")
    user.will_choose_file(tmp_path / "kept")
    assert user.window.close()
    assert EXPERIMENT.load(tmp_path / "kept.bandit").rounds == 77


def test_a_failed_save_keeps_the_window_open(user, changed_setup, tmp_path):
    changed_setup.mark_saved(tmp_path / "gone" / "work.bandit", preset("three-coins"))
    user.will_click("keep")
    user.will_click("ok")
    assert not user.window.close()
    assert "Cannot save" in user.messages[1] and changed_setup.modified


CRASH = """
import os, time
from msgspec.structs import replace
from bandit_gui.ui.app import start_qt
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.window.main_window import MainWindow
app = start_qt()
window = MainWindow()
window.setup.edit(replace(window.setup.content, rounds=4321), "edit")
while not list(data_folder("recovery").glob("*.bandit")):
    app.processEvents()
    time.sleep(0.01)
os._exit(9)
"""


def test_unsaved_work_survives_a_crash_and_only_one_window_adopts_it(open_window):
    assert subprocess.run([sys.executable, "-c", CRASH], env=os.environ, timeout=60).returncode == 9
    first, second = open_window(), open_window()
    assert first.setup.content.rounds == 4321 and first.setup.modified and first.recoveries[0].isVisible()
    assert not second.setup.modified
    first.shut_down()
    assert not open_window().setup.modified


def test_an_unexpected_error_is_shown_once_and_logged(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    handler = CrashHandler()
    handler.install()
    user.will_click("ok")
    for _ in range(3):
        sys.excepthook(KeyError, KeyError("lever"), None)
    user.wait_until(lambda: user.messages)
    logging.getLogger().handlers[0].close()
    assert str(handler.log) in user.messages[0] and "KeyError: 'lever'" in handler.log.read_text()


def test_theme_and_tab_are_remembered(user, open_window):
    user.open_tab(CompareTab)
    user.menu("dark")
    user.window.close()
    again = open_window()
    assert again.palette().window().color().lightness() < 60
    assert isinstance(again.current_tab, CompareTab)
