"""Picks a row in each column of a (machines, runs) array, the way that is quickest for its memory order."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from bandit_gui.core.arrays import Array, accumulate_rows, layout


def highest(scores: Array, roll: Callable[[], Array]) -> Array:
    """Ties go by a uniform `roll` for each run, which is asked for only if there are any."""
    machines, runs = scores.shape
    if layout(machines, runs) == "F":
        choice = scores.argmax(axis=0)
        leaders = scores == scores[choice, np.arange(runs)]
        return choice if np.count_nonzero(leaders) == runs else any_marked(leaders, roll())
    # With few machines, argmax along the short axis is far slower than these passes along the long one.
    leaders = (scores == np.maximum.reduce(scores, axis=0)).view(np.uint8)
    choice = np.maximum.reduce(leaders * _machine_numbers(machines, runs), axis=0).astype(np.intp)
    if np.count_nonzero(leaders) > runs:
        (tied,) = (np.add.reduce(leaders, axis=0, dtype=np.uint8) > 1).nonzero()
        choice[tied] = any_marked(leaders.take(tied, axis=1).view(np.bool_), roll()[tied])
    return choice


def any_marked(marked: Array, roll: Array) -> Array:
    """One of each run's marked machines, all equally likely."""
    machines, runs = marked.shape
    (places,) = marked.ravel("F").nonzero()
    run_starts = np.arange(0, (runs + 1) * machines, machines)
    return one_of_each(places, run_starts, roll) - run_starts[:-1]


def one_of_each(places: Array, bounds: Array, roll: Array) -> Array:
    """Of the ascending `places`, one from each bound up to the next."""
    edges = places.searchsorted(bounds)
    first = edges[:-1]
    return places[first + (roll * (edges[1:] - first)).astype(np.intp)]


def by_weight(weights: Array, roll: Array) -> Array:
    ends = accumulate_rows(weights.copy()) if weights.flags.c_contiguous else weights.cumsum(axis=0)
    return np.add.reduce(ends <= roll * ends[-1], axis=0, dtype=np.uint16).astype(np.intp)


@lru_cache(maxsize=8)
def _machine_numbers(machines: int, runs: int) -> Array:
    """Written out for every run, since broadcasting a column takes twice as long."""
    return np.arange(machines, dtype=np.uint8)[:, None].repeat(runs, axis=1)
