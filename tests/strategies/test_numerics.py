"""The quick special-purpose arithmetic, against scipy."""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy import optimize, special, stats

from bandit_gui.core import near_one
from bandit_gui.strategies import draws
from bandit_gui.strategies.divergences import BOUNDS
from bandit_gui.strategies.gittins import standard_index
from bandit_gui.strategies.perfect import Foresight
from bandit_gui.strategies.situation import Payouts

REALS = pytest.mark.parametrize("real", [np.float32, np.float64])


def assert_follows(sample, distribution):
    assert stats.kstest(distribution.cdf(sample.astype(float)), "uniform").pvalue > 1e-4


def rows_of_counts(values, real, order):
    return np.array(np.repeat(values, 60_001).reshape(len(values), -1), real, order=order)


@pytest.mark.parametrize(("real", "order"), [(np.float32, "C"), (np.float64, "F")])
def test_draws_follow_their_distributions(real, order):
    generator = np.random.Generator(np.random.SFC64(1))
    wins, pulls = [0, 1, 0, 0.4, 30, 4e6, 2], [0, 1, 40, 2.5, 45, 9e6, 1e6]
    counts = rows_of_counts(pulls, real, order)
    chances = draws.win_chance(generator, rows_of_counts(wins, real, order), counts)
    gammas, students = draws.gamma(generator, counts), draws.student_over_root(generator, counts + 3)
    for row, (won, n) in enumerate(zip(wins, pulls, strict=True)):
        assert_follows(chances[row], stats.beta(1 + won, 1 + n - won))
        assert_follows(gammas[row], stats.gamma(1 + n))
        assert_follows(students[row] * np.sqrt(n + 3), stats.t(n + 3))
    assert np.abs(np.corrcoef([*chances, *gammas]) - np.eye(14)).max() < 0.02


@REALS
def test_the_quick_test_of_a_gamma_passes_only_what_the_true_one_does(real, monkeypatch):
    counts = rows_of_counts([0, 0.3, 1, 4, 50, 3000, 1.6e7], real, "C")
    quick = draws.gamma(np.random.default_rng(2), counts)
    monkeypatch.setattr(draws, "_SLACK", 2)  # so that every try gets the true test
    assert np.array_equal(quick, draws.gamma(np.random.default_rng(2), counts))


def test_log1p_and_expm1_keep_their_digits_near_0_and_far_from_it(monkeypatch):
    monkeypatch.setattr(near_one, "_DETOUR_PAYS", True)
    sizes = np.geomspace(1e-30, 80, 20_000, dtype=np.float32)
    x, above_minus_one = np.r_[sizes, -sizes], np.r_[sizes, sizes * 1e20, -sizes[sizes < 1]]
    np.testing.assert_allclose(near_one.expm1_of_negative(-sizes), np.expm1(-sizes.astype(float)), rtol=5e-7)
    np.testing.assert_allclose(near_one.expm1(x), np.expm1(x.astype(float)), rtol=5e-7)
    np.testing.assert_allclose(
        near_one.log1p(above_minus_one), np.log1p(above_minus_one.astype(float)), rtol=5e-7
    )


DIVERGENCES = {
    Payouts.WIN_OR_LOSE: (lambda q, m: special.rel_entr(q, m) + special.rel_entr(1 - q, 1 - m), 1 - 1e-15),
    Payouts.COUNT: (special.kl_div, 1e6),
    Payouts.EXPONENTIAL: (lambda q, m: q / m - 1 - np.log(q / m), 1e12),
}


@pytest.mark.parametrize(("real", "detour"), [(np.float32, False), (np.float32, True), (np.float64, False)])
@pytest.mark.parametrize("family", BOUNDS)
def test_bounds_spend_their_budget(family, real, detour, monkeypatch):
    monkeypatch.setattr(near_one, "_DETOUR_PAYS", detour)
    kl, top = DIVERGENCES[family]
    means = [2**-20, 2**-7, 0.25, 0.5, 1 - 2**-7, 1]
    means += {Payouts.WIN_OR_LOSE: [0], Payouts.COUNT: [0, 5000], Payouts.EXPONENTIAL: [5000]}[family]
    for q, budget in itertools.product(means, [1e-6, 1e-4, 0.01, 0.3, 1, 3, 16]):

        def excess(m, q=q, budget=budget):
            return kl(q, m) - budget

        exact = top if q >= top or excess(top) < 0 else optimize.brentq(excess, q, top, xtol=1e-18)
        bound = BOUNDS[family](np.array([q], real), np.array([budget], real))[0]
        slack = (2e-4 if real is np.float32 else 1e-6) * (exact - q) + 8 * np.finfo(real).eps * exact + 1e-13
        assert abs(bound - exact) <= abs(slack), (q, budget)


@pytest.mark.parametrize("weight", [0, 0.1, 1, 50, 2e4, 2e7])
def test_the_standard_index_solves_its_equation(weight):
    exact = optimize.brentq(lambda z: weight * (stats.norm.pdf(z) - z * stats.norm.sf(z)) - z, -1, 9)
    assert standard_index(np.array([weight], float))[0] == pytest.approx(exact, abs=1.1e-3)


@pytest.mark.parametrize(("machines", "rounds"), [(1, 5), (2, 7), (4, 5)])
def test_the_plan_agrees_with_plain_recursion_in_every_position(machines, rounds):
    @cache
    def worths(tally):
        if sum(tally) == rounds:
            return [0]
        grown = [max(worths((*tally[:i], tally[i] + 1, *tally[i + 1 :]))) for i in range(len(tally))]
        chances = [
            (wins + 1) / (wins + losses + 2) for wins, losses in zip(tally[::2], tally[1::2], strict=True)
        ]
        return [p * (1 + grown[2 * i]) + (1 - p) * grown[2 * i + 1] for i, p in enumerate(chances)]

    tallies = [each for each in itertools.product(range(rounds), repeat=2 * machines) if sum(each) < rounds]
    counts = np.array(tallies, float).T
    planned = Foresight(machines, rounds).worth(counts[::2], counts[1::2])
    assert pytest.approx(np.array([worths(tally) for tally in tallies])) == planned.T
