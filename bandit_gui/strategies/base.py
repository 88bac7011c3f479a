"""What every strategy is: settings, a state with a start and an update, and a rule."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, cast

import numpy as np
from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Name, Settings, about
from bandit_gui.strategies.roles import Ground, Role
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import AnyMarked, Best, Either, Selector
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.turn import Payout, Turn

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    State = TypeVar("State", default=Any)
else:  # Python has defaults for these only from 3.13
    from typing import TypeVar

    State = TypeVar("State")


class Strategy(Settings, Generic[State], frozen=True, kw_only=True):
    """Plays a batch of runs at once. Most need only a `rule`, since the engine keeps `Seen` for them.

    One that remembers more has a state: an array, or a dataclass of arrays, whose last axis is the runs.
    """

    sees_truth: ClassVar[bool] = False

    name: Name = ""
    style: Annotated[int, Meta(ge=0, le=1000)] | None = None  # its colour and line, once pinned
    by_context: Annotated[
        bool,
        about(
            "Learn each context separately",
            "Keep a separate memory for each context. If not, it ignores the context.",
        ),
    ] = False

    def separates_contexts(self) -> bool:
        return self.by_context and "by_context" not in self.unused_fields()

    def cells_per_machine(self, situation: Situation) -> int:
        """Its memory for a machine, in multiples of a plain strategy's; for refusing what would not fit."""
        return 1

    def default_name(self, machines: int) -> str:
        return self.heading or type(self).__name__

    def formula(self) -> str:
        """The rule in one line, with this strategy's own numbers."""
        return ""

    def objection(self, situation: Situation) -> str | None:
        """Why it cannot play these machines, as the rest of a sentence that starts with its name."""
        return None

    def opens(self, situation: Situation) -> bool:
        """Whether untried machines come first. If so, the rule never meets an n of 0."""
        return True

    def start(self, situation: Situation) -> State:
        """Its state before the first round."""
        return cast(State, None)

    def pulled(self, state: State, seen: Seen, machine: Array) -> Any:
        """Each run has pulled `machine`, and is not paid yet. The result comes back as `Payout.receipt`."""
        return None

    def update(self, state: State, seen: Seen, payout: Payout) -> State:
        """Its state after a payout, which `seen` already counts. It may change `state` and return that."""
        return state

    def estimates(self, state: State, seen: Seen) -> Array:
        """What it takes each machine to pay, for plots: the plain averages, unless it keeps its own."""
        return seen.q

    def rule(self, state: State, seen: Seen, turn: Turn) -> Selector:
        """How it chooses. Changes nothing, and passes the steps of its working through `turn.note`."""
        raise NotImplementedError(f"{type(self).__name__} has no rule.")

    def decide(self, state: State, seen: Seen, turn: Turn) -> Selector:
        """The rule, after any opening pulls."""
        if not self.opens(seen.situation) or seen.all_tried:
            return self.rule(state, seen, turn)
        untried = seen.n == 0
        still_opening, why = untried.any(axis=0), "has not been tried yet, and untried ones come first"
        if seen.situation.feedback.is_late:
            why = "has had the fewest pulls of those whose first payout is not in yet"
            opening = Best(np.where(untried, -seen.pulls, -np.inf), why, Ground.UNTRIED)
        else:
            opening = (AnyMarked if still_opening.all() else Best)(untried, why, Ground.UNTRIED)
        if still_opening.all():
            return opening
        return Either(still_opening, opening, self.rule(state, seen.as_if_tried(), turn))


class Scoring(Strategy[State], frozen=True, kw_only=True):
    """A strategy that pulls the machine with the highest score."""

    def score(self, state: State, seen: Seen, turn: Turn) -> Array:
        """A score for each machine in each run."""
        raise NotImplementedError(f"{type(self).__name__} has no score.")

    def rule(self, state: State, seen: Seen, turn: Turn) -> Selector:
        return Best(turn.note("Score", self.score(state, seen, turn), Role.AMOUNT))
