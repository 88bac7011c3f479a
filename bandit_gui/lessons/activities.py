"""What a step runs or lets the student play, and the facts that each kind offers to the step's text."""

from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino import standings as casino
from bandit_gui.casino.changes import Switch
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.one_run import Round
from bandit_gui.casino.simulate import simulation
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.core.settings import Settings
from bandit_gui.core.words import letters
from bandit_gui.engine.thinking import Thought
from bandit_gui.gridworld import simulate as gridworld
from bandit_gui.gridworld import standings as learners
from bandit_gui.gridworld.cells import MOVES, cell_name
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.insides import Model
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.shard import VALUE
from bandit_gui.gridworld.steering import Steering
from bandit_gui.gridworld.value_iteration import Iteration
from bandit_gui.gridworld.watch import Frame
from bandit_gui.gridworld.world import EXIT
from bandit_gui.lessons.demonstration import Showing
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.facts import Fact, Facts, amount, owned, share
from bandit_gui.lessons.following import following, voice_of
from bandit_gui.lessons.nights import nights_facts
from bandit_gui.lessons.records import context_facts, strips_of
from bandit_gui.lessons.samples import Grudges, Market, Misled, Settling, SmallGame
from bandit_gui.lessons.scatter import Scatter
from bandit_gui.lessons.secretary import Cutoffs, FixedQueue, Interviews, Vacancy
from bandit_gui.sweeping.knobs import Range

_MOST_NIGHTS = 200  # each takes a click
_LEARNED = 0.8  # the share of the optimum from which a learner counts as knowing the way


def _wait(times: Array, start: int, has_happened: Array) -> Fact:
    """How long after `start` something first happens, if ever."""
    return amount(times[(times > start) & has_happened].astype(float).min(initial=np.inf) - start)


class Activity(Settings, frozen=True, kw_only=True):
    setup: Any  # the part that the student can tinker with

    def facts(self, ending: Any) -> Facts:
        """From the last report of its run, or from its finished game."""
        raise NotImplementedError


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
                recovery=_wait(ending.rounds, swap, on_best[place] >= 0.5),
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


def _sizes(setup: WorldSetup) -> Facts:
    """How many numbers Q and a full model have, and how many of the model's chances are above 0."""
    dynamics = dynamics_of(setup.world)[0]
    cells, truth = dynamics.reachable.nonzero()[0].tolist(), Model.true(dynamics)
    return {
        "cells": amount(len(cells)),
        "q_numbers": amount(len(cells) * len(MOVES)),
        "model_numbers": amount(len(cells) ** 2 * len(MOVES)),
        "used_numbers": amount(
            sum(len(truth.leads(cell, move)) for cell in cells for move in range(len(MOVES)))
        ),
    }


class Learn(Activity, frozen=True, kw_only=True, tag="learn"):
    setup: WorldSetup
    chart: str = "value"

    def facts(self, ending: gridworld.Snapshot) -> Facts:
        steps, change = ending.judgings, self.setup.world.change_after or 0
        facts = {"optimum": amount(ending.optimum.value), **_sizes(self.setup)}
        for row, values in zip(learners.standings(ending), ending.judged.mean[..., VALUE], strict=True):
            facts |= owned(
                row.name,
                value=amount(row.policy_value),
                early_value=amount(np.interp(0.1 * ending.round, steps, values), 2),
                half_value=amount(np.interp(0.5 * ending.round, steps, values), 2),
                explored=share(row.explored_share),
                steps=_wait(steps, change, values >= _LEARNED * ending.optimum.value),
            )
        return facts


class Watch(Activity, frozen=True, kw_only=True, tag="watch"):
    setup: WorldSetup

    def facts(self, ending: Frame) -> Facts:
        layout = self.setup.world.layout
        exits = np.array([cell for cell, tile in layout.tiles().items() if tile.ground == EXIT])
        facts = {"optimum": amount(ending.optimal_value)}
        for name, sight in zip(self.setup.learner_names(), ending.sights, strict=True):
            worth = sight.q.max(axis=0).reshape(layout.height, layout.width)
            top = divmod(int(worth.argmax()), layout.width)
            facts |= owned(
                name,
                value=amount(sight.policy_value),
                collected=amount(sight.total),
                start_q=amount(worth[layout.start], 2),
                top_q=amount(worth[top], 2),
                top_cell=Fact(worth.argmax().item(), cell_name(top)),
                top_distance=amount(np.abs(exits - top).sum(axis=1).min()),
            )
        return facts


