"""A strategy that tests each payout for a sign that its machine has changed, and then starts afresh."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import about
from bandit_gui.core.words import number
from bandit_gui.strategies import divergences
from bandit_gui.strategies.forgetting import Fading
from bandit_gui.strategies.optimism import Optimistic
from bandit_gui.strategies.posteriors import likely_squares
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Payout

SLACK = 0.3  # a streak lasts while its payouts lie, on average, so many deviations to one side
FARTHEST = 2.0  # no payout counts as more deviations away than this, or one jackpot would look like a change
STILL_TRUSTED = 3.0  # after a change, what is known of another machine counts as so many payouts at most
MEMORY = 0.5  # in lengths of the game; a machine left alone slowly becomes worth another look
_SIDES = np.array([[1.0], [-1.0]])


@dataclass
class Lookout:
    record: Fading  # since the last change
    # Each machine's latest streak of high payouts, and of low ones, as (2, machines, runs).
    lengths: Array
    gaps: Array  # the summed distances of its payouts from the average before it


def coin_divergence(p: Array, q: Array) -> Array:
    p, q = p.clip(1e-6, 1 - 1e-6), q.clip(1e-6, 1 - 1e-6)
    return p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))


def evidence(before: Array, old: Array, since: Array, new: Array, variance: Array | None) -> Array:
    """The log of how much likelier the payouts are with two means than with one. Coins need no variance."""
    both = (before * old + since * new) / (before + since)
    if variance is None:
        return before * coin_divergence(old, both) + since * coin_divergence(new, both)
    return (before * (old - both) ** 2 + since * (new - both) ** 2) / (
        2 * np.where(variance > 0, variance, np.inf)
    )


class ChangeDetecting(Optimistic[Lookout], frozen=True, kw_only=True, tag="change_detecting"):
    heading = "Change detector"
    summary = "Watches for a streak that luck cannot explain, and then forgets what it knew and looks around."

    caution: Annotated[
        Annotated[float, Meta(gt=0, le=1000)] | None,
        about(
            "Caution",
            "How much evidence it needs to call a change: more means fewer false alarms, but slower news. "
            "Empty: the logarithm of ten times the rounds.",
            unset="automatic",
        ),
    ] = None

    def default_name(self, machines: int) -> str:
        return self.heading if self.caution is None else f"{self.heading} {number(self.caution)}"

    def formula(self) -> str:
        caution = "ln 10T" if self.caution is None else number(self.caution)
        return (
            f"highest m with n·kl(q, m) ≤ ln(Σn/n); starts afresh when a streak's evidence passes {caution}"
        )

    def needs_second_looks(self) -> bool:
        return True

    def cells_per_machine(self, situation: Situation) -> int:
        return 2

    def start(self, situation: Situation) -> Lookout:
        streaks = np.zeros((2, 2, situation.machines, situation.runs), np.float32)
        return Lookout(Fading.empty(situation), streaks[0], streaks[1].astype(situation.precision))

    def update(self, state: Lookout, seen: Seen, payout: Payout) -> Lookout:
        record, situation = state.record, seen.situation
        is_coin = situation.payouts is Payouts.WIN_OR_LOSE
        n, q = payout.entry(record.n), payout.entry(record.q)
        squares, freedom = likely_squares(n, payout.entry(record.squares), seen.spread)
        variance, gap = squares / freedom, (payout.amount - q) * (n > 0.5)
        deviation = np.sqrt(variance)
        if not is_coin:
            gap = gap.clip(-FARTHEST * deviation, FARTHEST * deviation)
        record.after(seen, payout, MEMORY * situation.rounds + 1)
        lengths, gaps = payout.entry(state.lengths), payout.entry(state.gaps)
        # The average moves toward a streak as it grows, so distances are taken from where it stood before.
        before = np.maximum(n - lengths, 1)
        gaps = gaps + gap + gaps / (before + lengths)
        lengths = lengths + 1
        # A streak that outgrows the past behind it can prove nothing, and would hide the next one.
        lasts = (_SIDES * gaps > SLACK * deviation * lengths) & (lengths <= before)
        old = payout.entry(record.q) - gaps / (before + lengths)
        new = old + gaps / lengths
        strength = lasts * evidence(before, old, lengths, new, None if is_coin else variance)
        payout.put(state.lengths, lengths * lasts)
        payout.put(state.gaps, gaps * lasts)
        alarm = strength.max(axis=0) > (self.caution or math.log(10 * situation.rounds))
        if alarm.any():
            (runs,) = alarm.nonzero()
            streak = strength.argmax(axis=0)[runs], runs
            _start_afresh(state, runs, payout.machine[runs], lengths[streak], new[streak], situation)
        return state

    def estimates(self, state: Lookout, seen: Seen) -> Array:
        return state.record.q

    def bound(self, state: Lookout, seen: Seen) -> Array:
        recent = seen.going_by(state.record.q, np.maximum(state.record.n, 0.01), state.record.squares)
        budget = np.log(recent.n.sum(axis=0) / recent.n + 1e-3) / recent.n
        if own_bound := divergences.BOUNDS.get(seen.situation.payouts):
            return own_bound(recent.q, budget)
        squares, freedom = likely_squares(recent.n, recent.squares, seen.spread)
        return recent.q + np.sqrt(2 * budget * squares / freedom)


def _start_afresh(
    state: Lookout, runs: Array, machines: Array, lengths: Array, means: Array, situation: Situation
) -> None:
    """The machine keeps only its streak. The others may have changed too, so their past counts for little."""
    record = state.record
    n = np.minimum(record.n[:, runs], STILL_TRUSTED)
    n[machines, np.arange(len(runs))] = lengths
    record.squares[:, runs] *= n / record.n[:, runs]
    record.n[:, runs] = n
    if situation.payouts in divergences.BOUNDS:  # rounding must not take a mean where none can be
        means = means.clip(0, 1 if situation.payouts.within_0_and_1 else None)
    record.q[machines, runs] = means
    state.lengths[..., runs] = state.gaps[..., runs] = 0
