"""What every strategy is: settings, a memory, and a rule that turns the memory into a selector."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Name, Settings
from bandit_gui.strategies.beliefs import Beliefs, Situation
from bandit_gui.strategies.selectors import Best, Either, Marked, Selector
from bandit_gui.strategies.turn import Turn


class Strategy(Settings, frozen=True, kw_only=True):
    """Subclass with a tag, write `formula` and `rule`, and list the class in the catalogue."""

    sees_truth: ClassVar[bool] = False
    uses_draws: ClassVar[bool] = False  # whether `rule` takes numbers from `turn.draws`

    name: Name = ""
    style: Annotated[int, Meta(ge=0, le=1000)] | None = None  # its colour and line, once pinned

    def default_name(self, machines: int) -> str:
        return self.heading

    def formula(self) -> str:
        """The rule in one line, with this strategy's own numbers."""
        raise NotImplementedError

    def objection(self, situation: Situation) -> str | None:
        """Why it cannot play these machines, as the rest of a sentence that starts with its name."""
        return None

    def start(self, situation: Situation) -> Beliefs:
        """Its memory before the first round."""
        return Beliefs(situation, track_spread=self.adapts())

    def adapts(self) -> bool:
        """Whether the rule reads `beliefs.spread` or `beliefs.pooled_average`."""
        return False

    def opens(self) -> bool:
        """Whether untried machines come first, ahead of the rule."""
        return True

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        """How it chooses. Changes nothing, and passes the steps of its working through `turn.note`."""
        raise NotImplementedError

    def decide(self, beliefs: Beliefs, turn: Turn) -> Selector:
        """The rule, after any opening pulls."""
        if not self.opens() or beliefs.all_tried:
            return self.rule(beliefs, turn)
        untried = beliefs.n == 0
        still_opening, why = untried.any(axis=0), "has not been tried yet, and untried ones come first"
        if still_opening.all():
            return Marked(untried, why)
        return Either(still_opening, Best(untried, why), self.rule(beliefs, turn))


class Scoring(Strategy, frozen=True, kw_only=True):
    """A strategy that pulls the machine with the highest score."""

    def score(self, beliefs: Beliefs, turn: Turn) -> Array:
        """Never NaN, even for an untried machine: divide by `beliefs.divisor`."""
        raise NotImplementedError

    def rule(self, beliefs: Beliefs, turn: Turn) -> Selector:
        return Best(turn.note("Score", self.score(beliefs, turn)))
