"""A game's machines, luck and opponents, as they are settled before the first pull and saved."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from bandit_gui.casino.contexts import Scenes
from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.casino.game.groups import Groups, groups_of
from bandit_gui.casino.game.payouts import casino_of, machine_entries
from bandit_gui.casino.machines import Drawn, InOrder
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings
from bandit_gui.core.words import distinct, number
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.situation import Feedback, Payouts
from bandit_gui.strategies.turn import Context

MAX_GAME_MACHINES = 100
MAX_GAME_ROUNDS = 10_000
Place = Annotated[int, Meta(ge=0, lt=MAX_GAME_MACHINES)]  # on the floor, where 0 is called A
Rows = tuple[tuple[Annotated[float, Meta(ge=-1e30, le=1e30)], ...], ...]


def game_problem(setup: Experiment) -> str | None:
    """Why these machines cannot be played by hand for this many rounds."""
    if (count := setup.machine_count()) > MAX_GAME_MACHINES:
        return f"A game has room for {MAX_GAME_MACHINES} machines, and this setup has {number(count)}."
    if not 1 <= setup.rounds <= MAX_GAME_ROUNDS:
        return f"A game has from 1 to {number(MAX_GAME_ROUNDS)} rounds."
    return setup.casino_problem()


class Opponent(Settings, frozen=True, kw_only=True):
    strategy: Annotated[int, Meta(ge=0, lt=MAX_STRATEGIES)]  # its place in the setup
    choices: tuple[Place, ...]  # for every round


class Deal(Settings, frozen=True, kw_only=True, dict=True):
    """All that is settled before the first pull. The opponents' moves are too, as they never see yours."""

    setup: Experiment  # with the game's own length and seed
    order: tuple[Place, ...]  # the setup's machine at each place
    means: Rows  # for each round, or one row if they never change
    payouts: Rows  # what each place pays in each round, before the stake
    opponents: tuple[Opponent, ...]

    def __post_init__(self) -> None:
        if problem := game_problem(self.setup):
            raise InputError(problem)
        rounds, count = self.setup.rounds, self.setup.machine_count()
        if sorted(self.order) != list(range(count)):
            raise InputError("Its order does not list each machine once.")
        whole_rows = all(len(row) == count for row in (*self.payouts, *self.means))
        if not whole_rows or len(self.payouts) != rounds or len(self.means) not in (1, rounds):
            raise InputError("Its table lacks a payout or a mean for some round and machine.")
        if any(len(each.choices) != rounds or max(each.choices) >= count for each in self.opponents):
            raise InputError("An opponent does not pull one of its machines in every round.")
        seats = [each.strategy for each in self.opponents]
        if len(set(seats)) < len(seats) or max(seats, default=-1) >= len(self.setup.strategies):
            raise InputError("Its opponents are not the strategies of its setup.")
        if not self._suits_machines():
            raise InputError("It holds payouts or means that its machines cannot have.")

    def _suits_machines(self) -> bool:
        entries, kind, paid = machine_entries(self.setup), self.setup.situation().payouts, self.paid
        for index, mean in zip(self.order, self.means[0], strict=True):
            entry = entries[index]
            limits = entry.typical().drift_range if isinstance(entry, Drawn) else None
            if limits and not limits[0] <= mean <= limits[1]:
                return False
        if kind is Payouts.WIN_OR_LOSE:
            return bool(np.isin(paid, (0, 1)).all())
        return kind is Payouts.ANY or (paid.min() >= 0 and (paid.max() <= 1 or not kind.within_0_and_1))

    @property
    def rounds(self) -> int:
        return len(self.payouts)

    @property
    def machines(self) -> int:
        return len(self.order)

    @cached_property
    def paid(self) -> Array:
        """`payouts` as a (rounds, machines) array."""
        return np.array(self.payouts, dtype=np.float64)

    @cached_property
    def truth(self) -> Array:
        """`means` as a (rounds, machines) array."""
        return np.broadcast_to(np.array(self.means, dtype=np.float64), self.paid.shape)

    @cached_property
    def scenes(self) -> Scenes | None:
        """The contexts of all rounds, as of one run. They follow from the seed, on every system alike."""
        contexts = self.setup.contexts
        return contexts.scenes(self.setup.seed, range(1), range(self.rounds)) if contexts else None

    def context(self, played: int) -> Context | None:
        """Of the round after so many pulls."""
        return self.scenes and Context(self.scenes.which[played], self.scenes.features[played])

    @cached_property
    def groups(self) -> Groups:
        """Without contexts, all rounds are in one."""
        if self.setup.contexts and self.scenes:
            return groups_of(self.setup.contexts, self.scenes)
        return Groups(np.zeros(self.rounds, np.intp), [""])

    def context_name(self, played: int) -> str:
        """Of the round after so many pulls. Empty without contexts."""
        if not (self.groups.is_rough and self.setup.contexts and self.scenes):
            return self.groups.names[int(self.groups.which[played])]
        return (
            f"Visitor {self.scenes.which[played, 0] + 1}" if self.setup.contexts.count() else "A new visitor"
        )

    @property
    def feedback(self) -> Feedback:
        return self.setup.feedback or Feedback()

    @cached_property
    def known(self) -> Array:
        """How many payouts a player knows after 0, 1, 2, ... pulls. The end of the game reveals them all."""
        return np.array([*map(self.feedback.known, range(self.rounds)), self.rounds])

    @cached_property
    def due(self) -> Array:
        """For each pull, the round after which its payout is known."""
        return self.known.searchsorted(np.arange(1, self.rounds + 1))

    @cached_property
    def rivals(self) -> list["Contestant"]:
        """The opponents, with their whole games."""
        names = distinct(["You", *self.setup.strategy_names()])[1:]
        styles = self.setup.strategy_styles()
        return [
            Contestant.of(self, names[each.strategy], styles[each.strategy], np.array(each.choices))
            for each in self.opponents
        ]

    @cached_property
    def seated(self) -> dict[str, Strategy]:
        """The opponents' strategies, by name."""
        pairs = zip(self.rivals, self.opponents, strict=True)
        return {rival.name: self.setup.strategies[opponent.strategy] for rival, opponent in pairs}

    @cached_property
    def as_json(self) -> bytes:
        return json.encode(self)

    def casino(self) -> Experiment:
        """The machines as they stand on the floor in round 1."""
        return casino_of(self.setup, self.order, self.truth[0])

    def in_order(self, order: Sequence[int]) -> Self:
        """The same machines, luck and opponents, with that machine of the setup at each place."""
        old_places, new_places = list(map(self.order.index, order)), [order.index(m) for m in self.order]
        means, payouts = (
            tuple(tuple(row[place] for place in old_places) for row in rows)
            for rows in (self.means, self.payouts)
        )
        opponents = tuple(replace(o, choices=tuple(new_places[c] for c in o.choices)) for o in self.opponents)
        return replace(self, order=tuple(order), means=means, payouts=payouts, opponents=opponents)

    def paid_for(self, choices: Array) -> Array:
        """What these pulls pay. A typed list goes by its own pulls, and every other machine by the round."""
        rows = np.arange(len(choices))
        for place in self.listing:
            (pulls,) = (choices == place).nonzero()
            rows[pulls] = range(len(pulls))
        return self.paid[rows, choices]

    @cached_property
    def listing(self) -> set[int]:
        """The places of the machines that pay a typed list."""
        entries = machine_entries(self.setup)
        return {place for place, index in enumerate(self.order) if isinstance(entries[index], InOrder)}

    def regret(self, choices: Array) -> float:
        """What these pulls cost, by the true means, against always pulling the best machine."""
        truth = self.truth[: len(choices)]
        return float((truth.max(axis=1) - truth[np.arange(len(choices)), choices]).sum())


class Contestant(Struct, frozen=True):
    """One player's pulls. Scores always come from the choices and the table, and are never stored."""

    name: str
    style: int | None
    choices: Array
    paid: Array  # by each pull, before the stake
    totals: Array  # after 0, 1, 2, ... pulls, before the stake

    @classmethod
    def of(cls, deal: Deal, name: str, style: int | None, choices: Array) -> Self:
        paid = deal.paid_for(choices)
        return cls(name, style, choices, paid, np.concatenate([[0.0], paid.cumsum()]))

    @property
    def sees_truth(self) -> bool:
        return self.style is None
