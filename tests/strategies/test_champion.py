"""Gittins on a few of the varied casinos. `python -m tests.benchmarks champion` plays the whole half."""

import numpy as np
import pytest

from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.variances import pooled_variances
from tests.helpers import experiment
from tests.varied_casinos import CASINOS, LUCK, RIVALS, stored_regrets


def test_the_casinos_are_those_that_the_stored_regrets_were_made_on():
    stored = stored_regrets()
    assert [(casino.name, len(casino.machines), casino.rounds) for casino in CASINOS] == [
        (name, row["machines"], row["rounds"]) for name, row in stored.items()
    ]
    for casino in CASINOS:
        means = [machine.expected() for machine in experiment(casino.machines).each_machine()]
        assert means[0] > max(means[1:])


@pytest.mark.parametrize(
    "sort",
    ["alike_and_even", "alike_and_skewed", "risky_beats_safe", "lottery_beats_sure_thing", "different_skews"],
)
def test_gittins_keeps_up_with_the_best_rival(sort):
    """On the sort's shortest casino that played no part in tuning."""
    checked = (casino for casino in CASINOS if casino.sort == sort and not casino.for_tuning)
    casino = min(checked, key=lambda casino: casino.rounds)
    setup = experiment(casino.machines, "gittins", rounds=casino.rounds, runs=1000, seed=LUCK)
    best = min(stored_regrets()[casino.name][rival] for rival in RIVALS)
    assert result_of(setup).regrets.mean() <= 1.5 * best


def learned(deviations, pulls=10):
    paid = np.random.default_rng(1).normal(0, deviations, (pulls, 500, len(deviations))).T
    return pooled_variances(
        np.full(paid.shape[:2], pulls - 1.0), pulls * paid.var(axis=2), paid.std(axis=(0, 2))
    )


def test_alike_machines_share_a_variance():
    variance, unlikeness = learned([2] * 8)
    assert unlikeness.mean() < 0.1
    assert np.median(variance.max(axis=0) / variance.min(axis=0)) < 1.2  # their own differ about fivefold


def test_unlike_machines_keep_their_own_variances():
    variance, unlikeness = learned([0.1, 0.1, 3, 3])
    assert unlikeness.mean() > 0.7
    assert np.median(variance[3]) == pytest.approx(9, rel=0.2) and np.median(variance[0]) < 1
