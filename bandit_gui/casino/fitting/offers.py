"""Which machines were on offer in each game. A table says only which were chosen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bandit_gui.casino.fitting.history import Person
from bandit_gui.core.arrays import Array

# Someone who moves this often for each machine they use would hardly overlook another one.
_RESTLESS = 5


def with_offers(people: Sequence[Person], machines: int) -> list[Person]:
    """Machines that meet in a game belong to one casino, and so do those that these meet in other games."""
    casino = np.arange(machines)
    for used in {frozenset(game.choices.tolist()) for person in people for game in person.games}:
        joined = casino[list(used)]
        casino[np.isin(casino, joined)] = joined.min()
    return [replace(person, offered=_offers(person, casino)) for person in people]


def _offers(person: Person, casino: Array) -> list[Array]:
    places = [int(casino[game.choices[0]]) for game in person.games]
    used: defaultdict[int, set[int]] = defaultdict(set)
    moves: Counter[int] = Counter()
    for place, game in zip(places, person.games, strict=True):
        used[place].update(game.choices.tolist())
        moves[place] += int(np.count_nonzero(np.diff(game.choices)))

    def offer(place: int) -> Array:
        if moves[place] >= _RESTLESS * len(used[place]):
            return np.array(sorted(used[place]))
        together = np.flatnonzero(casino == place)
        return together if len(together) > 1 else np.arange(len(casino))  # nobody is offered just one

    offers = {place: offer(place) for place in used}
    return [offers[place] for place in places]
