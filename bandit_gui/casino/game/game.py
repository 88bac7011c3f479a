"""A game as it is played and saved. Nothing here changes: a pull makes a new `Game`."""

import secrets
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, field
from msgspec.structs import replace

from bandit_gui.casino.game.deal import Contestant, Deal, Place
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Settings

SETTLED_AFTER = 3  # pulls in a row

GameId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
MAX_STUDENTS_BEFORE = 999
# How many had started a scored game of the same challenge on that computer account, or in that browser.
StudentsBefore = Annotated[int, Meta(ge=0, le=MAX_STUDENTS_BEFORE)]


def places(scores: Array) -> list[int]:
    """1 for the highest. Equal scores share a place."""
    slack = 1e-13 * np.abs(scores).max(initial=0)  # the same payouts in another order can sum a hair apart
    return [1 + int((scores > score + slack).sum()) for score in scores]


class Pull(Settings, frozen=True, omit_defaults=True):
    machine: Place
    seconds: Annotated[float, Meta(ge=0, le=1e9)] | None = None  # the reaction time, where one was measured
    by: Annotated[str, Meta(max_length=1000)] = ""  # the strategy that pulled for the person, if any


def new_game_id() -> str:
    return secrets.token_hex(8)


def _now() -> datetime:
    return datetime.now(UTC)


class Game(Settings, frozen=True, kw_only=True, dict=True):
    id: GameId = field(default_factory=new_game_id)
    started: Annotated[datetime, Meta(tz=True)] = field(default_factory=_now)
    theme: Annotated[str, Meta(max_length=40)] = "casino"
    practice: bool = False
    # The key of the class challenge that it is a game of, if any.
    challenge: Annotated[str, Meta(pattern=r"\A([0-9A-Z]{4}-[0-9A-Z]{4}|[0-9a-f]{16})?\Z")] = ""
    sealed: bool = False  # whether its truth waits for the teacher's word
    students_before: StudentsBefore = 0
    level: Annotated[str, Meta(max_length=40)] = ""  # its name on the ladder, if it is a game of one
    # The coins that a payout of 1 is shown as, in a built-in game. With 0, amounts are shown as they are.
    coins: Annotated[int, Meta(ge=0, le=1000)] = 0
    pulls: tuple[Pull, ...] = ()
    deal: Deal

    def __post_init__(self) -> None:
        if len(self.pulls) > self.deal.rounds:
            raise InputError("It has more pulls than rounds.")
        if any(pull.machine >= self.deal.machines for pull in self.pulls):
            raise InputError("It has a pull of a machine that is not there.")
        if not 1971 <= self.started.year <= 2999:
            raise InputError("Its date is not one on which it could have been played.")

    @property
    def played(self) -> int:
        return len(self.pulls)

    @property
    def finished(self) -> bool:
        return self.played == self.deal.rounds

    @property
    def shows_truth(self) -> bool:
        """Until then, nothing on screen or in an export may rest on the true means."""
        return self.finished and not self.sealed

    @property
    def known(self) -> int:
        """How many rounds' payouts the person knows. Nothing on screen may rest on a later one."""
        return int(self.deal.known[self.played])

    @property
    def current(self) -> int:
        """The round to be played, from 0; at the end, the last."""
        return min(self.played, self.deal.rounds - 1)

    @cached_property
    def you(self) -> Contestant:
        return Contestant.of(self.deal, "You", YOU, np.array([p.machine for p in self.pulls], dtype=np.intp))

    def seen(self, machine: int) -> Array:
        """What the person knows that machine to have paid them, oldest first."""
        return self.you.paid[: self.known][self.you.choices[: self.known] == machine]

    def seen_here(self, machine: int) -> Array:
        """`seen`, in rounds like the current one."""
        return self.you.paid[: self.known][self._pulls_here(machine)[: self.known]]

    def awaited_here(self, machine: int) -> Array:
        """For each such payout that is on its way, the round after which it comes."""
        return self.deal.due[self.known : self.played][self._pulls_here(machine)[self.known :]]

    def _pulls_here(self, machine: int) -> Array:
        groups = self.deal.groups.which
        marks: Array = (self.you.choices == machine) & (groups[: self.played] == groups[self.current])
        return marks

    def contestants(self) -> list[Contestant]:
        """The person first. The Oracle joins at the end, as its score would give the best mean away."""
        return [self.you, *(rival for rival in self.deal.rivals if self.shows_truth or not rival.sees_truth)]

    def ranking(self) -> list[tuple[int | None, Contestant]]:
        """By the winnings known. Equal scores share a place, and the Oracle, which cheats, has none."""
        players = sorted(self.contestants(), key=lambda player: -player.totals[self.known])
        scores = np.array([player.totals[self.known] for player in players if not player.sees_truth])
        ranks = iter(places(scores))
        return [(None if player.sees_truth else next(ranks), player) for player in players]

    def standing(self) -> tuple[int, int]:
        """The person's place, and out of how many."""
        ranks = {player.name: place for place, player in self.ranking() if place}
        return ranks[self.you.name], len(ranks)

    @property
    def has_settled(self) -> bool:
        """Whether the last few pulls were all of one machine, in each context if there are any."""
        return all(len(last) == SETTLED_AFTER and len(set(last)) == 1 for last in self._latest_choices())

    def _latest_choices(self) -> list[list[int]]:
        groups = self.deal.groups
        here = (groups.which[: self.played] == group for group in range(len(groups.names)))
        return [self.you.choices[rounds][-SETTLED_AFTER:].tolist() for rounds in here]

    def stay(self, seconds: float | None = None) -> Self:
        """Once it has settled: in every round left, the last choice that was made in the same context."""
        latest = self._latest_choices()
        first, *rest = (latest[group][-1] for group in self.deal.groups.which[self.played :].tolist())
        return self._with([Pull(first, seconds), *map(Pull, rest)])

    def pull(self, machine: int, seconds: float | None = None, times: int = 1) -> Self:
        """Rounds past the end are dropped. Only the first of several pulls has a reaction time."""
        return self._with([Pull(machine, seconds)] + [Pull(machine)] * (times - 1))

    def pulled_by(self, strategy: str, machines: list[int]) -> Self:
        return self._with([Pull(machine, by=strategy[:1000]) for machine in machines]).as_practice()

    def undo(self) -> Self:
        return replace(self, pulls=self.pulls[:-1], practice=True) if self.pulls else self

    def as_practice(self) -> Self:
        return self if self.practice else replace(self, practice=True)

    def again(self) -> "Game":
        """From the start with the same luck: practice, once any of that luck has been seen."""
        practice = self.practice or bool(self.pulls)
        return replace(self, id=new_game_id(), started=_now(), practice=practice, pulls=())

    def _with(self, pulls: list[Pull]) -> Self:
        return replace(self, pulls=(*self.pulls, *pulls)[: self.deal.rounds])
