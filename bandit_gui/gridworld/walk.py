"""A person walking a fogged world, against learners who get the same steps and the same slips."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import generator
from bandit_gui.core.words import counted, listed, number
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.dynamics import dynamics_of, slip_luck
from bandit_gui.gridworld.optimum import way_out_problem
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.watch import deed
from bandit_gui.gridworld.world import CLIFF, EXIT, START, WALL, Layout, Tile, World


class Walk:
    def __init__(self, setup: WorldSetup, steps: int) -> None:
        if problem := replace(setup, runs=1).problem():
            raise InputError(problem)
        self.setup, self.length = setup, steps
        self._phases = dynamics_of(setup.world)
        self.dynamics = self._phases[0]
        self.cell = self.entered = self.dynamics.start
        self.totals = [0.0]  # after each step, from step 0
        self.deed = ""
        # What was there when last met, so that a change to the world stays hidden until it is run into.
        self.known = {self.dynamics.layout.start: Tile(START)}
        self._veers = self.dynamics.veers(slip_luck(setup.seed, range(1)).block(range(steps)).uniform[:, 0])

    @property
    def steps(self) -> int:
        return len(self.totals) - 1

    @property
    def finished(self) -> bool:
        return self.steps == self.length

    def move(self, move: int) -> None:
        if self.finished:
            return
        dynamics = self.dynamics = self._phases[self.setup.world.phase(self.steps + 1)]
        cell = self.cell if dynamics.reachable[self.cell] else dynamics.start
        outcome = int(dynamics.outcomes(np.array(cell), np.array(move), self._veers[self.steps]))
        self.cell, self.entered = int(dynamics.target.flat[outcome]), int(dynamics.entered.flat[outcome])
        self.totals.append(self.totals[-1] + float(dynamics.reward.flat[outcome]))
        self.deed = deed(dynamics, move, outcome)
        tiles = dynamics.layout.tiles()
        for met in (int(dynamics.faced.flat[outcome]), self.cell):
            place = divmod(met, dynamics.layout.width)
            self.known[place] = tiles[place]

    @cached_property
    def best_possible(self) -> float:
        """The most that any moves collect, from the last step backward. Foreseen, a slip costs nothing."""
        ahead = np.zeros(self.dynamics.size)
        for step in range(self.length, 0, -1):
            dynamics = self._phases[self.setup.world.phase(step)]
            worth = (dynamics.reward + ahead[dynamics.target]).max(axis=0)
            ahead = np.where(dynamics.reachable, worth, worth[dynamics.start])
        return float(ahead[self._phases[0].start])

    def verdict(self, rivals: Array) -> str:
        """`rivals` holds each learner's total after the last step."""
        mine, names = self.totals[-1], self.setup.learner_names()
        level = np.isclose(rivals, mine)
        ahead = [f"“{name}”" for name, leads in zip(names, (rivals > mine) & ~level, strict=True) if leads]
        opening = f"You collected {number(mine)} in {counted(self.length, 'step')}"
        place = "and share first place" if level.any() else "more than every learner"
        if ahead:
            place = f"less than {listed(ahead, 3)}"
        if np.isclose(mine, self.best_possible):
            return f"{opening}, {place}. Nobody could have collected more."
        knowing = "the map" + " and every slip" * bool(self.dynamics.slip)
        return f"{opening}, {place}. Knowing {knowing}, the best possible was {number(self.best_possible)}."


def rival_totals(setup: WorldSetup, steps: int) -> Iterator[Array]:
    """The learners' totals from step 0 on, as (learners, steps so far + 1), growing step by step."""
    agents = [agent_for(learner, setup) for learner in setup.learners]
    totals = np.zeros((len(agents), steps + 1))
    for step in range(1, steps + 1):
        for place, agent in enumerate(agents):
            agent.walk(1)
            totals[place, step] = agent.total[0]
        yield totals[:, : step + 1]


def surprise(setup: WorldSetup, seed: int) -> WorldSetup:
    """The same learners in a random world of at least 7×7, where exits further off tend to pay more."""
    draws, layout = generator(seed, "surprise"), setup.world.layout
    height, width = max(layout.height, 7), max(layout.width, 7)
    while True:
        start, *cells = (divmod(cell, width) for cell in draws.permutation(height * width).tolist())
        exits = sorted(cells[:3], key=lambda cell: abs(cell[0] - start[0]) + abs(cell[1] - start[1]))
        pays = int(draws.integers(1, 3)), int(draws.integers(2, 8)), int(draws.integers(4, 21))
        tiles = {
            cell: Tile(CLIFF if place % 5 == 0 else WALL)
            for place, cell in enumerate(cells[3 : len(cells) // 4])
        }
        tiles |= {cell: Tile(EXIT, pay) for cell, pay in zip(exits, pays, strict=True)} | {start: Tile(START)}
        world = World(layout=Layout.of(tiles, height, width), cliff_cost=3.0)
        if not way_out_problem(world):
            return replace(setup, world=world, seed=seed)
