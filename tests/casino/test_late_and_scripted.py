"""Payouts that arrive late, and machines whose changes are scripted."""

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.situation import Payouts
from tests.helpers import (
    coins,
    experiment,
    exponentials,
    mind_after,
    normals,
    pick_shares,
    rows_of,
    spec,
    strategy,
)


def script(every, *rows):
    steps = [{"round": 1 + every * place, "means": row} for place, row in enumerate(rows, 1)]
    return {"type": "schedule", "steps": steps}


@pytest.mark.parametrize(
    ("late", "known"),
    [
        ({}, [1, 2, 3, 4, 5, 6, 7]),
        ({"delay": 2}, [0, 0, 1, 2, 3, 4, 5]),
        ({"batch": 3}, [0, 0, 3, 3, 3, 6, 6]),
        ({"batch": 3, "delay": 1}, [0, 0, 2, 2, 2, 5, 5]),
    ],
)
def test_when_payouts_become_known(late, known):
    for pulls, count in enumerate(known, 1):
        seen = mind_after(strategy("ucb"), [(0, paid) for paid in range(1, pulls + 1)], 1, **late).seen()
        assert (seen.pulls[0, 0], seen.n[0, 0], seen.q[0, 0]) == (
            pulls,
            count,
            (count + 1) / 2 if count else 0,
        )


def test_greedy_on_sure_machines_pays_for_exactly_the_first_batch():
    setup = experiment(normals(0, 1, sd=0), "greedy", feedback={"batch": 20})
    assert (result_of(setup).regrets == 10).all()
    assert deal_game(setup, 50, 1).deal.rivals[0].totals[-1] == 40


@pytest.mark.parametrize("kind", STRATEGIES, ids=lambda kind: kind.__name__)
def test_every_strategy_plays_late_payouts_at_any_pace_and_prompt_ones_as_ever(kind):
    prompt = experiment(coins(0.2, 0.8), kind.__struct_config__.tag, rounds=40, runs=30)
    spelled_out = experiment(coins(0.2, 0.8), kind.__struct_config__.tag, rounds=40, runs=30, feedback={})
    assert np.array_equal(result_of(prompt).regrets, result_of(spelled_out).regrets)
    late = replace(prompt, feedback=replace(spelled_out.feedback, batch=6, delay=3))
    result = result_of(late)
    assert np.array_equal(result.regrets, last(simulate(late, pace=lambda: 7)).regrets)
    assert result.pulls.mean.sum() == pytest.approx(40)


def test_thompson_suffers_far_less_from_batches_than_ucb():
    nightly = replace(preset("nightly-batches"), runs=300)
    late, prompt = rows_of(nightly), rows_of(replace(nightly, feedback=None))
    thompson, ucb = (late[place].regret - prompt[place].regret for place in (0, 1))
    assert 0 < 2.5 * thompson < ucb


def test_a_wait_that_would_not_fit_in_memory_is_refused():
    setup = experiment(coins(0.5), "ucb", rounds=100_000, runs=100_000, feedback={"delay": 10_000})
    assert "too much memory" in setup.problem()


@pytest.mark.parametrize("runs", [1, 3, 300])
def test_a_steps_means_hold_from_its_round_on(runs):
    setup = experiment(
        normals(1, 0, sd=0),
        spec("explore_then_commit", pulls_per_machine=1),
        "oracle",
        runs=runs,
        change=script(50, [0, 3]),
    )
    result = result_of(setup)
    assert (result.regrets == [[1 + 50 * 3], [0]]).all()
    assert result.recent_payoff_curves()[1, 49:51].tolist() == [1, 3] and result.oracle_payoff == 2


def test_a_games_script_follows_each_machine_to_its_place():
    setup = experiment(normals(1, 2, 3, sd=0), "oracle", change=script(2, [10, 20, 30]))
    for seed in range(5):
        paid = deal_game(setup, 4, seed).deal.paid
        assert paid[2].tolist() == (10 * paid[1]).tolist()


@pytest.mark.parametrize(
    ("machines", "change", "cause"),
    [
        (coins(0.5, 0.5), script(9, [0.5]), "round 10 has 1 number. It needs one for each machine, so 2"),
        (coins(0.5, 0.5), script(9, [0.5, 1.2]), "machine B a chance of 1.2"),
        (exponentials(1), script(9, [-1]), "never pays below 0"),
        ([spec("pay_table")], script(9, [1]), "fixed amounts"),
        ([spec("drawn", count=1)], script(9, [1]), "Random machines"),
        (coins(0.5), script(0, [0.5], [0.6]), "round 1 follows round 1"),
    ],
)
def test_an_impossible_script_is_refused(machines, change, cause):
    with pytest.raises(InputError, match=cause):
        result_of(experiment(machines, "ucb", change=change))


@pytest.mark.parametrize(
    ("rows", "published"),
    [
        ([(0.3, 0.5, 0.9), (0.3, 0.2, 0.9), (0.3, 0.2, 0.1), (0.7, 0.2, 0.1), (0.7, 0.5, 0.1)], 74),
        ([(0.4, 0.5, 0.9), (0.5, 0.4, 0.7), (0.6, 0.3, 0.5), (0.7, 0.2, 0.3), (0.8, 0.1, 0.1)], 113),
    ],
)
def test_the_change_detector_beats_bessons_records(rows, published):
    """GLR-klUCB in Lilian Besson's thesis, which was told the number of changes."""
    setup = experiment(
        coins(*rows[0]), "change_detecting", rounds=5000, runs=200, change=script(1000, *rows[1:])
    )
    assert rows_of(setup)[0].regret < published


@pytest.mark.parametrize(
    "machines",
    [coins(0.3, 0.7), exponentials(1, 2), [spec("lognormal", mean=mean) for mean in (1, 2)]],
    ids=["coins", "skewed", "long tails"],
)
def test_where_nothing_changes_the_detector_costs_less_than_always_forgetting(machines):
    detector, forgetful = rows_of(
        experiment(machines, "change_detecting", "discounted_thompson", rounds=1500)
    )
    assert detector.regret < forgetful.regret


@pytest.mark.parametrize("payouts", [Payouts.WIN_OR_LOSE, Payouts.ANY])
def test_of_two_machines_that_look_alike_gittins_leaves_the_one_with_payouts_on_their_way(payouts):
    history = [(0, 1), (1, 1), (0, 0), (1, 0)] * 4 + [(0, 1)] * 5
    shares = pick_shares(strategy("gittins"), history, 2, runs=50, rounds=100, payouts=payouts, delay=5)
    assert shares.tolist() == [0, 1]
