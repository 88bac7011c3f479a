"""Nothing is lost without a word, and nothing is destroyed by default."""

import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.files.games import GAME
from bandit_gui.files.home.inbox import Inbox
from bandit_gui.ui.app import Reception
from bandit_gui.ui.preferences import data_folder, remember
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.lessons.progress import done_steps, mark_done
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.tabs.play import notices
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.views.challenge import HandIn
from bandit_gui.ui.widgets.dialogs import ask, pick_destination
from bandit_gui.ui.widgets.tab_order import focusable
from tests.files.disk import FULL, failing
from tests.stored.released import KILLED, KILLED_CODE
from tests.ui.test_classroom import pull
from tests.ui.test_play import dealt, history_of, start
from tests.ui.user import User

WEEK_3 = Challenge.of_preset(0, 6, luck=1)


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


def join(user, challenge=WEEK_3):
    user.window.tab(PlayTab).join(challenge)
    return dealt(user)


def will_press(user, key):
    def press(box):
        user.qtbot.keyClick(box.focusWidget(), QKeySequence(key)[0].key())
        user.qtbot.waitUntil(box.isHidden)

    user.will(press)


def test_a_full_disk_is_told_at_once_and_before_quitting_and_the_saved_copy_is_scored(
    user, open_window, tmp_path
):
    with failing(FULL):
        join(user)
        game = pull(user, 0, 1)
        user.wait_until(user.window.warning.isVisible)
        assert "the disk is full" in user.window.warning.text()
        user.will_click("cancel")
        assert not user.window.close() and "the disk is full" in user.messages[0]
    (blocked := data_folder("games")).rmdir()
    blocked.touch()  # so that only the data folder fails
    will_press(user, "Return")
    user.will_choose_file(tmp_path / "stick")
    assert user.window.close()
    blocked.unlink()
    user.window = open_window()
    user.window.open_path(tmp_path / "stick.bandit-game")
    assert user.window.tab(PlayTab).game == game == join(user) and not game.practice


@pytest.mark.parametrize("can_mark", [True, False])
def test_the_warning_before_quitting_on_a_full_disk_comes_true(user, open_window, monkeypatch, can_mark):
    join(user)
    pull(user, 0, 1)
    assert user.window.tab(PlayTab).keeping.autosave.finish()
    with failing(FULL), monkeypatch.context() as patched:
        if not can_mark:
            patched.setattr(Path, "touch", Mock(side_effect=FULL))
        pull(user, 0, 1, 0)
        user.will_click("lose")
        assert user.window.close()
    assert "round 3" in user.messages[0] and ("practice" in user.messages[0]) == can_mark
    play = open_window().tab(PlayTab)
    assert (play.game.played, play.game.practice) == (2, can_mark)
    assert play.banner.text() == notices.PULLS_LOST * can_mark


def test_a_result_that_is_not_saved_is_asked_for_and_comes_back(user, open_window, tmp_path):
    join(user)
    game = pull(user, *[0] * 6)
    user.will_click("cancel")
    assert not user.window.close()
    user.will_click("lose")
    assert user.window.close()
    user.window = open_window()
    play = user.window.tab(PlayTab)
    assert play.state.reviewed == game and play.hand_in.isVisible()
    (due,) = history_of(user, play, 1)
    join(user)
    user.will_choose_file(tmp_path / "result")
    user.type(play.hand_in.nickname, "Sam")
    user.click(user.button("history"))
    user.wait_until(lambda: play.history_page.table.rows[0].texts != due.texts)
    assert user.window.close() and open_window().tab(PlayTab).state.reviewed is None


def test_a_result_can_be_saved_on_the_way_out(user, tmp_path):
    def hand_in(dialog):
        user.type(dialog.findChild(HandIn).nickname, "Sam")
        dialog.reject()

    join(user)
    pull(user, *[0] * 6)
    will_press(user, "Return")
    user.will(hand_in)
    user.will_choose_file(tmp_path / "Sam")
    assert user.window.close() and (tmp_path / "Sam.bandit-result").exists()


def test_a_scored_challenge_is_not_left_without_a_word(user):
    join(user)
    game, play = pull(user, 0), user.window.tab(PlayTab)
    assert not play.restart_button.isVisible()
    start(user)
    assert play.banner.text() == notices.LEFT_CHALLENGE and play.restart_button.isVisible()
    assert join(user) == game


