"""Play with late payouts, contexts and scripts."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.knowledge import why_no_fit
from bandit_gui.casino.game.news import on_order
from bandit_gui.files.challenges import RESULT, class_pull_rows
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.play.debrief.likeness import Likeness
from bandit_gui.ui.tabs.play.debrief.truth import Truth
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.views.game_choices import cautions
from tests.helpers import experiment, normals, spec
from tests.ui.test_play import all_words, dealt, start

LATE = experiment(normals(1, 2, 3), "ucb", "thompson", "oracle", feedback={"delay": 2, "batch": 3})


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


@pytest.mark.parametrize("hints", [False, True])
def test_nothing_on_screen_depends_on_a_payout_that_is_on_its_way(user, hints):
    """Two tables that differ only in payouts not yet known must look and sound the same."""
    tab, game = user.window.tab(PlayTab), deal_game(LATE, 20, 1)
    dealt(user)
    rows = game.deal.payouts
    twin = replace(game, deal=replace(game.deal, payouts=(*rows[:4], *rows[:3:-1])))
    looks = []
    for each in (game, twin):
        tab.board.begin(each.as_practice() if hints else each)
        tab.board.hints_button.setChecked(hints)
        for machine in (0, 1, 2, 0, 1, 2, 2, 1):
            user.click(tab.board.stage.machines[machine])
        user.wait_until(lambda: not hints or tab.board.coach.thought)
        user.idle(0.1)
        pictures = tab.board.stage, tab.board.leaderboard, tab.board.estimates
        looks.append((all_words(tab.board), [picture.grab().toImage() for picture in pictures]))
        assert tab.game.known == 4 and tab.board.stage.post.machines == [1, 2, 2, 1]
    assert looks[0] == looks[1]


def test_late_payouts_arrive_survive_a_restart_and_are_all_revealed_at_the_end(user, open_window):
    deal, tab = start(user, LATE, 8).deal, user.window.tab(PlayTab)
    for _ in range(5):
        user.press("A")
    assert tab.board.stage.machines[0].seen.tolist() == [deal.paid[0, 0]]
    assert "after round 6" in tab.board.stage.machines[0].accessibleDescription()
    user.press("B")
    assert tab.board.stage.machines[0].seen.tolist() == deal.paid[:4, 0].tolist()
    user.window.shut_down()
    tab = open_window().tab(PlayTab)
    assert tab.board.stage.post.machines == [0, 1]
    for _ in range(2):
        user.click(tab.board.stage.machines[1])
    assert tab.page is tab.debrief and len(tab.game.seen(1)) == 3
    user.wait_until(lambda: tab.debrief.review)
    likeness = tab.debrief.section(Likeness)
    assert likeness.view.isHidden() and not likeness.task.busy and "late" in likeness.caption.text()


def test_each_context_is_shown_before_its_pull_with_what_was_seen_in_it(user):
    deal, tab = start(user, preset("two-signs"), 16).deal, user.window.tab(PlayTab)
    stage, seen = tab.board.stage, {"Red sign": [], "Green sign": []}
    for played in range(16):
        name = "Red sign" if deal.truth[played].max() < 0.5 else "Green sign"
        assert stage.sign.isVisible() and stage.sign.name == name
        assert stage.machines[0].seen.tolist() == seen[name] and not tab.board.ten_button.isVisible()
        user.qtbot.mouseClick(stage.machines[0], Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        seen[name].append(deal.paid[played, 0])
        assert f"{10 * seen[name][-1]:g} coins" in stage.message.text()  # under another sign too
    truth = user.whole_debrief().section(Truth)
    assert truth.by_context.isVisible() and not truth.panels.isVisible()
    assert [group.means.max() for group in truth.by_context.groups] == pytest.approx([0.2, 0.9])
    tab.debrief.scroller.widget().grab()
    start(user, experiment(normals(1, 2), "ucb"))
    assert not stage.sign.isVisible() and not stage.post.isVisible() and tab.board.ten_button.isVisible()


def test_the_debrief_of_a_script_shows_the_means_over_time(user):
    script = spec("schedule", steps=[{"round": 6, "means": [7, 0]}])
    start(user, experiment(normals(1, 2), "ucb", change=script), 10)
    user.press("Shift+A")
    debrief = user.whole_debrief()
    lines = debrief.section(Truth).over_time
    assert lines.isVisible() and "round 6" in lines.accessibleDescription()
    debrief.scroller.widget().grab()


@pytest.mark.parametrize(("name", "too_few"), [("nightly-batches", 100), ("sudden-changes", 1000)])
def test_a_game_too_short_for_its_setup_is_pointed_out(name, too_few):
    assert cautions(replace(preset(name), rounds=too_few))
    assert not cautions(replace(preset(name), rounds=too_few + 1))


def test_a_class_with_contexts_and_late_payouts_is_marked_by_context_and_not_fitted(user, tmp_path):
    challenge = Challenge.of_setup(replace(preset("two-signs"), feedback=Feedback(delay=2)), 6)
    tab = user.window.tab(PlayTab)
    tab.join(challenge)
    best = dealt(user).deal.truth.argmax(axis=1).tolist()
    for played, machine in enumerate(best):
        assert len(tab.board.stage.post.machines) == min(played, 2)
        user.click(tab.board.stage.machines[machine])
    RESULT.save(tmp_path / "ada.bandit-result", Result.of(tab.game, "Ada"))
    results = user.open_tab(ClassTab).results
    user.window.tab(ClassTab).collect([tmp_path])
    user.wait_until(lambda: results.marked and not results.busy)
    results.pages.setCurrentIndex(results.pages.count() - 1)
    (ada,) = results.marked.students
    assert ada.regret == 0 and (ada.moves[:3] == Move.EXPLORE).all()
    assert not results.fits.fits and results.fits.overview.text() == why_no_fit(tab.game.deal)
    assert next(class_pull_rows(results.marked))[-2:] == ["known_after_round", "context"]


def test_a_game_says_before_its_first_pull_if_it_is_shuffled(user):
    said = on_order(start(user, experiment(normals(1, 2), "ucb"))).strip()
    assert said and said in str(all_words(user.window.tab(PlayTab).board))
    assert not on_order(deal_game(experiment([spec("in_order")] * 2, "ucb"), 2, 1))
