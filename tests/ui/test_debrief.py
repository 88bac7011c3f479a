"""The debrief on screen: the review first, and the details a click away."""

import threading

import pytest
from msgspec.structs import replace

from bandit_gui.casino.game import review
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.rating import Grade
from bandit_gui.casino.game.judging.sentences import advice, sentence
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.core.progress import Progress
from bandit_gui.ui.tabs.play.debrief.likeness import Likeness
from bandit_gui.ui.tabs.play.debrief.replays import Curves, Replays
from bandit_gui.ui.tabs.play.debrief.summary import Ranking
from bandit_gui.ui.tabs.play.debrief.timeline import Timeline
from bandit_gui.ui.tabs.play.debrief.turning import Turning
from bandit_gui.ui.tabs.play.debrief.verdict import Advice, VerdictCard
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from tests.casino.people import commits_early, played_by, review_of
from tests.helpers import experiment, normals
from tests.ui.test_play import start

SETUP = experiment(normals(1, 5, 9), "random")


def play(user, opening, setup=SETUP):
    """The opening, and then the best machine to the end."""
    tab, best = user.window.tab(PlayTab), start(user, setup, rounds=30).deal.order.index(2)
    for played in range(30):
        user.click(tab.board.stage.machines[opening[played] if played < len(opening) else best])
    user.wait_until(lambda: tab.page is tab.debrief)
    return tab.debrief


def reviewed(user, *game):
    debrief = play(user, *game)
    user.wait_until(lambda: debrief.review)
    return debrief


@pytest.mark.parametrize(("opening", "celebrates"), [([], False), ([0, 1, 2], True)])
def test_confetti_is_for_a_win_by_good_play(user, monkeypatch, opening, celebrates):
    monkeypatch.setattr(theme, "animations", True)
    debrief = reviewed(user, opening)
    assert debrief.game.standing()[0] == 1 and debrief.confetti.isVisible() == celebrates
    stacked = debrief.children()
    assert not celebrates or stacked.index(debrief.confetti) < stacked.index(debrief.scroller)


def test_the_review_comes_first_and_the_details_open_by_keyboard(user):
    debrief = reviewed(user, [0, 1, 2] * 5)
    told, words, verdict = debrief.review.judgement, debrief.review.wording, debrief.section(VerdictCard)
    assert (
        verdict.heading.text() == sentence(told.verdict, words) and sum(verdict.grades.counts.values()) == 30
    )
    cards = [each for each in debrief.sections if isinstance(each, Turning) and each.isVisible()]
    assert [card.better.text() for card in cards] == [sentence(p.remark, words) for p in told.turning_points]
    assert len(cards) >= 2 and debrief.section(Advice).heading.text() == advice(told.advice, words)
    assert not debrief.section(Timeline).isVisible()
    debrief.more_button.setFocus()
    user.press("Space")
    user.wait_until(lambda: not debrief.section(Timeline).visibleRegion().isEmpty())


def test_the_last_chart_is_whole_and_holds_its_first_point(user):
    debrief = reviewed(user, [0] + [1] * 3)
    user.click(debrief.more_button)
    curves, replays = debrief.section(Curves), debrief.section(Replays)
    user.wait_until(lambda: replays.ridges.replayed and not debrief.section(Likeness).task.busy)
    user.wait_until(lambda: curves.parentWidget().rect().contains(curves.geometry()))
    bottom, top = curves.canvas.view.viewRange()[1]
    assert all(bottom <= series.y.min() and series.y.max() <= top for series in curves.canvas.chart.series)


@pytest.mark.parametrize(("opening", "has_slips"), [([0, 1, 2], False), ([0, 1, 2] * 5, True)])
def test_what_slips_cost_is_explained_only_where_there_are_some(user, opening, has_slips):
    verdict = reviewed(user, opening).section(VerdictCard)
    assert (
        verdict.caption.isVisible()
        == has_slips
        == bool({Grade.DOUBTFUL, Grade.MISTAKE} & set(verdict.grades.counts))
    )


def test_the_timeline_counts_only_the_persons_own_moves(user):
    debrief = reviewed(user, [])
    debrief.show_game(start(user, SETUP, rounds=30).pull(0, times=5).pulled_by("UCB", [1, 2] * 13))
    user.wait_until(lambda: debrief.review)
    assert debrief.section(Timeline).counts == [
        4 * (move is Move.EXPLOIT) + (move is Move.EXPLORE) for move in Move
    ]
    assert debrief.section(VerdictCard).grades.counts[Grade.NOT_OWN] == 25


def test_a_game_without_a_fair_rating_shows_no_grades_or_turning_points(user):
    debrief = reviewed(user, [], experiment(normals(1, 5, 9), "random", feedback={"batch": 50}))
    assert debrief.section(VerdictCard).grades.counts == {Grade.UNRATED: 30}
    assert not any(each.isVisible() for each in debrief.sections if isinstance(each, Turning))


def test_a_narrow_ranking_keeps_the_regrets_that_its_caption_explains(user):
    debrief = reviewed(user, [])
    user.window.resize(user.window.minimumSizeHint().width(), 600)
    user.idle(0.05)
    board = debrief.section(Ranking).leaderboard
    assert board.width() >= board.width_for_notes()
    assert debrief.scroller.widget().width() <= debrief.scroller.viewport().width()


def test_a_slow_review_runs_off_the_gui_thread_and_can_be_stopped_and_started_again(user, monkeypatch):
    threads, go_on, judging = [], threading.Event(), review.judging

    def slow(game):
        threads.append(threading.current_thread())
        while not go_on.wait(0.005):
            yield Progress(0.0)
        yield from judging(game)

    monkeypatch.setattr(review, "judging", slow)
    debrief = play(user, [])
    user.wait_until(debrief.task.stop_button.isVisible)
    user.click(debrief.task.stop_button)
    assert debrief.review is None and not debrief.section(VerdictCard).isVisible()
    go_on.set()
    user.click(debrief.retry_button)
    user.wait_until(debrief.section(VerdictCard).isVisible)
    assert threads and threading.main_thread() not in threads


def test_the_likeness_of_a_level_speaks_of_its_own_things_and_has_no_formula(user):
    deal = deal_game(ladder()["one-bad-meal"].setup, 36, 1).deal
    game = replace(played_by(commits_early, deal), level="one-bad-meal", theme="routes")
    likeness, told = Likeness(), review_of(game)
    likeness.show_review(told)
    user.wait_until(likeness.view.headline.text)
    said = likeness.view.headline.text()
    assert told.wording.theme.machine in said and "machine" not in said
    assert told.wording.conversion and not likeness.caption.text()
