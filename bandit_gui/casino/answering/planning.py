"""What to do next: choose now, or collect how many more pulls, and of which machines."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bandit_gui.casino.inference.differences import FALSE_ALARMS
from bandit_gui.casino.inference.evidence import Sample
from bandit_gui.core.arrays import Array

_POWER = 0.8
_NEGLIGIBLE = 0.001  # of the leader's average, or of a payout's spread if that is less
_HARDLY_MATTERS = 0.01  # of the same
_LEAST_GAP = 0.5  # standard errors; a smaller lead is an accident that would ask for pulls without end


@dataclass(frozen=True)
class Plan:
    more_pulls: int  # in all, to two digits
    gap: float  # between two means, which so many pulls would show four times in five
    shares: Array  # of those pulls, for each machine


def plan_for(evidence: Sample) -> Plan | None:
    """None if it is time to choose. Otherwise every contender is brought up to the same number of pulls."""
    if evidence.has_winner or _risks_little(evidence):
        return None
    contenders, pair = evidence.contenders(), [evidence.rival, evidence.leader]
    variances, (lower, higher) = evidence.posteriors.payout_variances[pair], evidence.means[pair]
    gap = max(higher - lower, _LEAST_GAP * math.sqrt((variances / evidence.sizes[pair]).sum()))
    base, other = variances if evidence.are_coins else [variances.mean()] * 2
    each = pulls_to_show(gap, base, other, comparisons=len(contenders) - 1) if gap else 0
    each = max(each, 1.25 * evidence.sizes[pair].min(), evidence.sizes[pair].min() + 10)
    more = np.zeros(len(evidence.sizes))
    more[contenders] = np.maximum(each - evidence.sizes[contenders], 0)
    return Plan(int(float(f"{more.sum():.2g}")), float(gap), more / more.sum())


def pulls_to_show(gap: float, base_variance: float, other_variance: float, comparisons: int = 1) -> float:
    """For each machine, by the usual formula for two samples at 5% and a power of 80%."""
    alarm, power = (NormalDist().inv_cdf(level) for level in (1 - FALSE_ALARMS / 2 / comparisons, _POWER))
    noise = alarm * math.sqrt(2 * base_variance) + power * math.sqrt(base_variance + other_variance)
    return (noise / gap) ** 2


def _risks_little(evidence: Sample) -> bool:
    """Of machines that cannot be told apart, the leader may be lucky: so its rival must do as well."""
    leader = evidence.leader
    scale = min(abs(evidence.means[leader]), math.sqrt(evidence.posteriors.payout_variances[leader]))
    has_seen_enough = evidence.sizes.min() >= 30 and not evidence.rows_behind_lead
    losses = evidence.expected_losses
    is_settled = evidence.differ or losses[evidence.rival] <= _HARDLY_MATTERS * scale
    return bool(has_seen_enough and is_settled and losses[leader] <= _NEGLIGIBLE * scale)
