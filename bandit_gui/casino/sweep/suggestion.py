"""The range that a sweep offers before the user has chosen one."""

import numpy as np
from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.sweep.knobs import MAIN, CasinoKnob, Knob, Range
from bandit_gui.casino.sweep.plan import places_with
from bandit_gui.core.errors import InputError


def suggested_range(knob: Knob, experiment: Experiment) -> Range:
    """Around the present value, likely to hold the best one, and cut to the part that can run."""
    span = _likely_range(knob, experiment)
    if knob.key == MAIN:
        return span
    values = span.values(isinstance(knob.fields(experiment)[0][0].kind, inspect.IntType))
    start = next((value for value in values if _can_run(knob, experiment, value)), None)
    stop = next((value for value in reversed(values) if _can_run(knob, experiment, value)), None)
    return span if start == stop else replace(span, start=start, stop=stop)


def _can_run(knob: Knob, experiment: Experiment, value: float) -> bool:
    try:
        if isinstance(knob, CasinoKnob):
            return knob.set_in(experiment, value).problem() is None
        varied = (knob.set_in(experiment.strategies[place], value) for place in places_with(knob, experiment))
        return replace(experiment, strategies=tuple(varied)).problem() is None
    except InputError:
        return False


def _likely_range(knob: Knob, experiment: Experiment) -> Range:
    field, value = knob.fields(experiment)[0]
    assert isinstance(field.kind, inspect.IntType | inspect.FloatType)
    if knob.key == MAIN:
        return Range(start=1 / 128, stop=4, points=10)
    if knob.key == "pulls_per_machine":
        return Range(start=1, stop=max(experiment.rounds // max(experiment.machine_count(), 1) // 2, 2))
    if isinstance(knob, CasinoKnob) and knob.place == "first machines":
        return Range(start=1, stop=value, spacing="linear")
    if isinstance(field.kind, inspect.IntType) or (field.kind.ge or 0) >= 1:  # a count, most often of rounds
        value = round(value or experiment.rounds / 10)
        return Range(
            start=max(value // 10, 1), stop=min(max(value * 10, 20), field.kind.le or np.inf), points=10
        )
    if field.kind.le == 1:
        linear = Range(start=0, stop=1, points=11, spacing="linear")
        return linear if isinstance(knob, CasinoKnob) else Range(start=0.005, stop=1)
    unit = max((machine.deviation() for machine in experiment.each_machine()), default=0) or 1
    centre = float(f"{value or unit:.1g}")
    if centre < 1e-12 or (field.kind.ge or 0) < 0:
        reach = max(float(f"{2 * unit:.1g}"), abs(value or 0) * 1e-9)
        return Range(start=(value or 0) - reach, stop=(value or 0) + reach, points=11, spacing="linear")
    stop = min(centre * 10, field.kind.le or np.inf)
    return Range(start=min(centre, stop) / 20, stop=stop)
