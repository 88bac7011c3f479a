"""A yardstick for "none of these fits": how well plain pattern-spotting predicts the choices.

Each spotter bets on what followed the same cue before. It never sees a choice before it predicts it, so
it cannot gain by fitting noise.
"""

import numpy as np
from scipy.special import gammaln

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.core.arrays import Array


def pattern_score(evidence: Evidence) -> float:
    """The log-likelihood of an even bet on all the spotters."""
    last, won, base = evidence.last, evidence.won, len(evidence.rows) + 1
    second = evidence.previous(last, -1)
    two = (last + 1) * base + second + 1
    four = two * base**2 + evidence.previous(evidence.previous(two, 0), 0)
    streak = evidence.columns - np.maximum.accumulate(np.where(last != second, evidence.columns, 0))
    streak, nothing = np.where(evidence.round > 0, streak + 1, 0), np.zeros_like(last)
    cues = nothing, last + 1, two, four, 2 * (last + 1) + won, streak * base + last + 1
    scores = [_spotted(evidence, cue, evidence.choices, evidence.by_lot) for cue in cues]
    again, worst = evidence.rows == last, evidence.highest(-evidence.estimates[-1])
    half = np.full(len(last), 0.5)
    for cue, marked in ((won, again), (streak, again), (nothing, worst)):
        # These bet only on whether the choice is a marked machine, and draw lots within that side.
        side = marked[evidence.choices, evidence.columns]
        alike = ((marked == side) & evidence.offered).sum(axis=0)
        is_bet = alike < evidence.size
        scores.append(_spotted(evidence, cue, side, half, is_bet) - np.log(alike[evidence.own]).sum())
    return float(np.logaddexp.reduce(scores) - np.log(len(scores)))


def _spotted(
    evidence: Evidence, cue: Array, outcome: Array, prior: Array, among: Array | bool = True
) -> float:
    """Each bet is (times this outcome followed this cue + prior) / (times the cue came + 1)."""
    base, counted = len(evidence.rows) + 1, evidence.own & among
    cue = (cue * base + evidence.size)[counted]
    _, first, times = np.unique(cue * base + outcome[counted], return_index=True, return_counts=True)
    prior, cue_times = prior[counted][first], np.unique(cue, return_counts=True)[1]
    return float((gammaln(times + prior) - gammaln(prior)).sum() - gammaln(cue_times + 1).sum())
