"""Short ways to set up worlds and learners, and a plain model of the rules to check them against."""

import numpy as np

from bandit_gui.core.progress import finish
from bandit_gui.core.settings import convert
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.gridworld.world import World


def layout(rows, **rewards):
    return {"rows": rows.split(), "rewards": [{"cell": cell, "amount": pay} for cell, pay in rewards.items()]}


def world(rows, rewards=None, **rules):
    return convert({"layout": layout(rows, **(rewards or {})), **rules}, World)


def learner(kind="q_learning", strategy=None, **settings):
    """A strategy is its tag, or a dict."""
    if strategy:
        settings["strategy"] = {"type": strategy} if isinstance(strategy, str) else strategy
    return {"type": kind, **settings}


def setup_of(place, *learners, **settings):
    return convert({"rounds": 100, "runs": 5, "world": place, "learners": learners} | settings, WorldSetup)


def plain_model(place):
    """Chances of (move, cell, next cell) and mean rewards of (move, cell), by loops that share no code."""
    tiles, width = place.layout.tiles(), place.layout.width
    chances, rewards = np.zeros((4, len(tiles), len(tiles))), np.zeros((4, len(tiles)))
    start = next(r * width + c for (r, c), tile in tiles.items() if tile.ground == "S")
    for cell, (row, column) in enumerate(tiles):
        neighbours = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
        for move in range(4):
            for turn, chance in ((0, 1 - place.slip), (1, place.slip / 2), (-1, place.slip / 2)):
                there = neighbours[(move + turn) % 4]
                ground, pay = tiles.get(there, ("#", 0))
                rewards[move, cell] += chance * (
                    -place.cliff_cost if ground == "C" else pay - place.step_cost
                )
                if ground != "E":
                    chances[move, cell, {"#": cell, "C": start}.get(ground, there[0] * width + there[1])] += (
                        chance
                    )
    return chances, rewards, start


def result_of(setup, cores=1):
    return finish(simulation(setup, cores=cores))
