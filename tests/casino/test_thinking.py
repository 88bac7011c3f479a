"""What a strategy is shown to think is what it did, and the advice is true to the numbers."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

import bandit_gui as bg
from bandit_gui.casino.advice import (
    Voice,
    advice_in_words,
    case_of,
    countdown,
    picture_in_words,
    working_shown,
)
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.one_run import page_around, rounds_of
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.progress import finish
from bandit_gui.engine.thinking import SHARES, think
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.situation import Payouts
from bandit_gui.strategies.turn import Turn
from tests.helpers import coins, experiment, mind_after, normals, spec, strategy

VOICE = Voice("ABC")
ONE_GLANCE = [(0, 5.0)] * 9 + [(1, 4.5)] + [(2, 1.0)] * 9  # B is a little behind, on one payout


def thought_after(player, history, seed=1, **situation):
    return think(mind_after(player, history, 3, **situation), Turn.alone(seed, len(history) + 1), "ABC")


@pytest.mark.parametrize(
    ("player", "history", "choice", "case"),
    [
        (strategy("ucb", c=1), ONE_GLANCE, 1, "little_seen"),
        (strategy("ucb", c=0.1), ONE_GLANCE, 0, "best_with_bonus"),
        (strategy("ucb", c=1), [(0, 5.0)] * 90 + [(1, 4.9), (2, 1.0)] * 9, 1, "less_seen"),
        (strategy("ucb", c=1), [(0, 5.0), (2, 1.0)], 1, "untried"),
        (strategy("greedy"), ONE_GLANCE, 0, "best"),
        (strategy("formula", expression="q - n/100"), [(0, 2.0), (1, 2.0), (0, 2.0), (2, 1.0)], 1, "tied"),
        (strategy("formula", expression="q + n"), [(0, 5.0), (1, 4.5), (1, 4.5), (2, 1.0)], 1, "outscores"),
        (strategy("explore_then_commit", pulls_per_machine=2), [(0, 1.0), (2, 9.0)], 1, "turns"),
        (
            strategy("explore_then_commit", pulls_per_machine=1),
            [(0, 3), (1, 2), (2, 1), (0, -9)],
            0,
            "committed",
        ),
        (strategy("win_stay", threshold=0.5), [(2, 1.0)], 2, "stay"),
        (strategy("ucb"), [(0, 5.0), (0, 6.0)] * 20 + [(1, 0.0), (2, 5.0), (2, 4.0)] * 2, 1, "second_look"),
    ],
)
def test_the_reason_given_is_the_one_that_was_built(player, history, choice, case):
    thought = thought_after(player, history)
    assert (thought.choice, case_of(thought)) == (choice, case)
    assert "ABC"[choice] in advice_in_words(thought, VOICE).partition(":")[0]


def test_a_machine_that_was_pulled_is_not_called_untried_while_its_payout_is_late():
    thought = thought_after(strategy("ucb"), [(0, 1.0), (1, 7.0), (2, 9.0), (1, 7.0)], delay=3)
    assert (thought.choice, case_of(thought)) == (2, "awaited")
    assert np.array_equal(thought.estimates, [1, np.nan, np.nan], equal_nan=True)


def test_the_wheel_has_the_chances_and_stops_where_the_choice_fell():
    thoughts = [
        thought_after(strategy("epsilon_greedy", epsilon=0.3), ONE_GLANCE, seed) for seed in range(30)
    ]
    assert {case_of(thought) for thought in thoughts} == {"explores", "best"}
    for seed, thought in enumerate(thoughts):
        assert np.allclose(thought.spin.slices, [[0.1, 0.1, 0.1], [0.7, 0, 0]])
        assert thought.spin.explores == (Turn.alone(seed, 20).coin[0] < 0.3)
        assert thought.spin.explores or thought.choice == 0


def test_only_the_machine_with_the_largest_slice_is_called_the_favourite():
    thoughts = [thought_after(strategy("boltzmann", temperature=2), ONE_GLANCE, seed) for seed in range(20)]
    assert {(each.choice == 0, case_of(each)) for each in thoughts} == {
        (True, "favourite"),
        (False, "weighted"),
    }


def test_with_contexts_it_counts_the_rounds_that_the_strategy_counts():
    players = (bg.UCB(), bg.UCB(by_context=True), bg.LinUCB())
    shown = result_of(replace(preset("two-signs"), strategies=players, rounds=30, runs=3))
    blind, apart, reader = (
        [*finish(rounds_of(shown, place, 3, range(1, 31))).values()] for place in range(3)
    )
    alike = sum(each.context == apart[-1].context for each in apart[:-1])
    last = [rounds[-1].thought for rounds in (blind, apart, reader)]
    assert 0 < alike < 29 and [each.n.sum() for each in last] == [29, alike, 29]
    assert [each.ignores_context for each in last] == [True, False, False]
    assert [each.counts_by_context for each in last] == [False, True, False]


def test_the_countdown_is_the_exploring_that_is_left():
    player, history = strategy("explore_then_commit", pulls_per_machine=2), [(0, 1), (1, 2), (2, 3)] * 2
    assert [countdown(thought_after(player, history[:pulls])) for pulls in range(7)] == [6, 5, 4, 3, 2, 1, 0]


def test_thompsons_curves_are_its_posteriors():
    history = [(0, 1)] * 7 + [(0, 0)] * 2 + [(1, 0)] * 3
    thought = thought_after(strategy("thompson"), history, payouts=Payouts.WIN_OR_LOSE)
    for curve, shape in zip(thought.beliefs, [(8, 3), (1, 4), (1, 1)], strict=True):
        assert stats.beta(*shape).cdf(curve) == pytest.approx(SHARES, abs=0.02)
    assert thought.choice == thought.scores.argmax() and np.isnan(thought.estimates[2])


def test_numbers_are_in_the_units_of_the_machines():
    minutes = Voice("ABC", factor=-2, offset=60, unit=" min")
    thought = thought_after(strategy("bonus", k=0.09), ONE_GLANCE)
    assert "50 min" in advice_in_words(thought, minutes)
    assert all(f"{trip} min" in picture_in_words(thought, minutes) for trip in (50, 51, 58))
    pulls, estimates, bonuses, scores = working_shown(thought, minutes).values()
    assert np.allclose([pulls, estimates, bonuses], [[9, 1, 9], [50, 51, 58], [-0.02, -0.18, -0.02]])
    assert np.allclose(estimates + bonuses, scores)


def test_a_levels_hint_rounds_as_its_cards_do():
    voice = Voice("ABC", unit=" coins", decimals=1, rounds_off=True)
    said = picture_in_words(
        thought_after(strategy("greedy"), [(0, 7), (0, 7), (0, 8), (1, 1), (2, 0)]), voice
    )
    assert "7.3 coins" in said and "1 coin." in said


@pytest.mark.parametrize("late", [{}, {"feedback": {"delay": 2}}])
@pytest.mark.parametrize("kind", STRATEGIES)
def test_the_rounds_shown_are_those_that_the_batch_played(kind, late):
    player = spec(kind.__struct_config__.tag)
    shown = result_of(experiment(coins(0.2, 0.5, 0.7), "random", player, rounds=14, runs=9, **late))
    pages = [finish(rounds_of(shown, 1, 6, page)) for page in (range(1, 6), range(6, 15))]
    rounds = [*pages[0].values(), *pages[1].values()]
    choices = [each.thought.choice for each in rounds]
    assert sum(0.7 - (0.2, 0.5, 0.7)[choice] for choice in choices) == pytest.approx(shown.regrets[1, 5])
    for played, (thought, *_) in enumerate(rounds):
        known = rounds[: max(played - 2 * bool(late), 0)]
        paid = [[each.payout for each in known if each.thought.choice == machine] for machine in range(3)]
        averages = [np.mean(each) if each else np.nan for each in paid]
        assert thought.averages == pytest.approx(averages, nan_ok=True, abs=1e-6)
        if thought.scores is not None and not (thought.spin and thought.spin.explores):
            assert thought.scores[thought.choice] == thought.scores.max()
        assert "–" not in advice_in_words(thought, VOICE) + picture_in_words(thought, VOICE)  # a NaN


class Jitter(bg.Scoring, frozen=True, kw_only=True):
    def score(self, state, seen, turn):
        return seen.q + turn.draws.standard_normal(seen.q.shape) / 1000


def test_a_users_strategy_gets_curves_on_the_right_machines_though_it_numbers_them_by_lot():
    drawn = experiment([spec("drawn", kind="normal", count=5)], "ucb").machines
    shown = result_of(Experiment(machines=drawn, strategies=(Jitter(),), rounds=9, runs=4))
    for run in (2, 4):
        thought = finish(rounds_of(shown, 0, run, range(9, 10)))[9].thought
        assert thought.scores == pytest.approx(thought.averages, abs=0.01)
        assert np.median(thought.beliefs, axis=1) == pytest.approx(thought.averages, abs=0.001)


def test_pages_cover_the_rounds_played_and_no_more():
    shown = result_of(experiment(normals(1, 2), "greedy", rounds=250, runs=1))
    assert [page_around(each, shown) for each in (100, 101, 250)] == [
        range(1, 101),
        range(101, 201),
        range(201, 251),
    ]
