"""What a sweep has found: its plot, and each strategy's best value."""

from dataclasses import dataclass

import numpy as np
from msgspec import inspect

from bandit_gui.casino.sweep.knobs import StrategyKnob
from bandit_gui.casino.sweep.plan import Curve, Plan
from bandit_gui.casino.sweep.run import Progress
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import decimals_for, fixed, number, percent

MEASURES = {"regret": "Total regret", "payoff": "Payoff per round", "best": "Pulls on the best machine"}
_CAPTIONS = {
    "regret": "Regret is what the choices cost against always pulling the best machine. Lower is better.",
    "payoff": "Everything won, divided by the rounds played. Higher is better.",
    "best": "The share of all pulls that went to the truly best machine. Higher is better.",
}


@dataclass(frozen=True)
class Best:
    curve: Curve
    value: float
    score: float  # the measure at that value
    margin: float | None
    as_good: tuple[float, float] | None  # the values whose regret cannot be told from the best one's
    at_edge: bool  # of a range that could be widened


@dataclass(frozen=True)
class Findings:
    chart: Chart
    bests: list[Best]  # the best of all first
    sentence: str

    def columns(self) -> dict[str, str]:
        columns = {
            "Strategy": "",
            "Best value": "The best of the values that were tried.",
            self.chart.y_label: "At that value, with the 95% interval.",
        }
        if any(best.as_good for best in self.bests):
            columns["As good, within luck"] = "The values that this many runs cannot tell from the best."
        return columns

    def rows(self) -> list[list[str | float | None]]:
        """The best values with every digit, under a header."""
        header = "name", "best_value", self.chart.y_label, "margin", "as_good_from", "as_good_to"
        return [
            list(header),
            *([b.curve.name, b.value, b.score, b.margin, *(b.as_good or (None, None))] for b in self.bests),
        ]

    def written(self) -> list[list[str]]:
        decimals = decimals_for(max((abs(best.score) for best in self.bests), default=0), 4)

        def score(value: float) -> str:
            return percent(value, 1) if self.chart.percent else fixed(value, decimals)

        return [
            [
                best.curve.name,
                number(best.value, 6),
                score(best.score) + ("" if best.margin is None else f" ± {score(best.margin)}"),
                " to ".join(dict.fromkeys(number(end, 6) for end in best.as_good or ())),
            ][: len(self.columns())]
            for best in self.bests
        ]


def findings(progress: Progress, measure: str) -> Findings:
    plan, sign = progress.plan, 1 if measure == "regret" else -1
    tried = [trial.value for trial in plan.trials if trial.value is not None]
    series, bests = [], []
    for index, curve in enumerate(plan.curves):
        ended = [
            (trial.value, progress.outcomes[place], trial.curves.index(index))
            for place, trial in enumerate(plan.trials)
            if index in trial.curves and place in progress.outcomes
        ]
        if not ended:
            series.append(Series(curve.name, curve.style, np.array(tried[:0]), np.zeros(0)))
            continue
        if not curve.varies:
            ended = [(value, *ended[0][1:]) for value in tried]
        x = np.array([value for value, _, _ in ended])
        y = Estimate.stacked([outcome.measures[measure][slot] for _, outcome, slot in ended])
        series.append(Series(curve.name, curve.style, x, y.mean, y.margin))
        if curve.varies and curve.style is not None:
            top = int((sign * y.mean).argmin())
            compared = measure == "regret" and isinstance(plan.knob, StrategyKnob)
            as_good = (
                _as_good(x, [outcome.regrets[slot] for _, outcome, slot in ended], top) if compared else None
            )
            margin = None if y.margin is None else float(y.margin[top])
            at_edge = top in (0, len(x) - 1) and not _is_limit(plan, index, x[top])
            bests.append(Best(curve, x[top].item(), float(y.mean[top]), margin, as_good, at_edge))
    bests.sort(key=lambda best: sign * best.score)
    chart = Chart(
        f"{MEASURES[measure]} for each value of “{plan.knob.label}”",
        plan.knob.label,
        MEASURES[measure],
        tuple(series),
        f"{_CAPTIONS[measure]} Large dots mark the best.",
        (min(tried), max(tried)),
        percent=measure == "best",
        marks=tuple(Mark(best.curve.name, best.value, best.score) for best in bests),
    )
    return Findings(chart, bests, _sentence(progress, bests[0]) if bests else "")


def _is_limit(plan: Plan, curve: int, value: float) -> bool:
    """Whether the setting itself ends there, as ε does at 0."""
    trial = next(trial for trial in plan.trials if curve in trial.curves)
    if isinstance(plan.knob, StrategyKnob):
        field = plan.knob.field_of(trial.experiment.strategies[trial.curves.index(curve)])
    else:
        field = plan.knob.field
    assert field and isinstance(field.kind, inspect.IntType | inspect.FloatType)
    return value in (field.kind.ge, field.kind.le)


def _as_good(values: Array, regrets: list[Array], top: int) -> tuple[float, float] | None:
    """By paired differences, since every value met the same luck."""
    alike = []
    for value, regret in zip(values.tolist(), regrets, strict=True):
        gap = Estimate.of(regret - regrets[top])
        if gap.margin is None:
            return None
        if gap.mean <= gap.margin:
            alike.append(value)
    return min(alike), max(alike)


def _sentence(progress: Progress, best: Best) -> str:
    opening = "Best" if progress.finished else "Best so far"
    sentence = f"{opening}: {best.curve.name} at {number(best.value, 6)}."
    if best.as_good and best.as_good[0] != best.as_good[1]:
        low, high = (number(end, 6) for end in best.as_good)
        sentence += f" Values from {low} to {high} do as well, within luck."
    if best.at_edge and progress.finished:
        sentence += " That is the end of the range, so a better value may lie beyond it."
    return sentence
