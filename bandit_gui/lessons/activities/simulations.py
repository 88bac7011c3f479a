"""Activities that run an experiment or a demonstration."""

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino import standings as casino
from bandit_gui.casino.changes import Switch
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.one_run import Round
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.engine.thinking import Thought
from bandit_gui.lessons.activities.base import Activity, steps_until
from bandit_gui.lessons.demonstration import Showing
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.facts import Fact, Facts, amount, owned, share
from bandit_gui.lessons.following import following, voice_of
from bandit_gui.lessons.nights import nights_facts
from bandit_gui.lessons.samples import Grudges, Market, Misled, Settling
from bandit_gui.lessons.scatter import Scatter
from bandit_gui.lessons.secretary import Cutoffs
from bandit_gui.sweeping.knobs import Range

_MOST_NIGHTS = 200  # each takes a click


class Compare(Activity, frozen=True, kw_only=True, tag="compare"):
    setup: Experiment
    chart: str = "regret"
    wins: bool = False  # whether its table shows the runs won
    disaster: float = 0  # a regret, for the share of runs that end with more

    def facts(self, ending: Snapshot) -> Facts:
        rounds, regrets = ending.round, ending.regret_curves().mean
        on_best = ending.recent_best_share_curves()
        swap = self.setup.change.every if isinstance(self.setup.change, Switch) else 0
        facts: Facts = {}
        for place, row in enumerate(casino.standings(ending)):
            early, half, late = np.interp(np.array([0.1, 0.5, 0.9]) * rounds, ending.rounds, regrets[place])
            facts |= owned(
                row.name,
                regret=amount(row.regret),
                margin=amount(row.regret_margin or 0, 2),
                first_tenth=amount(early),
                first_half=amount(half),
                second_half=amount(row.regret - half),
                late_cost=amount((row.regret - late) / (0.1 * rounds), 2),
                worst=amount(ending.regrets[place].max()),
                best=share(row.best_machine_share),
                late_best=share(on_best[place, ending.rounds > 0.9 * rounds].mean()),
                recovery=steps_until(ending.rounds, swap, on_best[place] >= 0.5),
                won=share(row.share_of_runs_won or 0),
                disasters=share((ending.regrets[place] > self.disaster).mean()),
            )
        if self.chart == "estimates":
            ends = zip(self.setup.machine_names(), ending.truth[-1], ending.estimates[0, -1], strict=False)
            for name, mean, estimate in ends:
                facts |= owned(name, mean=amount(mean, 2), estimate=amount(estimate, 2))
        return facts


class Slide(Activity, frozen=True, kw_only=True, tag="slide"):
    setup: Experiment  # whose own value of the setting is where the slider starts
    knob: str
    span: Range

    def dial(self) -> Dial:
        return Dial(self.setup, self.knob, self.span)

    def facts(self, ending: Dial) -> Facts:
        """Those of the first strategy also go without its name."""
        charts = [ending.chart(position) for position in range(len(ending.values))]
        tenth = 0.1 * self.setup.rounds
        ends = np.array([[np.interp([9 * tenth, s.x[-1]], s.x, s.y) for s in each.series] for each in charts])
        regrets, late_costs = ends[..., 1].T, (ends[..., 1] - ends[..., 0]).T / tenth
        found = [
            {
                "first_regret": amount(curve[0]),
                "start_regret": amount(curve[ending.start]),
                "last_regret": amount(curve[-1]),
                "best_regret": amount(curve.min()),
                "best_value": amount(ending.values[curve.argmin()]),
                "best_late_cost": amount(late[curve.argmin()], 2),
                "least_late_cost": amount(late.min(), 2),
            }
            for curve, late in zip(regrets, late_costs, strict=True)
        ]
        facts = dict(found[0])
        for name, own in zip(self.setup.strategy_names(), found, strict=True):
            facts |= owned(name, **own)
        return facts


class Think(Activity, frozen=True, kw_only=True, tag="think"):
    setup: Experiment  # its first strategy plays one run, which can be followed to the last round
    first_round: int = 1
    pulls: int = 8  # until the explanation
    scenery: str = "casino"
    pull: str = "pull"  # what one is called there
    knob: str = ""
    span: Range | None = None  # for a slider that plays the game again with another setting

    def __post_init__(self) -> None:
        if not 0 < self.first_round < self.first_round + self.pulls <= self.setup.rounds:
            raise InputError("The game must last beyond the pulls that are to be watched.")

    def job(self) -> Reports[list[Round]]:
        return following(self.setup, self.first_round)

    def facts(self, ending: list[Round]) -> Facts:
        """Of the picture after those pulls."""
        watched, (now, _, truth, _) = ending[: self.pulls], ending[self.pulls]
        names, first = self.setup.machine_names(), ending[0].thought
        voice = voice_of(self.setup)

        def as_drawn(value: float) -> Fact:
            return Fact(float(value), voice.figure(value))

        def bonus(thought: Thought, place: int) -> Fact:
            if thought.scores is None:
                return amount(0)
            estimate, score = thought.estimates[place], thought.scores[place]
            return Fact(float(score - estimate), voice.step_between(estimate, score))

        facts = {
            "round": amount(self.first_round + self.pulls),
            "choice": Fact(now.choice, names[now.choice]),
            "explored": amount(
                sum(bool(each.thought.spin and each.thought.spin.explores) for each in watched)
            ),
            "regret": amount(sum(each.truth.max() - each.truth[each.thought.choice] for each in watched)),
        }
        for place, name in enumerate(names):
            facts |= owned(
                name,
                pulls=amount(now.pulls[place]),
                new_pulls=amount(now.pulls[place] - first.pulls[place]),
                estimate=as_drawn(now.estimates[place]),
                first_estimate=as_drawn(first.estimates[place]),
                mean=as_drawn(truth[place]),
                bonus=bonus(now, place),
                first_bonus=bonus(first, place),
                chance=share(np.nan if now.chances is None else now.chances[place]),
            )
        return facts


class Nights(Activity, frozen=True, kw_only=True, tag="nights"):
    setup: Experiment  # each of its runs is a night
    first_night: int = 1  # those before it are played already
    nights: int  # until the explanation

    def job(self) -> Reports[Snapshot]:
        few = replace(self.setup, runs=min(self.setup.runs, _MOST_NIGHTS))
        yield Progress(1.0, (yield from part(simulation(few), 0, 1)))

    def facts(self, ending: Snapshot) -> Facts:
        return nights_facts(ending, self.nights)


class Demonstrate(Activity, frozen=True, kw_only=True, tag="demonstrate"):
    setup: Market | Misled | Settling | Grudges | Scatter | Cutoffs

    def facts(self, ending: Showing) -> Facts:
        return ending.facts
