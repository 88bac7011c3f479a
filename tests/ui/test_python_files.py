"""Users' own Python strategies in the window."""

import multiprocessing
import os

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.games import GAME
from bandit_gui.files.home.recovery import RecoveryCopy
from bandit_gui.strategies import python_file
from bandit_gui.strategies.python_file import PythonFile, allow
from bandit_gui.ui.preferences import data_folder, remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.debrief.replays import Replays
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.tabs.sweep.tab import SweepTab
from tests.python_files import has_run, setup_with, write
from tests.ui.user import User


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "work" / "mine.py")


@pytest.fixture
def tab(user):
    return user.open_tab(CompareTab)


@pytest.fixture
def files(user, tab):
    return user.window.setup_panel.python_files


def open_setup(user, file):
    EXPERIMENT.save(saved := file.with_name("race.bandit"), setup_with(file))
    user.will_choose_file(saved)
    user.menu("open")
    user.wait_until(lambda: user.window.setup.path == saved)


def run(user, tab):
    user.click(tab.bar.run_button)
    user.wait_until(lambda: not tab.bar.stop_button.isEnabled())


def save(file, *arguments, **more):
    before = file.stat().st_mtime
    os.utime(write(file, *arguments, **more), (before + 5, before + 5))  # some disks' clocks are coarse


def test_a_new_file_from_the_example_is_opened_for_editing_and_races(user, tab, files, tmp_path, edited):
    open_setup(user, write(tmp_path / "old.py"))
    cards = user.window.setup_panel.strategies
    user.click(cards.cards[1].header)
    user.click(cards.cards[1].remove_button)
    user.will_pick(PythonFile)
    user.will_click("new")
    user.will_choose_file(path := tmp_path / "homework.py")
    user.click(cards.add_button)
    user.click(files.edit_button)
    assert edited == [path, path] and cards.items[-1].path == path
    run(user, tab)
    assert {row.name for row in tab.results.result.standings} >= {"MyStrategy"}
    assert not has_run(tmp_path / "old.py")


def test_a_picked_file_that_is_broken_says_where_and_adds_nothing(user, files, file):
    user.will_pick(PythonFile)
    user.will_click("choose")
    user.will_choose_file(write(file, "0 +"))
    user.will_click("ok")
    user.click(user.window.setup_panel.strategies.add_button)
    assert "mine.py, line 6" in user.messages[-1]
    assert not user.window.setup.modified and not files.isVisible()


def test_an_opened_setup_runs_its_file_only_once_that_is_approved(user, tab, files, file):
    open_setup(user, file)
    run(user, tab)
    assert "mine.py" in tab.banner.text()

    def press_enter(dialog):
        assert dialog.findChild(QPlainTextEdit).toPlainText() == file.read_text()
        user.idle()
        user.press("Return")

    user.will(press_enter)
    user.click(files.allow_button)
    run(user, tab)
    assert not tab.results.result and not multiprocessing.active_children() and not has_run(file)
    user.will_click("allow")
    user.click(files.allow_button)
    run(user, tab)
    assert tab.results.result.snapshot.regrets[1].tolist() == [20] * 3
    assert not user.window.setup.modified and files.allow_button.isHidden()


def test_a_file_that_has_moved_can_be_found_again(user, files, file):
    open_setup(user, file)
    user.will_click("choose")
    user.will_choose_file(moved := file.rename(file.with_name("moved.py")))
    user.click(files.allow_button)
    assert user.window.setup.content == setup_with(moved) and not files.waiting()


def test_a_saved_change_outdates_results_and_shows_its_slips_and_prints(user, tab, files, file):
    allow(file)
    open_setup(user, file)
    assert not files.task.busy
    run(user, tab)
    assert not tab.banner.isVisible()
    save(file, "print('<b>', self.round) or [0, 0][self.round]")
    user.wait_until(files.fault.isVisible)
    assert tab.banner.isVisible() and "mine.py, line 6, round 2: IndexError" in files.fault.text()
    assert files.output.toPlainText().splitlines() == [f"mine.py, line 6, round {n}: <b> {n}" for n in (1, 2)]
    sweep = user.open_tab(SweepTab).view
    run(user, sweep)
    assert "mine.py, line 6" in sweep.banner.text()
    save(file, "1", more="class Better(Mine): pass\ndel Mine")
    user.wait_until(lambda: user.window.setup.content.strategies[1].class_name == "Better")
    run(user, user.open_tab(CompareTab))
    assert tab.results.result.snapshot.regrets[1].tolist() == [10] * 3 and not files.fault.isVisible()


def test_an_endless_loop_gives_way_to_stop_and_to_quit(user, tab, files, file):
    open_setup(user, write(file, more="while True: pass"))
    user.will_click("allow")
    user.click(files.allow_button)
    user.wait_until(files.task.isVisible)
    user.click(files.task.stop_button)
    user.wait_until(lambda: not multiprocessing.active_children())
    has_run(file)
    user.click(tab.bar.run_button)
    user.wait_until(lambda: has_run(file))
    assert user.window.close() and not multiprocessing.active_children()


