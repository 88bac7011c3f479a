"""The results of an experiment, a gridworld and a sweep."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bandit_gui.api.outcome import AnyResults, in_notebook, records
from bandit_gui.api.progress import with_progress
from bandit_gui.api.tables import Table
from bandit_gui.api.text import printable, text_table
from bandit_gui.api.tracing import Trace
from bandit_gui.api.window import open_in_window
from bandit_gui.casino import standings
from bandit_gui.casino.answering.answer import answer_of
from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.even_split import even_split, with_gains
from bandit_gui.casino.extras import extras_in_words
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.casino.tracing import tracing
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, listed
from bandit_gui.files.exports import Cell, standings_rows
from bandit_gui.files.report import html_answer
from bandit_gui.gridworld import standings as world_standings
from bandit_gui.gridworld.charts import CHARTS as WORLD_CHARTS
from bandit_gui.gridworld.simulate import Snapshot as WorldSnapshot
from bandit_gui.sweeping.findings import findings
from bandit_gui.sweeping.run import Swept


class Results(AnyResults):
    """What the strategies of an experiment did. Arrays have a row for each of `names`."""

    def __init__(self, snapshot: Snapshot, source: Table | None = None) -> None:
        self._snapshot, self._source = snapshot, source
        self._standings, self._split = standings.standings(snapshot), even_split(snapshot)
        self.experiment = snapshot.experiment
        self.names: list[str] = self.experiment.strategy_names()
        self.verdict = standings.verdict(snapshot)
        self._answer = answer_of(snapshot)

    @property
    def answer(self) -> dict[str, Any] | None:
        """For a table's machines: which is best, what to do next, and whether a bandit would have paid."""
        return self._answer.facts() | {"machines": self._answer.machines()} if self._answer else None

    @property
    def regrets(self) -> Array:
        """Each run's total regret, as (strategies, runs). A column shares its luck."""
        return self._snapshot.regrets.copy()

    @property
    def pulls(self) -> Array:
        """How often each machine was pulled in an average run, as (strategies, machines)."""
        return self._snapshot.pulls.mean.copy()

    def trace(
        self, strategy: str | int, run: int = 1, rounds: int | None = None, *, progress: bool = True
    ) -> Trace:
        """One of these very runs, pull by pull; or its first `rounds`. Runs count from 1.

        `strategy` is one of `names`, or its place there.
        """
        job = tracing(self.experiment, run, rounds, [self._place_of(strategy)], self._snapshot)
        return Trace(with_progress(job, progress)[0])

    def focus_on(self, strategy: str | int) -> "Results":
        """The same results, whose plot "estimates" is of this strategy and not of the first."""
        focused = copy.copy(self)
        focused._snapshot = replace(self._snapshot, focus=self._place_of(strategy))
        return focused

    def _place_of(self, strategy: str | int) -> int:
        places = {name: place for place, name in enumerate(self.names)}
        place = places.get(strategy) if isinstance(strategy, str) else strategy
        if place not in places.values():
            raise InputError(f"There is no strategy {strategy!r}. There are {listed(self.names, 20)}.")
        return int(place or 0)

    def open_in_window(self) -> None:
        """Show it in a new window's Compare tab, which plays it again. Python goes on meanwhile."""
        open_in_window(self.experiment)

    def as_json(self) -> dict[str, Any]:
        experiment = self.experiment
        machines = zip(experiment.machine_names(), self._snapshot.machine_means.tolist(), strict=True)
        content: dict[str, Any] = {
            "rounds": experiment.rounds,
            "runs": experiment.runs,
            "seed": experiment.seed,
            "machines": [{"name": name, "mean": mean} for name, mean in machines],
            "strategies": records(self._rows()),
            "verdict": self.verdict,
        }
        if self._split:
            content["even_split_earned"] = self._split.earned
        if self._source:
            content["table"] = {"summary": self._source.summary, "notes": self._source.notes}
            for entry, pulls in zip(content["machines"], self._source.sizes, strict=True):
                entry["payouts"] = pulls
        if self._answer:
            content["machines"] = self._answer.machines()
            content["table"] = content.get("table", {}) | self._answer.facts()
        return content

    def __repr__(self) -> str:
        if not self._answer:
            return super().__repr__()
        which, *others = (
            "\n  ".join(map(printable, [question, *said]))
            for question, said in self._answer.sections().items()
        )
        return "\n\n".join([which, text_table(*self._answer.written()), *others, super().__repr__()])

    def _repr_html_(self) -> str:
        first = in_notebook("", html_answer(self._answer)) if self._answer else ""
        return first + super()._repr_html_()

    def _heading(self) -> str:
        setup = self.experiment
        size = counted(setup.machine_count(), "machine"), counted(setup.rounds, "round")
        rules = ", ".join(extras_in_words(setup))
        return ", ".join([*size, counted(setup.runs, "run"), f"seed {setup.seed}"]) + (rules and f"; {rules}")

    def _charts(self) -> Mapping[str, Callable[[], Chart]]:
        return {key: partial(make, self._snapshot) for key, (_, make) in CHARTS.items()}

    def _rows(self) -> Sequence[Sequence[Cell]]:
        return with_gains(standings_rows(self._standings), self._split)

    def _written(self) -> tuple[list[str], list[list[str]]]:
        return list(standings.columns(self._split)), standings.written(self._standings, self._split)


