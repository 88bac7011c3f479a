import hashlib

import numpy as np
import pytest
from scipy import stats

from bandit_gui.core.luck import Stream


def splitmix(state):
    """SplitMix64's output function, in plain integers."""
    state = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) % 2**64
    state = ((state ^ (state >> 27)) * 0x94D049BB133111EB) % 2**64
    return state ^ (state >> 31)


def test_bits_are_splitmix64_from_a_blake2_key():
    step = 0x9E3779B97F4A7C15
    assert splitmix(step) == 0xE220A8397B1DCDAF  # the published first output for seed 0
    key = int.from_bytes(hashlib.blake2b(b"7/payouts", digest_size=8).digest(), "little")
    expected = splitmix((splitmix((key + 3 * step) % 2**64) + 11 * step) % 2**64)
    assert int(Stream(7, "payouts", range(5)).bits(range(12))[11, 3]) == expected


@pytest.mark.parametrize(
    ("kind", "law"), [("uniform", "uniform"), ("normal", "norm"), ("exponential", "expon")]
)
def test_draws_follow_their_law_and_are_uncorrelated(kind, law):
    draws = getattr(Stream(1, "test", range(700)).block(range(700)), kind)
    assert stats.kstest(draws.ravel(), law).pvalue > 1e-3
    for values in (draws, draws**2):
        for first, second in ((values[1:], values[:-1]), (values[:, 1:], values[:, :-1])):
            assert abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 4 / 700


@pytest.mark.parametrize("kind", ["uniform", "normal", "exponential", "pair"])
def test_a_draw_depends_on_its_run_and_round_alone(kind):
    whole = getattr(Stream(2**70, "test", range(50)).block(range(40)), kind)
    part = getattr(Stream(2**70, "test", range(13, 20)).block(range(7, 12)), kind)
    assert np.array_equal(part, whole[..., 7:12, 13:20])
