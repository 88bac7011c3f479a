import numpy as np
import pytest
from scipy import stats

from bandit_gui.core.statistics import Estimate, checkpoints, student_t


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 1999])
def test_student_t(freedom):
    assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-4)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_merged_parts_give_the_whole_interval(offset):
    values = np.random.default_rng(0).normal(size=9)
    merged = Estimate.merged([Estimate.of(values[:2] + offset), Estimate.of(values[2:] + offset)])
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert merged.mean - offset == pytest.approx(values.mean(), abs=1e-6)
    assert merged.margin == pytest.approx((high - low) / 2, rel=1e-4)


def test_one_run_has_no_interval():
    assert Estimate.of(np.array([3.0])).margin is None


@pytest.mark.parametrize("rounds", [1, 1000, 1001, 12_345, 10_000_000])
def test_checkpoints_are_few_and_reach_both_ends(rounds):
    points = checkpoints(rounds)
    assert (points[0], points[-1]) == (1, rounds) and len(points) <= 1300 and (np.diff(points) > 0).all()