class WorldResults(AnyResults):
    """What the learners of a gridworld did."""

    def __init__(self, snapshot: WorldSnapshot) -> None:
        self._snapshot = snapshot
        self.setup = snapshot.setup
        self.names: list[str] = self.setup.learner_names()
        self.optimal_value: float = snapshot.optimum.value
        self.verdict = world_standings.verdict(snapshot, self.setup.plot)

    @property
    def values(self) -> Array:
        """What each run's learned policy is worth in the end, as (learners, runs)."""
        return self._snapshot.values.copy()

    def open_in_window(self) -> None:
        """Show it in a new window's Gridworld tab, which plays it again. Python goes on meanwhile."""
        open_in_window(self.setup)

    def as_json(self) -> dict[str, Any]:
        return {
            "rounds": self.setup.rounds,
            "runs": self.setup.runs,
            "seed": self.setup.seed,
            "optimal_value": self.optimal_value,
            "strategies": records(self._rows()),
            "verdict": self.verdict,
        }

    def _heading(self) -> str:
        setup, layout = self.setup, self.setup.world.layout
        size = f"{layout.height}×{layout.width} world", counted(setup.rounds, "step")
        return ", ".join([*size, counted(setup.runs, "run"), f"seed {setup.seed}"])

    def _charts(self) -> Mapping[str, Callable[[], Chart]]:
        return {
            key: partial(WORLD_CHARTS[key][1], self._snapshot) for key in (self.setup.plot, *WORLD_CHARTS)
        }

    def _rows(self) -> Sequence[Sequence[Cell]]:
        return world_standings.table_of(self._snapshot, self.setup.plot)

    def _written(self) -> tuple[list[str], list[list[str]]]:
        columns = world_standings.columns(self._snapshot, self.setup.plot)
        rows = zip(*(each.texts for each in columns), strict=True)
        return [each.title for each in columns], [list(row) for row in rows]


class SweepResults(AnyResults):
    """How each strategy or learner fared at each value of a setting, by one `measure`."""

    def __init__(self, swept: Swept, measure: str) -> None:
        self._swept, self._found = swept, findings(swept, measure)
        self.setting, self.measure = swept.plan.knob.key, measure
        self.verdict = self._found.sentence
        # By strategy. It is empty for a setting that no player chooses, such as a machine's mean.
        self.best: dict[str, float] = {best.curve.name: best.value for best in self._found.bests}

    def as_json(self) -> dict[str, Any]:
        strategies = [
            {
                "name": series.name,
                "best_value": self.best.get(series.name),
                "values": series.x.tolist(),
                "means": series.y.tolist(),
                "margins": None if series.margin is None else series.margin.tolist(),
            }
            for series in self._found.chart.series
        ]
        scored = {"score_last": last} if (last := self._swept.plan.last_scored()) else {}
        return {"setting": self.setting, "measure": self.measure, **scored, "strategies": strategies}

    def suits_log(self) -> bool:
        return self._swept.plan.span.spacing == "log"

    def _charts(self) -> Mapping[str, Callable[[], Chart]]:
        measures = self._swept.plan.trials[0].subject.measures()
        return {key: partial(self._chart_by, key) for key in (self.measure, *measures)}

    def _chart_by(self, measure: str) -> Chart:
        return findings(self._swept, measure).chart

    def _rows(self) -> Sequence[Sequence[Cell]]:
        return self._found.rows()

    def _written(self) -> tuple[list[str], list[list[str]]]:
        return list(self._found.columns()), self._found.written()
