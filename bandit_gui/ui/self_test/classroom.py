"""Runs a class of thirty, from the teacher's code to the leaderboard."""

import math

import numpy as np
from PySide6.QtTest import QTest

from bandit_gui.casino.classroom.challenge import Result
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.knowledge import estimates
from bandit_gui.core.luck import generator
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import RESULT
from bandit_gui.files.page.carrying import challenge_in_page
from bandit_gui.files.page.writing import writing_page
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.classroom.handouts import LOOK
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.play.tab import PlayTab

_STUDENTS = 30


def check(driver: Driver) -> None:
    tab = driver.open_tab(ClassTab)
    driver.click(tab.home.maker.make_button)
    code = tab.poster.sign.text
    driver.screenshot("class-code")
    page = finish(writing_page(tab.poster.challenge, LOOK))
    driver.expect(challenge_in_page(page) == tab.poster.challenge, "the web page can be made")
    QTest.keyClicks(tab.poster.address, "example.org/game.html")
    driver.expect(bool(tab.poster.qr.squares), "its address becomes a QR code")
    mine = _play(driver, tab, code)
    folder = driver.scratch / "class"
    folder.mkdir()
    games = [mine, *(_classmate(mine, seat) for seat in range(1, _STUDENTS))]
    for seat, game in enumerate(games, 1):
        RESULT.save(folder / f"{seat}{RESULT.suffix}", Result.of(game, f"Student {seat}"))
    write_bytes(folder / f"cut short{RESULT.suffix}", b"{")
    tab.collect([folder])
    driver.wait_until(lambda: not tab.results.busy, "the results are marked")
    marked = tab.results.marked
    assert marked
    pages = tab.results.pages
    pages.setCurrentIndex(pages.count() - 1)
    driver.wait_until(lambda: tab.results.fits.fits, "the students are fitted")
    driver.expect(
        len(marked.students) == len(tab.results.fits.fits) == _STUDENTS, "all are ranked and fitted"
    )
    score = next(each for each in marked.students if each.player.name == "Student 1")
    driver.expect(math.isclose(score.winnings, mine.you.totals[-1]), "the teacher sees the student's score")
    driver.expect(len(tab.results.collected.notes) == 1, "the damaged file is listed")
    pages.setCurrentIndex(1)
    driver.screenshot("class")


def _play(driver: Driver, tab: ClassTab, code: str) -> Game:
    tab.go_home()
    QTest.keyClicks(tab.home.join_box.code, code.lower().replace("-", " "))
    driver.click(tab.home.join_box.join_button)
    play = driver.window.tab(PlayTab)
    driver.wait_until(lambda: play.game and play.game.challenge == code, "the code starts its game")
    while (game := play.game) and not game.finished:
        driver.click(play.board.ten_button if game.played > 9 else play.board.stage.machines[game.played % 3])
    driver.wait_until(play.hand_in.isVisible, "the result can be handed in")
    assert game
    return game


def _classmate(mine: Game, seat: int) -> Game:
    """Someone who looks around for a while, and then mostly stays with what has paid best."""
    game, dice = Game(deal=mine.deal, challenge=mine.challenge), generator(seat, "classmate")
    while not game.finished:
        is_curious = game.played < 3 or dice.random() < seat / (seat + 2 * game.played)
        looks_best = 0 if is_curious else int(np.nanargmax(estimates(game)[0]))
        game = game.pull(int(dice.integers(game.deal.machines)) if is_curious else looks_best)
    return game
