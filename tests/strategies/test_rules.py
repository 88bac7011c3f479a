"""Each rule on a short history, against its definition worked out plainly."""

import math

import numpy as np
import pytest
from scipy import stats

from bandit_gui.engine.ledger import Ledger
from bandit_gui.strategies.perfect import most_rounds
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn
from tests.helpers import coins, experiment, mind_after, normals, pick_shares, rows_of, spec, strategy

HISTORY = [(0, 2.0), (1, 0.5), (0, 5.0), (2, 1.0), (0, 2.0), (1, 3.5)]
ALL_PAID = np.array([paid for _, paid in HISTORY])
N, Q, SQUARES, T = np.array([3, 2, 1]), np.array([3.0, 2.0, 1.0]), np.array([6, 4.5, 0]), 7


def told(player, history=HISTORY, **situation):
    return mind_after(player, history, 3, **situation).explain(Turn.alone(1, T), "ABC")


@pytest.mark.parametrize(
    ("player", "score"),
    [
        (strategy("bonus", k=2), Q + 2 / N),
        (strategy("bonus"), Q + 6 * ALL_PAID.std() / N),
        (strategy("ucb"), Q + ALL_PAID.std() * np.sqrt(2 * math.log(T) / N)),
        (strategy("moss", width=1), Q + np.sqrt(np.log(1000 / (3 * N)) / N)),
        (strategy("kl_ucb"), Q + np.sqrt(2 * (SQUARES + 3 * ALL_PAID.var()) / (N + 2) * math.log(T) / N)),
        (strategy("optimistic", start_value=8, step_size=0.5), [3.5, 3.875, 4.5]),
        (
            strategy("optimistic", step_size=0.5),
            [2.5, 1.875, 0.5] + 0.5**N * (ALL_PAID.mean() + ALL_PAID.std()),
        ),
    ],
    ids=lambda value: getattr(value, "heading", ""),
)
def test_scores(player, score):
    assert told(player).working["Score"] == pytest.approx(score)


def test_tuned_ucb_gives_a_steady_machine_a_smaller_bonus():
    history = [(0, 1)] * 990 + [(0, 0)] * 10 + [(1, 1), (1, 0)] * 500 + [(2, 0)]
    bonus = told(strategy("ucb_tuned"), history, payouts=Payouts.WIN_OR_LOSE).working["Bonus"]
    doubt = math.log(2002) / 1000
    assert bonus[:2] ** 2 == pytest.approx([doubt * (0.99 * 0.01 + math.sqrt(2 * doubt)), doubt / 4])


@pytest.mark.parametrize(
    ("schedule", "left"), [("constant", 1), ("linear", 0), ("inverse", 2 / 7), ("exponential", 0.5**3.5)]
)
def test_schedules(schedule, left):
    pace = {"schedule": schedule, "decay_rounds": 2}
    assert told(strategy("epsilon_greedy", epsilon=0.6, **pace)).chances[2] == pytest.approx(0.2 * left)
    chances = told(strategy("boltzmann", temperature=4, **pace)).chances
    assert chances[1] / chances[0] == pytest.approx(math.exp(-1 / (4 * left)) if left else 0)


def test_discounting_weighs_each_payout_by_its_age():
    weights = np.zeros((3, len(HISTORY)))
    for place, (machine, _) in enumerate(HISTORY):
        weights[machine, place] = 0.75 ** (len(HISTORY) - 1 - place)
    n = weights.sum(axis=1)
    player, q = strategy("discounted_ucb", memory=4, c=2), weights @ ALL_PAID / n
    assert told(player).working["Score"] == pytest.approx(q + 2 * np.sqrt(np.log(n.sum()) / n))
    squares = (weights * (ALL_PAID - q[:, None]) ** 2).sum(axis=1)
    assert mind_after(player, HISTORY, 3).state.squares[:, 0] == pytest.approx(squares)


@pytest.mark.parametrize(
    ("payouts", "posterior"),
    [
        (Payouts.EXPONENTIAL, stats.invgamma(4, scale=9 + ALL_PAID.mean())),
        (Payouts.ANY, stats.t(5, 3, math.sqrt((6 + 3 * ALL_PAID.var()) / 5 / 3))),
    ],
)
def test_thompson_draws_from_the_posterior(payouts, posterior):
    player = strategy("thompson")
    mind = mind_after(player, HISTORY, 3, runs=20_000, payouts=payouts)
    guesses = player.highest_guess(mind.seen(), Turn.alone(1, T, 20_000)).scores[0]
    assert stats.kstest(guesses, posterior.cdf).pvalue > 1e-3


def test_exp3_multiplies_the_pulled_weight():
    weights, chances = np.ones(3), np.full(3, 1 / 3)
    for machine, paid in HISTORY:
        weights[machine] *= math.exp(0.3 * min(paid / 4, 1) / (chances[machine] * 3))
        chances = 0.7 * weights / weights.sum() + 0.1
    assert told(strategy("exp3", gamma=0.3, highest=4)).chances == pytest.approx(chances)


@pytest.mark.parametrize("baseline", [True, False])
def test_the_gradient_bandits_baseline_includes_the_current_payout(baseline):
    liking = np.zeros(3)
    for seen, (machine, paid) in enumerate(HISTORY, 1):
        chances = np.exp(liking) / np.exp(liking).sum()
        liking += 0.2 * (paid - baseline * ALL_PAID[:seen].mean()) * (np.eye(3)[machine] - chances)
    assert told(strategy("gradient", step=0.2, baseline=baseline)).working["Preference H"] == pytest.approx(
        liking
    )


