"""What people did."""

from dataclasses import dataclass
from typing import NamedTuple

from bandit_gui.core.arrays import Array


class History(NamedTuple):
    """One game, in which nothing was known at the start."""

    choices: Array  # machines, from 0
    payouts: Array


@dataclass(frozen=True)
class Person:
    name: str
    games: list[History]
    offered: list[Array] | None = None  # each game's machines, in rising order; None if all were on offer
    own: Array | None = None  # over all games, the pulls that the person chose; None if all