class Steer(Activity, frozen=True, kw_only=True, tag="steer"):
    setup: WorldSetup  # the student picks the moves of its one learner
    trips: int  # until the explanation

    def facts(self, ending: Steering) -> Facts:
        assert ending.frame
        (sight,), dynamics = ending.frame.sights, dynamics_of(self.setup.world)[0]
        facts = {"start_q": amount(sight.q[:, dynamics.start].max()), "top_q": amount(sight.q.max())}
        if isinstance(sight.inside, Model):  # of the commonest move, and of its likeliest result
            move, cell = divmod(int(sight.tries.argmax()), dynamics.size)
            there, chance = next(iter(Model.true(dynamics).leads(cell, move).items()))
            facts |= {
                "move": Fact(move, MOVES[move]),
                "cell": Fact(cell, dynamics.name(cell)),
                "there": Fact(there, dynamics.name(there)),
                "tries": amount(sight.tries.max()),
                "believed": share(sight.inside.leads(cell, move).get(there, 0)),
                "true": share(chance),
            }
        return facts


class Iterate(Activity, frozen=True, kw_only=True, tag="plan"):
    setup: WorldSetup  # without learners

    def blank(self) -> Iteration:
        return Iteration.blank(dynamics_of(self.setup.world)[0])

    def ending(self) -> Iteration:
        """The first sweep that changes the worth of the start, or of no cell at all."""
        sweep = self.blank().next()
        while len(changed := sweep.changed()) and sweep.dynamics.start not in changed:
            sweep = sweep.next()
        return sweep

    def facts(self, ending: Iteration) -> Facts:
        return {"sweeps": amount(ending.count), "start_q": amount(ending.q[:, ending.dynamics.start].max())}


class Demonstrate(Activity, frozen=True, kw_only=True, tag="demonstrate"):
    setup: Market | Misled | Settling | Grudges | Scatter | Cutoffs

    def facts(self, ending: Showing) -> Facts:
        return ending.facts


class Play(Activity, frozen=True, kw_only=True, tag="play"):
    setup: SmallGame

    def deal(self, seed: int) -> Game:
        return deal_game(self.setup.experiment(), self.setup.rounds, seed)

    def facts(self, ending: Game) -> Facts:
        means = ending.deal.truth[0]
        best = int(means.argmax())
        return {
            "best_machine": Fact(best, letters(best)),
            "best_mean": amount(means[best]),
            "best_pulls": amount(len(ending.seen(best))),
            "regret": amount((means[best] - means[ending.you.choices]).sum()),
            "tried": amount(len(set(ending.you.choices.tolist()))),
            "seen": amount(ending.played),
            "unseen": amount(ending.deal.paid.size - ending.played),
        }


class PlayOnRecord(Activity, frozen=True, kw_only=True, tag="record"):
    setup: Experiment  # a short game with batches or named contexts, which the student plays

    def deal(self) -> Game:
        return deal_game(self.setup, self.setup.rounds, self.setup.seed)

    def facts(self, ending: Game) -> Facts:
        return context_facts(ending) if self.setup.contexts else strips_of(ending).facts()


class LookThenLeap(Activity, frozen=True, kw_only=True, tag="look_then_leap"):
    setup: FixedQueue

    def facts(self, ending: FixedQueue) -> Facts:
        return ending.facts()


class Hire(Activity, frozen=True, kw_only=True, tag="hire"):
    setup: Vacancy

    def deal(self, seed: int) -> Interviews:
        return self.setup.deal(seed)

    def facts(self, ending: Interviews) -> Facts:
        return ending.facts()


AnyActivity: TypeAlias = (
    Compare
    | Slide
    | Think
    | Nights
    | Learn
    | Watch
    | Steer
    | Iterate
    | Demonstrate
    | Play
    | PlayOnRecord
    | Hire
    | LookThenLeap
)
