"""The range that a sweep offers before the user has chosen one."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec import inspect

from bandit_gui.casino.changes import Drift, Script
from bandit_gui.casino.contexts import LinearContexts, NamedContexts
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Drawn
from bandit_gui.casino.sweep.knobs import CasinoKnob
from bandit_gui.core.settings import LARGEST_AMOUNT, Field
from bandit_gui.strategies.situation import MAX_WAIT
from bandit_gui.sweeping.knobs import MAIN, Knob, PlayerKnob, Range

_REACH = 3  # in standard deviations: how far out payouts and drawn means are still met
_TINY = 1e-15  # where a log range can start
_MOST_MAIN_POINTS = 40


@dataclass(frozen=True)
class _PayoutScale:
    """Where a casino's payouts lie, which is all that a setting in payout units can be measured against."""

    lowest_mean: float
    highest_mean: float
    noise: float

    @classmethod
    def of(cls, experiment: Experiment) -> "_PayoutScale":
        means = []
        for entry in experiment.machines:
            if not isinstance(entry, Drawn):
                means.append(entry.expected())
            elif entry.kind == "bernoulli":
                means += [0, 1]
            else:
                low, high = entry.centre - _REACH * entry.variety, entry.centre + _REACH * entry.variety
                means += [low, high] if entry.kind == "normal" else [max(low, -high, 0), max(high, -low)]
        change, contexts = experiment.change, experiment.contexts
        if isinstance(change, Script):
            means += [mean for step in change.steps for mean in step.means]
        if isinstance(contexts, NamedContexts):
            means = [mean for row in contexts.rows for mean in row.means]
        drift = change.step * math.sqrt(experiment.rounds) if isinstance(change, Drift) else 0
        if isinstance(contexts, LinearContexts):
            drift = sum(max(map(abs, feature.weights), default=0) for feature in contexts.features)
        noise = max((machine.deviation() for machine in experiment.each_machine()), default=0)
        return cls(min(means, default=0) - drift, max(means, default=0) + drift, noise)

    @property
    def differences(self) -> list[float]:
        """The sizes that a strategy has to deal with: of the noise, and between the machines."""
        sizes = [size for size in (self.noise, self.highest_mean - self.lowest_mean) if size]
        return sizes or [abs(self.highest_mean) or 1.0]


def likely_range(knob: Knob, experiment: Experiment) -> Range:
    if not isinstance(knob, PlayerKnob):
        assert isinstance(knob, CasinoKnob)
        return _range_of(knob.field, knob.value_in(experiment), knob, experiment)
    fields = ((knob.field_of(strategy), strategy) for strategy in experiment.strategies)
    ranges = [
        _range_of(field, getattr(each, field.name), knob, experiment) for field, each in fields if field
    ]
    if knob.key != MAIN:
        return ranges[0]
    # Powers of two, as in Sutton and Barto's parameter study, that reach over every strategy's own range.
    low = min([-7, *(math.floor(math.log2(each.start)) for each in ranges if each.start > 0)])
    high = max([2, *(math.ceil(math.log2(each.stop)) for each in ranges if each.stop > 0)])
    return _log_range(2.0**low, 2.0**high, min(high - low + 1, _MOST_MAIN_POINTS))


def _range_of(field: Field, value: float | None, knob: Knob, experiment: Experiment) -> Range:
    assert isinstance(field.kind, inspect.IntType | inspect.FloatType)
    if field.name == "pulls_per_machine":
        return Range(start=1, stop=max(experiment.rounds // max(experiment.machine_count(), 1) // 2, 2))
    if isinstance(knob, CasinoKnob) and knob.place == "first machines":
        return Range(start=1, stop=value or 2, spacing="linear")
    if isinstance(knob, CasinoKnob) and knob.place == "feedback":
        longest = min(max(experiment.rounds // 4, 2), MAX_WAIT)
        return Range(
            start=field.kind.ge or 0, stop=longest, points=11, spacing="log" if field.kind.ge else "linear"
        )
    if field.name == "caution":  # evidence, which has no unit
        return Range(start=1, stop=100)
    if isinstance(field.kind, inspect.IntType) or (field.kind.ge or 0) >= 1:  # a count, most often of rounds
        value = round(value or experiment.rounds / 10)
        return Range(
            start=max(value // 10, 1), stop=min(max(value * 10, 20), field.kind.le or np.inf), points=10
        )
    if field.kind.le == 1:
        linear = Range(start=0, stop=1, points=11, spacing="linear")
        return linear if isinstance(knob, CasinoKnob) else Range(start=0.005, stop=1)
    if not isinstance(knob, CasinoKnob):
        is_level = (field.kind.ge or 0) < 0
        return _levels(_PayoutScale.of(experiment)) if is_level else _sizes(field, experiment)
    unit = _PayoutScale.of(experiment).noise or 1
    centre = float(f"{value or unit:.1g}")
    if centre < 1e-12 or (field.kind.ge or 0) < 0:
        reach = max(float(f"{2 * unit:.1g}"), abs(value or 0) * 1e-9)
        start, stop = (float(f"{(value or 0) + side * reach:.14g}") for side in (-1, 1))
        return Range(start=start, stop=stop, points=11, spacing="linear")
    stop = min(centre * 10, field.kind.le or np.inf)
    return Range(start=min(centre, stop) / 20, stop=stop)


def _levels(scale: _PayoutScale) -> Range:
    """For a setting that is compared with payouts, and so moves with their offset: across all of them."""
    margin = max(_REACH * scale.noise, max(scale.differences) / 4, 1e-9 * abs(scale.highest_mean))
    low, high = scale.lowest_mean - margin, scale.highest_mean + margin
    decimals = -math.floor(math.log10((high - low) / 10))
    step = 10.0**-decimals
    start = round(math.floor(low / step) * step, decimals)
    stop = round(math.ceil(high / step) * step, decimals)
    return Range(
        start=max(start, -LARGEST_AMOUNT), stop=min(stop, LARGEST_AMOUNT), points=25, spacing="linear"
    )


def _sizes(field: Field, experiment: Experiment) -> Range:
    """For a setting that grows with the payouts' scale, or shrinks with it as the gradient's step does."""
    scale = _PayoutScale.of(experiment)
    large = max(scale.differences)
    small = max(min(scale.differences), large / 100)
    if field.name != "step":
        start, stop = small / 50, 20 * large
    else:
        # Without a baseline it steps by the whole payout, offset and all.
        is_raw = any(not getattr(strategy, "baseline", True) for strategy in experiment.strategies)
        offset = is_raw * max(abs(scale.lowest_mean), abs(scale.highest_mean))
        start, stop = 0.005 / max(large, offset), 20 / small
    return _log_range(float(f"{start:.1g}"), float(f"{stop:.1g}"), 15)


def _log_range(start: float, stop: float, points: int) -> Range:
    """Moved inside the limits, for payouts of an extreme size."""
    start = min(max(start, _TINY), LARGEST_AMOUNT / 1000)
    return Range(start=start, stop=min(max(stop, 10 * start), LARGEST_AMOUNT), points=points)
