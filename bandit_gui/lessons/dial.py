"""One setting of an experiment on a slider, and the regret curves at each of its positions."""

import time
from collections.abc import Collection, Generator, Iterator
from dataclasses import replace as with_fields

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino import charts
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.sweep.knobs import CasinoKnob, knobs_of
from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports, part, results_in
from bandit_gui.sweeping.knobs import Knob, PlayerKnob, Range

_ROUGH_RUNS = 32
_PATIENCE_SECONDS = 0.08  # a rough chart that takes longer is shown as it grows


def knob_of(setup: Experiment, key: str) -> Knob:
    if (knob := knobs_of(setup).get(key)) is None:
        raise InputError("No strategy has the setting on the slider. Undo, or start over.")
    return knob


def _moved(setup: Experiment, knob: Knob) -> list[int]:
    """A strategy's setting moves in the first that has it, so that the others stay put as rivals."""
    places = list(range(len(setup.strategies)))
    if isinstance(knob, PlayerKnob):
        return [at for at in places if knob.field_of(setup.strategies[at])][:1]
    return places


def values_of(setup: Experiment, knob: Knob, span: Range) -> list[float]:
    return CasinoSubject(setup).values(knob, span)


def turned(setup: Experiment, knob: Knob, value: float) -> Experiment:
    if isinstance(knob, PlayerKnob):
        (at,), strategies = _moved(setup, knob), list(setup.strategies)
        strategies[at] = knob.set_in(strategies[at], value)
        return replace(setup, strategies=tuple(strategies))
    assert isinstance(knob, CasinoKnob)
    return knob.set_in(setup, value)


def _present_value(setup: Experiment, knob: Knob) -> float | None:
    if isinstance(knob, CasinoKnob):
        return knob.value_in(setup)
    value: float | None = getattr(
        setup.strategies[_moved(setup, knob)[0]], CasinoSubject(setup).fields(knob)[0].name
    )
    return value


class Dial:
    """Keeps each curve that it has worked out, so that a position is instant the second time."""

    def __init__(self, setup: Experiment, key: str, span: Range) -> None:
        if problem := setup.problem():
            raise InputError(problem)
        self.setup, self.knob = setup, knob_of(setup, key)
        self.values = values_of(setup, self.knob, span)
        own = _present_value(setup, self.knob)
        self.start = int(np.abs(np.array(self.values) - (own or 0)).argmin())
        self._charts: dict[Experiment, Chart] = {}

    def setup_at(self, position: int) -> Experiment:
        return turned(self.setup, self.knob, self.values[position])

    def is_sharp(self, position: int) -> bool:
        return all(each in self._charts for each in self._solos(position))

    def chart(self, position: int) -> Chart:
        """Once it is sharp."""
        return self._joined([self._charts[each] for each in self._solos(position)])

    def regrets(self, position: int) -> list[float]:
        """Each strategy's at the end, once the position is sharp."""
        return [float(series.y[-1]) for series in self.chart(position).series]

    def sharpening(self, position: int) -> Reports[Chart]:
        """A rough chart from a few runs, and then the one from all of them."""
        if not self.is_sharp(position):
            yield from self._roughly(position)
            yield from self._completing(position)
        yield Progress(1.0, self.chart(position))

    def sweeping(self) -> Reports["Dial"]:
        """Sharpens every position."""
        for position in range(len(self.values)):
            for _ in self._completing(position):
                yield Progress(position / len(self.values))
        yield Progress(1.0, self)

    def valley(self, positions: Collection[int], current: int) -> Chart:
        """The final regret at some sharp positions, with a dot on each, or on the current one of all."""
        places, names = sorted(positions), self.setup.strategy_names()
        x, regrets = np.array(self.values, float)[places], np.array([self.regrets(at) for at in places]).T
        looks = zip(names, self.setup.strategy_styles(), regrets, strict=True)
        series = [Series(name, style, x, y) for name, style, y in looks]
        dotted = [current] if len(places) == len(self.values) else range(len(places))
        marks = tuple(Mark(each.name, x[at], each.y[at]) for each in series for at in dotted)
        span = self.values[0], self.values[-1]
        return Chart("Regret at the end", self.knob.label, "Regret", tuple(series), x_range=span, marks=marks)

    def _solos(self, position: int) -> list[Experiment]:
        """Each strategy by itself, which changes none of its luck."""
        setup = self.setup_at(position)
        return [replace(setup, strategies=(strategy,)) for strategy in setup.strategies]

    def _roughly(self, position: int) -> Reports[Chart]:
        """Rounds cost time however few the runs, so a long game cannot always be waited for."""
        solos, due = self._solos(position), time.monotonic() + _PATIENCE_SECONDS
        unknown = [solo for solo in solos if solo not in self._charts]
        players = tuple(solo.strategies[0] for solo in unknown)
        few = replace(unknown[0], runs=min(self.setup.runs, _ROUGH_RUNS), strategies=players)
        for snapshot in results_in(simulation(few)):
            if not snapshot.finished and time.monotonic() < due:
                yield Progress(0.0)
                continue
            chart = charts.regret(snapshot)
            rough = {
                solo: with_fields(chart, series=(each,))
                for solo, each in zip(unknown, chart.series, strict=False)
            }
            yield Progress(0.1, self._joined([self._charts.get(solo) or rough[solo] for solo in solos]))

    def _completing(self, position: int) -> Iterator[Progress[Chart]]:
        for solo in self._solos(position):
            if solo not in self._charts:
                self._charts[solo] = yield from _regret(solo)

    def _joined(self, solos: list[Chart]) -> Chart:
        looks = zip(solos, self.setup.strategy_names(), self.setup.strategy_styles(), strict=True)
        series = (with_fields(chart.series[0], name=name, style=style) for chart, name, style in looks)
        return with_fields(solos[0], series=tuple(series))


def _regret(solo: Experiment) -> Generator[Progress[Chart], None, Chart]:
    return charts.regret((yield from part(simulation(solo), 0, 0)))
