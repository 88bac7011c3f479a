"""Activities in a gridworld."""

import numpy as np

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
from bandit_gui.lessons.activities.base import Activity, steps_until
from bandit_gui.lessons.facts import Fact, Facts, amount, owned, share

_LEARNED = 0.8  # the share of the optimum from which a learner counts as knowing the way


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
                steps=steps_until(steps, change, values >= _LEARNED * ending.optimum.value),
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
