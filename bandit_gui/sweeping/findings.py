"""What a sweep has found: its plot, and the best value of a setting that the player chooses."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec import inspect

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import (
    counted,
    decimals_apart,
    distinct,
    fixed,
    listed,
    numbers,
    percent,
    percent_decimals,
)
from bandit_gui.sweeping.knobs import PlayerKnob
from bandit_gui.sweeping.plan import Curve, SweepPlan
from bandit_gui.sweeping.run import Swept
from bandit_gui.sweeping.subject import TrialOutcome

_ROUNDING = 1e-9  # scores that differ by less than this share are the same
_NO_CHOICE = (
    "A player does not choose this setting, so no value is best. Compare the strategies at each value."
)


class _Loss(NamedTuple):
    """A point's score, with lower better."""

    mean: float
    margin: float | None
    by_run: Array | None

    def is_worse(self, other: "_Loss") -> bool:
        """By more than luck. All points met the same luck, so their runs are paired if they are kept."""
        if self.margin is None or other.margin is None:
            return False
        margin = math.hypot(self.margin, other.margin)
        if self.by_run is not None and other.by_run is not None:
            margin = float(Estimate.of(self.by_run - other.by_run).margin or 0)
        return self.mean - other.mean > margin + _ROUNDING * abs(other.mean)


@dataclass(frozen=True)
class BestValue:
    curve: Curve
    value: float
    value_text: str  # with the digits that tell it from the other values
    value_words: str  # for a sentence
    score: float  # the measure at that value
    margin: float | None
    as_good: tuple[float, float] | None  # the values whose score cannot be told from the best one's
    as_good_text: tuple[str, ...]  # those two, or one if they are the same
    all_alike: bool  # no value can be told from it
    at_edge: bool  # of a range that could be widened


@dataclass(frozen=True)
class Findings:
    chart: Chart
    bests: list[BestValue]  # the best of all first; none for a setting that no player chooses
    sentence: str
    player: str  # what the players are called
    scored: str = ""  # follows the name of a measure, if only the last rounds count

    def columns(self) -> dict[str, str]:
        """Of the best values; if there are none, the table holds each player's score at each value."""
        if not self.bests:
            names = (series.name + self.scored for series in self.chart.series)
            return dict.fromkeys(distinct([self.chart.x_label, *names]), "")
        columns = {
            self.player: "",
            "Best value": "The best of the values that were tried.",
            self.chart.y_label: "At that value, with the 95% interval.",
        }
        if any(best.as_good for best in self.bests):
            columns["As good, within luck"] = "The values that this many runs cannot tell from the best."
        return columns

    def rows(self) -> list[list[str | float | None]]:
        """The table with every digit, under a header."""
        if not self.bests:
            lines = zip(
                self.chart.series[0].x.tolist(), *(s.y.tolist() for s in self.chart.series), strict=True
            )
            return [list(self.columns()), *map(list, lines)]
        header = "name", "best_value", self.chart.y_label, "margin", "as_good_from", "as_good_to"
        return [
            list(header),
            *([b.curve.name, b.value, b.score, b.margin, *(b.as_good or (None, None))] for b in self.bests),
        ]

    def written(self) -> list[list[str]]:
        series = self.chart.series
        scores = [best.score for best in self.bests] or [y for each in series for y in each.y.tolist()]
        decimals = percent_decimals(scores, 1) if self.chart.percent else decimals_apart(scores, 4)

        def score(mean: float, margin: float | None) -> str:
            write = percent if self.chart.percent else fixed
            return write(mean, decimals) + ("" if margin is None else f" ± {write(margin, decimals)}")

        if not self.bests:
            return [
                [value, *(score(s.y[at], None if s.margin is None else s.margin[at]) for s in series)]
                for at, value in enumerate(numbers(series[0].x.tolist(), 6))
            ]
        return [
            [
                best.curve.name,
                best.value_text,
                score(best.score, best.margin),
                " to ".join(best.as_good_text),
            ][: len(self.columns())]
            for best in self.bests
        ]