def test_win_stay_lose_shift_along_a_history():
    def chances(player, choices, payouts, kind):
        batch = Ledger(Situation(3, 10, kind)).along(np.array(choices), np.array(payouts, float))
        return player.decide(None, batch.seen(), Turn.alone(1, 1)).chances().T

    plain = np.array([[1 / 3] * 3, [0, 1, 0], [0.5, 0, 0.5], [0, 0, 1]])
    lapsing = chances(strategy("win_stay", lapse=0.3), [1, 1, 2], [1, 0, 1], Payouts.WIN_OR_LOSE)
    assert lapsing == pytest.approx(0.7 * plain + 0.1)
    assert chances(strategy("win_stay", threshold=-2), [1, 1, 2], [-1, -2, 0], Payouts.ANY) == pytest.approx(
        plain
    )
    by_average = chances(strategy("win_stay"), [0, 1, 1], [-9, -5, -8], Payouts.ANY)
    assert by_average[1:].tolist() == [[0, 0.5, 0.5], [0, 1, 0], [0.5, 0, 0.5]]


def test_elimination_drops_a_machine_for_good_and_takes_turns_among_the_rest():
    player = strategy("elimination", c=0.2)  # the margin after one pull is 0.53
    history = [(0, 1.5), (1, 0), (2, 1), (0, 1.5)]
    assert pick_shares(player, history, 3, runs=10).tolist() == [0, 0, 1]
    redeemed = told(player, [*history, (1, 100), (2, 1)])
    assert redeemed.working["Still in"].tolist() == [1, 0, 1]


def test_gittins_explores_while_there_is_time_and_not_at_the_end():
    history = [(0, 1)] * 12 + [(0, 0)] * 8 + [(1, 0), (2, 0), (2, 0), (2, 0), (2, 0)]
    early, late = (
        told(strategy("gittins"), history, rounds=T, payouts=Payouts.WIN_OR_LOSE) for T in (1000, 26)
    )
    assert (early.choice, late.choice) == (1, 0)


def test_gittins_prior_does_not_hide_the_better_of_two_outstanding_machines():
    (row,) = rows_of(experiment(normals(0, 0, 0, 1000, 1001, sd=0.1), "gittins", rounds=500))
    assert row.best_machine_share > 0.9


@pytest.mark.parametrize(
    ("machines", "rounds", "cause"),
    [
        (normals(0, 1), 10, "pay 1 or nothing"),
        (coins(0.5, 0.6), 104, "103 rounds at most with 2 machines"),
        (coins(0.5, 0.6), 10_000_000, "103 rounds"),
        ([spec("drawn", kind="bernoulli", count=2000)], 2, "6 machines at most"),
    ],
)
def test_perfect_play_refuses_what_it_cannot_think_through(machines, rounds, cause):
    assert cause in experiment(machines, "perfect", rounds=rounds, runs=1).problem()


@pytest.mark.parametrize("machines", [2, 6])
def test_perfect_play_manages_the_longest_game_that_it_accepts(machines):
    casino = [spec("drawn", kind="bernoulli", count=machines)]
    perfect, other = rows_of(
        experiment(casino, "perfect", "thompson", rounds=most_rounds(machines), runs=2000)
    )
    assert perfect.regret < other.regret


def test_thompsons_stated_chances_are_those_of_all_its_draws_and_not_of_one():
    """By integration, with uniform priors after 2, 2, 4, 5 and 2 losses."""
    history = [(machine, 0) for machine, losses in enumerate((2, 2, 4, 5, 2)) for _ in range(losses)]
    mind = mind_after(strategy("thompson"), history, 5, payouts=Payouts.WIN_OR_LOSE)
    chances = mind.explain(Turn.alone(1, 16), "ABCDE").chances
    assert chances == pytest.approx([0.267, 0.267, 0.116, 0.081, 0.267], abs=0.004)
    assert chances[0] == chances[1] == chances[4]


def test_a_formula_with_noise_states_the_chances_of_all_its_draws():
    player = strategy("formula", expression="q + last + noise")
    chances = mind_after(player, [(0, 1), (1, 1)], 2).explain(Turn.alone(1, 3), "AB").chances
    assert chances[1] == pytest.approx(stats.norm.cdf(1 / math.sqrt(2)), abs=0.004)


def test_late_payouts_are_judged_by_the_chances_at_the_time_of_the_pull():
    weights, liking, then = np.ones(3), np.zeros(3), []
    for played in range(len(HISTORY)):
        then.append((0.7 * weights / weights.sum() + 0.1, np.exp(liking) / np.exp(liking).sum()))
        if played >= 2:
            (machine, paid), (exp3, gradient) = HISTORY[played - 2], then[played - 2]
            weights[machine] *= math.exp(0.3 * min(paid / 4, 1) / (exp3[machine] * 3))
            liking += 0.2 * paid * (np.eye(3)[machine] - gradient)
    assert told(strategy("exp3", gamma=0.3, highest=4), delay=2).chances == pytest.approx(
        0.7 * weights / weights.sum() + 0.1
    )
    late = told(strategy("gradient", step=0.2, baseline=False), delay=2)
    assert late.working["Preference H"] == pytest.approx(liking)


@pytest.mark.parametrize("kind", ["ucb", "explore_then_commit", "elimination", "greedy"])
def test_until_any_payout_is_in_it_spreads_its_pulls_evenly(kind):
    assert told(strategy(kind), batch=100).chances.tolist() == [0, 0, 1]
