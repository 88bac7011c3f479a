"""A new challenge in the app: no spoilers, the line, the next student, and the teacher's poster."""

import csv

import pytest
import segno
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.classroom.challenge import Challenge, Result, word_of
from bandit_gui.casino.classroom.lines import find_lines, line_for
from bandit_gui.core.errors import InputError
from bandit_gui.files.games import GAME
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.classroom.qr import web_address
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.views.game_choices import OWN_SETUP
from tests.helpers import experiment, normals
from tests.ui.test_classroom import marked, pull
from tests.ui.test_play import dealt

SEALED = Challenge(setup=experiment(normals(1, 2, 7.125), "greedy", "oracle", rounds=3), sealed=True)


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


def join(user):
    dealt(user)
    user.window.tab(PlayTab).join(SEALED)
    return dealt(user)


def true_means_exported(user, path):
    user.will_choose_file(path)
    user.pick_from(user.button("save").options, "pulls")
    return {line["true_mean"] for line in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def test_the_truth_waits_for_the_word(user, open_window, tmp_path):
    GAME.save(tmp_path / "early.bandit-game", join(user).pull(0).as_practice())
    game, play = pull(user, 0, 1, 2), user.window.tab(PlayTab)
    assert play.page is play.sealed_page and true_means_exported(user, tmp_path / "a.csv") == {""}
    seen = [
        machine.accessibleName() + machine.accessibleDescription()
        for machine in play.sealed_page.stage.machines
    ]
    assert len(seen) == 3 and seen == [
        m.accessibleName() + m.accessibleDescription() for m in play.board.stage.machines
    ]
    for leaderboard in (play.board.leaderboard, play.sealed_page.leaderboard):
        assert len(leaderboard.entries) == 2 and not any(entry.note for entry in leaderboard.entries)
    assert b"7.125" not in GAME.encode(game) and GAME.decode(GAME.encode(game)) == game

    user.window.open_path(tmp_path / "early.bandit-game")
    assert play.game.practice and not any(entry.note for entry in play.board.leaderboard.entries)
    assert not any(user.button(name).isEnabled() for name in ("hints", "undo", "hand_over"))

    join(user)
    user.type(play.sealed_page.word_box.word, "otter 1")
    assert play.page is play.sealed_page and play.sealed_page.word_box.error.text()
    user.type(play.sealed_page.word_box.word, word_of(SEALED).lower().replace(" ", "-"))
    user.wait_until(lambda: play.debrief.review)
    assert len(play.debrief.review.game.contestants()) == 3
    assert "7.125" in true_means_exported(user, tmp_path / "b.csv")
    user.click(user.button("same_luck"))
    assert user.button("hints").isEnabled() and Challenge.of_game(play.game) == SEALED


def test_the_results_of_a_challenge_made_elsewhere_open_only_for_the_word(user):
    challenge, tab = Challenge.of_preset(0, 3), user.open_tab(ClassTab)
    lines = (
        line_for(
            Result(nickname=f"N{n}", game=f"{n:016}", practice=False, challenge=challenge, choices=(0, 1, 2))
        )
        for n in range(30)
    )
    tab.collect(["\n".join(lines)])
    results = marked(user)
    assert not (
        results.leaderboard.rows or results.reveal_button.isVisible() or results.export_button.isVisible()
    )
    assert len(results.intake.roster.rows) == 30
    user.type(results.word_box.word, word_of(challenge))
    assert word_of(challenge) not in results.word_box.word.displayText()
    assert marked(user).leaderboard.rows and results.reveal_button.isVisible()
    assert not results.word_box.isVisible()


def test_the_next_student_gets_a_scored_game_of_their_own(user):
    play, results = user.window.tab(PlayTab), []
    join(user)
    for nickname in ("Ann", "Bo"):
        assert not play.next_student.isVisible() and not play.hand_in.nickname.isVisible()
        game = pull(user, 0, 1, 2)
        assert play.page is play.sealed_page and not play.hand_in.nickname.text()
        user.type(play.hand_in.nickname, nickname, enter=False)
        user.click(user.button("copy_line"))
        (line,) = find_lines(QApplication.clipboard().text())
        results.append(line.result({SEALED.key: SEALED}))
        assert results[-1] == Result.of(game, nickname) and not play.keeping.keeper.marks.results_due()
        user.type(play.sealed_page.word_box.word, word_of(SEALED))
        join(user)
        assert play.state.reviewed.id == game.id
        user.will_click("lose")
        user.click(user.button("next_student"))
    assert [(each.practice, each.students_before) for each in results] == [(False, 0), (False, 1)]
    third = pull(user, 0)
    assert join(user) == third and not third.practice and play.next_student.isVisible()


def test_the_teacher_finds_the_word_and_the_qr_code_again(user, open_window):
    tab = user.open_tab(ClassTab)
    user.choose(tab.home.maker.game, OWN_SETUP)
    user.type(tab.home.maker.title, "Week <b>3", enter=False)
    user.click(tab.home.maker.make_button)
    first = tab.poster.challenge
    assert (
        tab.poster.sign.text == first.title == "Week <b>3" and first.title in tab.poster.choice.currentText()
    )
    user.type(tab.poster.address, "localhost:8000/game.html", enter=False)
    user.wait_until(tab.poster.notice.isVisible)
    assert not tab.poster.qr.isVisible()
    user.type(tab.poster.address, "example.org/week 3.html")
    user.press("Esc")
    user.click(tab.home.maker.make_button)
    assert not tab.poster.qr.isVisible()

    user.window.close()
    user.window = open_window()
    tab = user.open_tab(ClassTab)
    user.click(tab.home.maker.again_button)
    user.choose(tab.poster.choice, first.key)
    user.idle()
    squares = [list(row) for row in segno.make_qr("https://example.org/week%203.html").matrix_iter()]
    image, count = tab.poster.qr.grab().toImage(), len(squares)
    side = min(image.width(), image.height()) // count
    left, top = ((length - (count - 1) * side) // 2 for length in (image.width(), image.height()))
    assert squares == [
        [image.pixelColor(left + x * side, top + y * side) == QColor("black") for x in range(count)]
        for y in range(count)
    ]
    assert word_of(first) not in tab.poster.sign.text
    user.will_click("lose")
    user.click(user.button("show_word"))
    assert tab.poster.sign.text == word_of(first)


@pytest.mark.parametrize(
    "typed", ["C:\\game.html", "file:///game.html", "game", "127.0.0.1:80/a", "a.org/" + "x" * 600]
)
def test_an_address_that_no_phone_could_open_is_refused(typed):
    with pytest.raises(InputError):
        web_address(typed)
