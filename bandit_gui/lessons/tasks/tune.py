"""Tune it: from a look at the machines, choose a setting whose regret ends under a target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from bandit_gui.casino.machines import Normal
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.progress import finish
from bandit_gui.core.words import decimals_for, letters, number
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.tasks.task import CasinoTask, Dice, Question
from bandit_gui.sweeping.knobs import Range

_PASSING = 2  # of the slider's positions, at most
_GOES = 2
_PAYOUTS_SHOWN = 15


@dataclass(frozen=True)
class Tuning:
    label: str
    payouts: Chart  # to reason from
    curves: tuple[Series, ...]  # of the regret, for each of the question's options
    target: float

    def chart(self, positions: Sequence[int]) -> Chart:
        """The target, and the curves of these options alone."""
        rounds = self.curves[0].x[-1]
        line = Series("Target", None, np.array([0, rounds]), np.full(2, self.target))
        shown = [replace(self.curves[at], style=style) for style, at in enumerate(positions)]
        top = max([2 * self.target, *(1.05 * each.y[-1] for each in shown)])
        caption = " ".join(f"Set to {each.name}, the regret ends at {number(each.y[-1])}." for each in shown)
        caption = caption or "Your curve appears once you have committed to a value."
        return Chart("Total regret", "Round", "Regret", (line, *shown), caption, (0, rounds), (0, top))


class Tune(CasinoTask, frozen=True, kw_only=True, tag="tune"):
    """The setup's machines are replaced by as many bell curves, whose means are one gap apart."""

    knob: str
    span: Range
    gaps: tuple[float, ...]  # a try goes from the small ones to the large, so that no scale comes twice
    spreads: tuple[float, ...]  # in gaps
    too_low: str  # said after a miss on that side
    too_high: str

    def question(self, dice: Dice, place: int) -> Question:
        bands = np.array_split(sorted(self.gaps), min(self.in_a_row, len(self.gaps)))
        setup, gap = self.casino(dice), float(dice.choice(bands[place % len(bands)]))
        spread = float(dice.choice(self.spreads))
        means = gap * (math.ceil(4 * spread) + dice.permutation(setup.machine_count()))
        machines = tuple(Normal(mean=mean, sd=gap * spread) for mean in means.tolist())
        dial = finish(Dial(structs.replace(setup, machines=machines), self.knob, self.span).sweeping())
        options = tuple(number(value) for value in dial.values)
        curves = [
            replace(dial.chart(at).series[0], name=name, margin=None) for at, name in enumerate(options)
        ]
        regrets = np.array([curve.y[-1] for curve in curves])
        best, target = int(regrets.argmin()), _target(np.sort(regrets))
        return Question(
            prompt=f"The gap between means is **{number(gap)}**, and the spread is "
            f"**{number(gap * spread)}**. Get the regret under **{number(target, 6)}**.",
            picture=Tuning(
                dial.knob.label, _payouts(dice, means.tolist(), gap * spread), tuple(curves), target
            ),
            options=options,
            goes=_GOES,
            right=tuple(np.flatnonzero(regrets < target).tolist()),
            tempting=0 if regrets[0] >= target else len(options) - 1,
            why=f"Here the best value is **{options[best]}**, with a regret of {number(regrets[best])}. "
            "The slider now shows any value's curve.",
            faults=tuple(self.too_low if at < best else self.too_high for at in range(len(options))),
        )


def _payouts(dice: Dice, means: list[float], spread: float) -> Chart:
    ends = 0, _PAYOUTS_SHOWN + 1
    lines = tuple(Series(letters(at), at, np.array(ends), np.full(2, mean)) for at, mean in enumerate(means))
    dots = tuple(
        Mark(line.name, pull, paid)
        for line in lines
        for pull, paid in enumerate(dice.normal(line.y[0], spread, _PAYOUTS_SHOWN).tolist(), 1)
    )
    reach = min(means) - 3 * spread, max(means) + 3 * spread
    caption = "Dots are payouts, and lines are true means."
    return Chart("The machines", "Pull", "Payout", lines, caption, ends, reach, marks=dots)


def _target(ranked: np.ndarray) -> float:
    """A round number in the widest gap among the lowest regrets, so that the eye can tell under from over."""
    at = int(np.diff(ranked[: _PASSING + 1]).argmax())
    low, high = ranked[at : at + 2]
    middle = float(low + high) / 2
    rounded = (round(middle, decimals_for(middle, digits)) for digits in range(2, 6))
    return next((each for each in rounded if abs(each - middle) < (high - low) / 4), middle)
