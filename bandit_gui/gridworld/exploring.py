"""The casino's strategies, with a cell's four moves as their machines.

Each class here inherits its rule, and only rewords the settings or takes away those that mean nothing here.
"""

import re
from typing import Annotated, TypeAlias, get_args

from msgspec.structs import asdict

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import about
from bandit_gui.core.words import listed
from bandit_gui.gridworld.world import MAX_STEPS, Cost
from bandit_gui.strategies import averages, formula, optimism, simple
from bandit_gui.strategies.arithmetic import FUNCTIONS
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.symbols import TYPED

VARIABLES = {
    "q": "a move's value Q in this cell",
    "n": "its tries there",
    "t": "the visits to this cell",
    "N": "the number of moves, 4",
    "T": "the steps in all",
}
_CASINO_ONLY = {"name", "style", "start_value", "step_size", "by_context"}  # a learner has its own

DecaySteps = Annotated[
    int,
    about(
        "Pace, in steps",
        "A straight line reaches 0 at this step, 1/t starts to fall at it, and halving takes this long.",
        ge=1,
        le=MAX_STEPS,
    ),
]


class _InGridworld:
    __slots__ = ()

    def __post_init__(self) -> None:
        given = {name: getattr(self, name, None) for name in _CASINO_ONLY}
        if stray := sorted(
            name for name, value in given.items() if value not in (None, "") and value is not False
        ):
            raise InputError(f'"{stray[0]}" belongs to the learner here, not to its strategy.')

    def unused_fields(self) -> set[str]:
        return _CASINO_ONLY | super().unused_fields()  # type: ignore[misc]


class _ByEstimates(_InGridworld):
    __slots__ = ()

    def opens(self, situation: Situation) -> bool:
        """Q has a starting value, so an untried move is judged by that like any other."""
        return False


class Greedy(_ByEstimates, averages.Greedy, frozen=True, kw_only=True, tag="greedy"):
    summary = "Always takes the move with the highest Q."


class Random(_InGridworld, simple.Random, frozen=True, kw_only=True, tag="random"):
    summary = "Takes any move at random, whatever it has learned."


class EpsilonGreedy(_ByEstimates, averages.EpsilonGreedy, frozen=True, kw_only=True, tag="epsilon_greedy"):
    summary = "Usually takes the move with the highest Q, but with a small chance ε (epsilon) any move."

    decay_rounds: DecaySteps = 1000


class Weighted(_ByEstimates, averages.WeightedExploration, frozen=True, kw_only=True, tag="weighted"):
    summary = "Like ε-greedy, but when it explores it favours moves in proportion to their Q."

    decay_rounds: DecaySteps = 1000


class Boltzmann(_ByEstimates, averages.Boltzmann, frozen=True, kw_only=True, tag="boltzmann"):
    summary = "Picks at random but favours a higher Q; the lower the temperature, the more strongly."

    temperature: Annotated[
        Cost, about("Temperature, τ", "In reward units: hot explores evenly, 0 is greedy.")
    ] = 1.0
    decay_rounds: DecaySteps = 1000


class Bonus(_InGridworld, optimism.ExplorationBonus, frozen=True, kw_only=True, tag="bonus"):
    summary = "Adds a bonus to each Q that shrinks with every try, and takes the highest sum."

    k: Annotated[Cost, about("Bonus, k", "In reward units: the bonus of a move tried once.")] = 5.0


class UCB(_InGridworld, optimism.UCB, frozen=True, kw_only=True, tag="ucb"):
    summary = "Takes the move that could plausibly be best: the highest upper confidence bound."

    c: Annotated[Cost, about("Optimism, c", "In reward units; 1.4142 is the textbook UCB1.")] = 1.4142


class Formula(_InGridworld, formula.Formula, frozen=True, kw_only=True, tag="formula"):
    summary = "Works out a score that you type for every move, and takes the highest."

    expression: Annotated[
        str,
        about("Score", "Arithmetic on q, n, t, N and T. A score that is no number comes last.", wide=True),
    ] = "q + 2/sqrt(n)"
    try_each_first: Annotated[
        bool, about("Try each first", "Try every move out of a cell once before using the score there.")
    ] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if foreign := sorted(self.arithmetic().variables - set(VARIABLES)):
            raise InputError(
                f'"{foreign[0]}" has no meaning in a gridworld. Use {listed(list(VARIABLES), 5)}.'
            )


Exploration: TypeAlias = EpsilonGreedy | Boltzmann | Bonus | UCB | Formula | Weighted | Greedy | Random


def for_gridworld(given: object) -> object:
    """A casino's strategy as its counterpart here, with the settings that were changed. Else as it is."""
    if not isinstance(given, Strategy) or isinstance(given, _InGridworld):
        return given
    kinds = {kind.__bases__[-1]: kind for kind in get_args(Exploration)}
    if type(given) not in kinds:
        able = listed([kind.__name__ for kind in kinds], len(kinds))
        raise InputError(f"{type(given).__name__} cannot explore a gridworld. These can: {able}.")
    usual = asdict(type(given)())
    return kinds[type(given)](
        **{name: value for name, value in asdict(given).items() if value != usual[name]}
    )


def symbols_in(rule: str) -> str:
    """What the letters in a strategy's formula mean here; for a typed one, all that it could use."""
    is_typed, words = rule.startswith(TYPED), set(re.findall(r"\w+", rule))
    meanings = VARIABLES | ({"t": "the step"} if "ε" in words or "τ" in words else {})
    lines = [f"{symbol}: {meaning}" for symbol, meaning in meanings.items() if is_typed or symbol in words]
    return "\n".join(lines + [f"Functions: {', '.join(FUNCTIONS)}"] * is_typed)