def test_one_stop_ends_the_run_and_the_trial(user, tab, files, file):
    open_setup(user, write(file, more="while True: pass"))
    user.will_click("allow")
    user.click(files.allow_button)
    user.click(tab.bar.run_button)
    user.click(tab.bar.stop_button)
    assert not files.task.busy
    user.wait_until(lambda: not multiprocessing.active_children())


def test_the_classes_that_replace_a_missing_one_are_offered(user, tab, files, file):
    open_setup(user, write(file, more="class One(Mine): pass\nclass Two(Mine): pass\ndel Mine"))
    user.will_click("allow")
    user.click(files.allow_button)
    user.wait_until(files.use_button.isVisible)
    user.click(files.use_button)
    user.wait_until(lambda: not files.task.busy)
    assert user.window.setup.content.strategy_names()[1:] == ["One", "Two"]
    assert not files.fault.isVisible() and not files.use_button.isVisible()


def test_hints_come_from_the_file_and_show_no_chances(user, file):
    remember("view/animations", False)
    allow(write(file, "2"))
    play = user.window.tab(PlayTab)
    play.start_game(setup_with(file), 5, 1, practice=True)
    user.wait_until(lambda: not play.dealer.busy)
    coach = play.board.coach
    user.click(play.board.hints_button)
    user.click(coach.working.button)
    user.wait_until(lambda: coach.thought)
    user.choose(coach.choice, "Mine")
    assert coach.thought or not (coach.saying.advice.text() or coach.working.table.isVisible())
    user.wait_until(lambda: coach.thought)
    assert coach.thought.choice == 2
    assert not any("%" in text for row in coach.working.table.rows for text in row.texts)
    write(file, "None")
    old = coach.saying.advice.text()
    user.click(coach.steps.step_button)
    assert old and coach.saying.advice.text() != old and play.board.stage.thinking.thought is None
    user.wait_until(lambda: "mine.py, line 5" in coach.saying.advice.text())
    assert not coach.working.table.isVisible()


def test_the_same_luck_is_played_by_the_file_as_it_is_now(user, file):
    remember("view/animations", False)
    allow(file)
    play = user.window.tab(PlayTab)
    play.start_game(setup_with(file), 5, 1)
    user.wait_until(lambda: not play.dealer.busy)
    user.press("1")
    before = play.game
    write(file, "2")
    next(each for each in play.restart_menu.actions() if each.objectName() == "same_luck").trigger()
    user.wait_until(lambda: not play.dealer.busy)
    assert [game.deal.opponents[1].choices for game in (before, play.game)] == [(0,) * 5, (2,) * 5]
    assert play.game.deal.payouts == before.deal.payouts and play.game.practice and not play.game.played


def test_a_saved_games_debrief_replays_without_running_its_file_and_says_so(user, file):
    remember("view/animations", False)
    allow(file)
    GAME.save(saved := file.with_name("won.bandit-game"), deal_game(setup_with(file), 5, 1).pull(0, times=5))
    python_file._allowed.clear()
    assert has_run(file)
    user.will_choose_file(saved)
    user.menu("open")
    replays = user.whole_debrief().section(Replays)
    user.wait_until(lambda: replays.ridges.replayed)
    assert len(replays.ridges.replayed) == 1 and "mine.py" in replays.caption.text() and not has_run(file)


def test_the_next_launch_recovers_the_setup_and_the_game_but_no_permission(
    qtbot, open_window, file, monkeypatch
):
    write_copy = RecoveryCopy.write
    allow(file)
    first = User(qtbot, open_window())
    play = first.window.tab(PlayTab)
    play.start_game(setup_with(file), 5, 1)
    first.wait_until(lambda: not play.dealer.busy)
    first.press("1")
    first.window.setup.edit(setup_with(file), "add a strategy")
    monkeypatch.setattr(RecoveryCopy, "write", lambda copy, unsaved: unsaved and write_copy(copy, unsaved))
    first.wait_until(lambda: list(data_folder().rglob("*.bandit")))
    first.window.shut_down()  # which now leaves the copy behind, as a crash does
    first.finish()
    python_file._allowed.clear()
    assert has_run(file)
    user = User(qtbot, open_window())
    play = user.window.tab(PlayTab)
    user.wait_until(lambda: play.game and play.game.played)
    assert [rival.name for rival in play.game.deal.rivals][1:] == ["Mine"]
    run(user, user.open_tab(CompareTab))
    assert user.window.setup.content == setup_with(file)
    assert user.window.setup_panel.python_files.waiting() == [file] and not has_run(file)
    user.finish()
