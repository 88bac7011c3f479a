"""Tune it: move a slider until the regret ends under a target."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.core.chart import Chart, Series
from bandit_gui.core.progress import finish
from bandit_gui.core.words import decimals_for, number
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.tasks.task import CasinoTask, Dice, Question
from bandit_gui.sweeping.knobs import Range

_PASSING = 3  # of the slider's positions, at most


@dataclass(frozen=True)
class Tuning:
    """A chart for each of the question's options, which a slider goes through."""

    label: str
    charts: tuple[Chart, ...]


class Tune(CasinoTask, frozen=True, kw_only=True, tag="tune"):
    knob: str
    span: Range

    def question(self, dice: Dice, place: int) -> Question:
        dial = finish(Dial(self.casino(dice), self.knob, self.span).sweeping())
        positions = range(len(dial.values))
        regrets = np.array([dial.regrets(position)[0] for position in positions])
        best, target = int(regrets.argmin()), _target(np.sort(regrets))
        return Question(
            prompt=f"Get the regret under **{number(target, 6)}** by the end of this game.",
            picture=Tuning(dial.knob.label, tuple(_with_target(dial.chart(at), target) for at in positions)),
            options=tuple(number(value) for value in dial.values),
            right=tuple(np.flatnonzero(regrets < target).tolist()),
            tempting=0 if regrets[0] >= target and (place % 2 or regrets[-1] < target) else positions[-1],
            why=f"In this game the best setting is **{number(dial.values[best])}**, "
            f"with a regret of {number(regrets[best])}.",
        )


def _target(ranked: np.ndarray) -> float:
    """A round number in the widest gap among the lowest regrets, so that the eye can tell under from over."""
    at = int(np.diff(ranked[: _PASSING + 1]).argmax())
    low, high = ranked[at : at + 2]
    middle = float(low + high) / 2
    rounded = (round(middle, decimals_for(middle, digits)) for digits in range(2, 6))
    return next((each for each in rounded if abs(each - middle) < (high - low) / 4), middle)


def _with_target(chart: Chart, target: float) -> Chart:
    own = chart.series[0]
    line = Series(f"Target: {number(target, 6)}", None, own.x[[0, -1]], np.full(2, target))
    return replace(
        chart,
        series=(replace(own, margin=None), line),
        caption=f"With this setting the regret ends at {number(own.y[-1], 4)}.",
        y_range=(0, 3 * target),
    )