def test_the_warning_goes_when_the_disk_has_room_again(user):
    play = user.window.tab(PlayTab)
    start(user)
    with failing(FULL):
        game = pull(user, 0)
        user.window.setup.edit(replace(user.window.setup.content, rounds=77), "edit")
        user.wait_until(lambda: user.window.warning.text().count("the disk is full") == 2)
    user.wait_until(user.window.warning.isHidden)
    assert play.keeping.keeper.archive.find(game.id) == game and list(data_folder().glob("recovery/*.bandit"))


def test_lesson_progress_that_cannot_be_written_is_told(user):
    data_folder("preferences.ini").unlink()
    data_folder("preferences.ini").mkdir()
    mark_done("epsilon", 0)
    user.wait_until(user.window.warning.isVisible)
    will_press(user, "Return")
    assert not user.window.close() and done_steps("epsilon") == {0}
    data_folder("preferences.ini").rmdir()
    assert user.window.close() and b"epsilon" in data_folder("preferences.ini").read_bytes()


def test_a_second_window_follows_the_same_scored_game(user, open_window):
    first = user.window
    join(user)
    pull(user, 0)
    assert first.tab(PlayTab).keeping.autosave.finish()
    user.window = open_window()
    assert join(user).played == 1
    game = pull(user, 1, 1)
    assert user.window.tab(PlayTab).keeping.autosave.finish()
    first.activateWindow()
    user.wait_until(lambda: first.tab(PlayTab).game == game)
    assert not game.practice


def test_restarting_with_the_same_luck_does_not_show_a_scored_challenges_payouts(user):
    join(user)
    game, play = pull(user, 0), user.window.tab(PlayTab)
    play.restart_menu.actions()[1].trigger()
    assert play.game == game and play.banner.isVisible()


def test_a_file_from_the_desktop_waits_for_the_dialog_and_is_not_lost_to_quitting(
    user, tmp_path, monkeypatch
):
    CHALLENGE.save(path := tmp_path / "week 3.bandit-challenge", WEEK_3)
    window, inbox, handed = user.window, Inbox(data_folder()), []
    monkeypatch.setattr(inbox, "collect", lambda: [handed.pop()] if handed else [])
    Reception(window, inbox)
    dealt(user)
    window.setup.edit(replace(window.setup.content, rounds=77), "edit")

    def arrive(box):
        handed.append(path)
        user.wait_until(lambda: not handed)
        user.idle(0.12)
        assert not window.tab(PlayTab).game.challenge
        user.click(user.button("lose", box))

    user.will(arrive)
    assert not window.close()
    user.wait_until(lambda: window.tab(PlayTab).game.challenge == WEEK_3.key)


def test_all_the_work_of_two_killed_windows_of_the_last_release_comes_back(open_window, qtbot):
    shutil.copytree(KILLED, data_folder(), dirs_exist_ok=True)
    user = User(qtbot, window := open_window())
    play, world = window.tab(PlayTab), window.tab(GridworldTab).setup
    assert (play.game.challenge, play.game.played, play.game.practice) == (KILLED_CODE, 10, False)
    history_of(user, play, 2)
    for document, notice in zip((window.setup, world), window.recoveries, strict=True):
        rounds = {document.content.rounds}
        user.will_click("lose")
        user.click(notice.next_button)
        assert rounds | {document.content.rounds} == {111, 222} and not notice.next_button.isVisible()
    user.finish()


def test_deleting_the_game_on_the_board_does_not_bring_it_back(user):
    start(user)
    game, play = pull(user, 0), user.window.tab(PlayTab)
    history_of(user, play, 1)
    user.will_click("lose")
    user.click(play.history_page.delete_button)
    user.press("Esc")
    assert dealt(user).id != game.id and play.keeping.autosave.finish()
    assert not list(data_folder("games").glob(f"*{GAME.suffix}"))


@pytest.mark.parametrize("key", ["Return", "Space", "Esc"])
def test_a_key_pressed_blindly_destroys_nothing(user, tmp_path, key):
    will_press(user, key)
    assert ask(user.window, "Erase it?", lose="Erase") is None
    (tmp_path / "epsilon 0.1.bandit").touch()
    user.will_choose_file(tmp_path / "epsilon 0.1")
    will_press(user, key)
    assert pick_destination(user.window, "experiment", "", ".bandit") is None
    start(user)
    game, play = pull(user, 0), user.window.tab(PlayTab)
    history_of(user, play, 1)
    will_press(user, key)
    user.click(play.history_page.delete_button)
    assert play.keeping.keeper.archive.find(game.id) == game
    mark_done("epsilon", 0)
    contents = user.open_tab(LessonsTab).contents
    stops = list(focusable(contents))
    assert stops[-1] is contents.forget_button is not QApplication.focusWidget()
    will_press(user, key)
    user.click(contents.forget_button)
    assert done_steps("epsilon") == {0}