def findings(swept: Swept, measure: str) -> Findings:
    plan, subject = swept.plan, swept.plan.trials[0].subject
    scale = subject.measures()[measure]
    sign = 1 if scale.lower_is_better else -1
    tried = [trial.value for trial in plan.trials if trial.value is not None]
    series, bests, is_chosen = [], [], isinstance(plan.knob, PlayerKnob)
    lowest: dict[str, _Loss] = {}  # of each curve, by its name
    texts = dict(zip(tried, numbers(tried, 6), strict=True))
    for index, curve in enumerate(plan.curves):
        ended = [
            (trial.value, swept.outcomes[place], trial.curves.index(index))
            for place, trial in enumerate(plan.trials)
            if index in trial.curves and place in swept.outcomes
        ]
        if not ended:
            series.append(Series(curve.name, curve.style, np.array(tried[:0]), np.zeros(0)))
            continue
        if not curve.varies:
            ended = [(value, *ended[0][1:]) for value in tried]
        x = np.array([value for value, _, _ in ended])
        y = Estimate.stacked([outcome.measures[measure][slot] for _, outcome, slot in ended])
        series.append(Series(curve.name, curve.style, x, y.mean, y.margin))
        if not is_chosen or curve.style is None:
            continue
        losses = [_loss(outcome, measure, slot, sign) for _, outcome, slot in ended]
        top = int((sign * y.mean).argmin())
        lowest[curve.name] = losses[top]
        if curve.varies:
            rivals = zip(x.tolist(), losses, strict=True) if y.margin is not None else ()
            alike = [value for value, loss in rivals if not loss.is_worse(losses[top])]
            ends = (alike[0], alike[-1]) if alike else None
            winner = next(t for t in plan.trials if t.value == x[top] and index in t.curves)
            player = winner.subject.players[winner.curves.index(index)]
            best = BestValue(
                curve=curve,
                value=x[top].item(),
                value_text=texts[x[top].item()],
                value_words=subject.value_in_words(player, texts[x[top].item()]),
                score=float(y.mean[top]),
                margin=None if y.margin is None else float(y.margin[top]),
                as_good=ends,
                as_good_text=tuple(texts[end] for end in dict.fromkeys(ends or ())),
                all_alike=len(x) > 1 and (len(alike) == len(x) or not np.ptp(y.mean)),
                at_edge=top in (0, len(x) - 1) and not _is_limit(plan, index, x[top]),
            )
            bests.append(best)
    bests.sort(key=lambda best: sign * best.score)
    last = plan.last_scored()
    scored = f" in the last {counted(last, 'round')}" if last else ""
    chart = Chart(
        f"{scale.title}{scored} for each value of “{plan.knob.label}”",
        plan.knob.label,
        scale.title + scored,
        tuple(series),
        scale.caption + " Large dots mark the best." * is_chosen,
        (min(tried), max(tried)),
        percent=scale.percent,
        marks=tuple(Mark(best.curve.name, best.value, best.score) for best in bests),
    )
    sentence = _sentence(swept, bests[0], lowest) if bests else "" if is_chosen else _NO_CHOICE
    if last and sentence:
        sentence += f" Each run is scored only{scored}."
    return Findings(chart, bests, sentence, subject.words.player, scored)


def _is_limit(plan: SweepPlan, curve: int, value: float) -> bool:
    """Whether the setting itself ends there, as ε does at 0."""
    trial = next(trial for trial in plan.trials if curve in trial.curves)
    assert isinstance(plan.knob, PlayerKnob)
    field = plan.knob.field_of(trial.subject.players[trial.curves.index(curve)])
    assert field and isinstance(field.kind, inspect.IntType | inspect.FloatType)
    return value in (field.kind.ge, field.kind.le)


def _loss(outcome: TrialOutcome, measure: str, slot: int, sign: int) -> _Loss:
    score, by_run = outcome.measures[measure][slot], outcome.by_run.get(measure)
    margin = None if score.margin is None else float(score.margin)
    return _Loss(sign * float(score.mean), margin, None if by_run is None else sign * by_run[slot])


def _sentence(swept: Swept, best: BestValue, lowest: dict[str, _Loss]) -> str:
    if best.margin is None:
        return f"{best.curve.name} did best at {best.value_words}, but one run cannot tell that from luck."
    ours = lowest[best.curve.name]
    others = {name: loss for name, loss in lowest.items() if name != best.curve.name}
    sentences = [_about_values(swept, best)]
    if better := [name for name, loss in others.items() if ours.is_worse(loss)]:
        sentences.append(f"Even so, it loses to {listed(better)}.")
    elif level := [name for name, loss in others.items() if not loss.is_worse(ours)]:
        sentences.append(f"These runs cannot tell it from {listed(level)}.")
    return " ".join(sentences)


def _about_values(swept: Swept, best: BestValue) -> str:
    if best.all_alike:
        return f"For {best.curve.name}, these runs show no value to be better than another."
    opening = "Best" if swept.finished else "Best so far"
    sentence = f"{opening}: {best.curve.name} at {best.value_words}."
    if len(best.as_good_text) > 1:
        low, high = best.as_good_text
        sentence += f" Values from {low} to {high} do as well, within luck."
    if best.at_edge and swept.finished:
        sentence += " That is the end of the range, so a better value may lie beyond it."
    return sentence
