"""What a sweep needs to know of the setup that it varies."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import inspect
from msgspec.structs import replace

from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Reports
from bandit_gui.core.settings import Field
from bandit_gui.core.statistics import Estimate
from bandit_gui.strategies.base import Strategy
from bandit_gui.sweeping.knobs import MAIN, Knob, PlayerKnob, Range, SetupKnob


class Setup(Protocol):
    @property
    def runs(self) -> int: ...

    def problem(self) -> str | None: ...


S = TypeVar("S", bound=Setup)


@dataclass(frozen=True)
class Measure:
    title: str
    caption: str
    lower_is_better: bool = False
    percent: bool = False


@dataclass(frozen=True)
class TrialOutcome:
    """One trial's final figures by measure, for each of its players."""

    measures: dict[str, Estimate]
    by_run: dict[str, Array]  # (players, runs), for the measures that are kept run by run


@dataclass(frozen=True)
class Words:
    """Those that name the players."""

    player: str
    players: str
    none_ticked: str


@dataclass(frozen=True)
class Subject(ABC, Generic[S]):
    """A setup and its players, which are strategies or learners."""

    words: ClassVar[Words]
    setup: S

    @property
    @abstractmethod
    def players(self) -> Sequence[Any]:
        """Settings that have a `name` and a `style`."""

    @abstractmethod
    def with_players(self, players: Iterable[Any]) -> Self: ...

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def styles(self) -> Sequence[int | None]: ...

    @abstractmethod
    def kind_name(self, variants: Sequence[Any]) -> str:
        """What to call one player at all the values of a setting."""

    @abstractmethod
    def knobs(self) -> dict[str, Knob]:
        """By key, the likeliest first."""

    @abstractmethod
    def likely_range(self, knob: Knob) -> Range:
        """Likely to hold the best value, or else around the present one."""

    @abstractmethod
    def payouts(self) -> object:
        """The part of the setup to whose size ranges are fitted."""

    @abstractmethod
    def measures(self) -> dict[str, Measure]:
        """By the name that the command line uses, the usual one first."""

    @abstractmethod
    def work(self) -> int:
        """In any unit, for sharing the progress out among trials."""

    @abstractmethod
    def play(self) -> Reports[TrialOutcome]: ...

    def stage_problem(self) -> str | None:
        """Why nothing can run, whoever plays."""
        return None

    def value_in_words(self, player: Any, text: str) -> str:
        """For a sentence: this player's value of the swept setting, which is written `text`."""
        return text

    def users_strategies(self) -> list[Strategy]:
        """The players that are the user's own code."""
        return []

    def last_scored(self) -> int | None:
        """How many rounds count at the end of a run, unless all do."""
        return None

    def fields(self, knob: Knob) -> list[Field]:
        """Each field that the knob sets."""
        if isinstance(knob, SetupKnob):
            return [knob.field]
        return [field for field in map(knob.field_of, self.players) if field]

    def places_with(self, knob: Knob) -> list[int]:
        """The players that a knob affects."""
        players = enumerate(self.players)
        return [place for place, each in players if isinstance(knob, SetupKnob) or knob.field_of(each)]

    def usual_places(self, knob: Knob) -> list[int]:
        """Those, and the user's own strategies, which are there to be compared with them."""
        own = (place for place, each in enumerate(self.players) if each in self.users_strategies())
        return sorted({*self.places_with(knob), *own})

    def values(self, knob: Knob, span: Range) -> list[float]:
        return span.values(all(isinstance(field.kind, inspect.IntType) for field in self.fields(knob)))

    def suggested_range(self, knob: Knob) -> Range:
        """The likely range, cut to the part that can run."""
        span = self.likely_range(knob)
        if knob.key == MAIN:
            return span
        values = self.values(knob, span)
        start = next((value for value in values if self._can_run(knob, value)), None)
        stop = next((value for value in reversed(values) if self._can_run(knob, value)), None)
        return span if start == stop else replace(span, start=start, stop=stop)

    def _can_run(self, knob: Knob, value: float) -> bool:
        try:
            if not isinstance(knob, PlayerKnob):
                return knob.set_in(self.setup, value).problem() is None
            varied = (knob.set_in(self.players[place], value) for place in self.places_with(knob))
            return self.with_players(varied).setup.problem() is None
        except InputError:
            return False
