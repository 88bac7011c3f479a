"""The settings of each kind of learner."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Name, Settings, about
from bandit_gui.core.words import counted, number
from bandit_gui.gridworld.cells import MOVES, read_cells
from bandit_gui.gridworld.exploring import Bonus, EpsilonGreedy, Exploration, for_gridworld
from bandit_gui.gridworld.world import MAX_STEPS, Cost, RewardAmount, World
from bandit_gui.strategies.base import Scoring

MAX_SIMULATED_STEPS = 20_000

ExploresBy = Annotated[Exploration, about("Explores by", "The strategy that picks a move in each cell.")]
BonusInBackup = Annotated[
    bool,
    about(
        "Bonus in backup",
        "Value the next cell by its best score, not its best Q, so that untried moves attract from afar.",
    ),
]
Tries = Annotated[int, Meta(ge=1, le=MAX_STEPS)]


class Learner(Settings, frozen=True, kw_only=True):
    name: Name = ""
    style: Annotated[int, Meta(ge=0, le=1000)] | None = None  # its colour and line, once pinned

    def default_name(self) -> str:
        raise NotImplementedError

    def formula(self) -> str:
        """How it picks a move, in one line."""
        raise NotImplementedError

    def objection(self, world: World) -> str | None:
        """Why it cannot learn in this world, as the rest of a sentence that starts with its name."""
        return None

    def tables(self) -> int:
        """About how many (moves, cells) tables it keeps for a run."""
        return 2


class Explorer(Learner, frozen=True, kw_only=True):
    """A learner that keeps a Q for every move and picks moves by a strategy."""

    strategy: ExploresBy = EpsilonGreedy()
    start_value: Annotated[
        RewardAmount, about("Q starts at", "What it assumes an untried move is worth. Set high, it explores.")
    ] = 0.0

    @classmethod
    def checked(cls, field: str, value: Any) -> Any:
        return super().checked(field, for_gridworld(value) if field == "strategy" else value)

    def default_name(self) -> str:
        backup = " in the backup" * self.backs_up_bonus()
        return f"{self.heading}, {self.strategy.default_name(len(MOVES))}{backup}"

    def formula(self) -> str:
        return self.strategy.formula().replace("machine", "move")

    def backs_up_bonus(self) -> bool:
        return getattr(self, "bonus_in_backup", False) and isinstance(self.strategy, Scoring)

    def unused_fields(self) -> set[str]:
        return set() if isinstance(self.strategy, Scoring) else {"bonus_in_backup"}


class ModelFree(Explorer, frozen=True, kw_only=True):
    strategy: ExploresBy = EpsilonGreedy()
    alpha: Annotated[
        float,
        about("Learning rate, α", "How far Q moves toward each new sample: 1 is all the way.", gt=0, le=1),
    ] = 0.5
    alpha_falls_after: Annotated[
        Tries | None,
        about(
            "α falls after tries",
            "Once a move has been tried this often, its α falls as 1/n, so that luck averages out.",
            unset="never",
        ),
    ] = None


class QLearning(ModelFree, frozen=True, kw_only=True, tag="q_learning"):
    heading = "Q-learning"
    summary = "Keeps a worth, Q, for each move. After every step it corrects that move's Q a little."

    strategy: ExploresBy = EpsilonGreedy()
    bonus_in_backup: BonusInBackup = False


class Sarsa(ModelFree, frozen=True, kw_only=True, tag="sarsa"):
    heading = "SARSA"
    summary = (
        "Like Q-learning, but uses the Q of the move it really takes next, so it allows for its exploring."
    )


PlanningSteps = Annotated[
    int,
    about(
        "Planning steps",
        "How many remembered moves it replays after each real one. With 0 it is Q-learning.",
        ge=0,
        le=200,
    ),
]


class DynaQ(ModelFree, frozen=True, kw_only=True, tag="dyna_q"):
    heading = "Dyna-Q"
    summary = "Q-learning that remembers where each move last led, and replays such memories between steps."

    strategy: ExploresBy = EpsilonGreedy()
    planning_steps: PlanningSteps = 10

    def default_name(self) -> str:
        return f"{self.heading}, {counted(self.planning_steps, 'planning step')}"

    def tables(self) -> int:
        return 8


class DynaQPlus(DynaQ, frozen=True, kw_only=True, tag="dyna_q_plus"):
    heading = "Dyna-Q+"
    summary = "Dyna-Q that grows curious about moves it has not tried for long, and so notices a change."

    strategy: ExploresBy = EpsilonGreedy()
    planning_steps: PlanningSteps = 10
    kappa: Annotated[
        Cost,
        about(
            "Curiosity, κ", "In reward units: a move untried for τ steps is replayed with a bonus of κ·√τ."
        ),
    ] = 0.001

    def objection(self, world: World) -> str | None:
        if world.discount == 1 and not world.step_cost and self.kappa:
            return "needs a discount below 1 or a step cost, or its bonuses would add up for ever."
        return None


class ModelBased(Explorer, frozen=True, kw_only=True, tag="model_based"):
    heading = "Model-based"
    summary = "Counts where moves lead and what they pay, and plans its way on that model."

    strategy: ExploresBy = Bonus(k=1.0)
    bonus_in_backup: BonusInBackup = True
    sweeps: Annotated[
        int,
        about(
            "Sweeps per step", "Passes of value iteration over the whole model after each step.", ge=1, le=100
        ),
    ] = 3
    memory: Annotated[
        Tries | None,
        about("Memory, in tries", "Older tries of a move fade, so that it notices a change.", unset="all"),
    ] = None
    told_rewards: Annotated[
        str,
        about(
            "Told the reward of",
            "Cells such as G7, blocks such as A1:C3, or all.",
            unset="no cell",
            max_length=500,
        ),
    ] = ""
    told_moves: Annotated[
        str,
        about(
            "Told the moves from",
            "It is certain where moves out of these cells lead: such as G7, A1:C3, or all.",
            unset="no cell",
            max_length=500,
        ),
    ] = ""

    def __post_init__(self) -> None:
        for facts in (self.told_rewards, self.told_moves):
            read_cells(facts)

    def default_name(self) -> str:
        return super().default_name() + ", told facts" * bool(self.told_rewards or self.told_moves)

    def objection(self, world: World) -> str | None:
        try:
            read_cells(f"{self.told_rewards} {self.told_moves}", world.layout.height, world.layout.width)
        except InputError as error:
            return f"is told of a cell that does not exist: {error}"
        return None

    def tables(self) -> int:
        return 24


class Uct(Learner, frozen=True, kw_only=True, tag="uct"):
    heading = "UCT planner"
    summary = "Knows the rules, and before every step imagines many futures, choosing among them by UCB."

    simulations: Annotated[
        int, about("Simulations", "How many futures it imagines before each step.", ge=4, le=5000)
    ] = 40
    depth: Annotated[int, about("Steps ahead", "How far each future reaches.", ge=1, le=100)] = 8
    c: Annotated[
        Cost,
        about("Optimism, c", "In reward units: high spreads the simulations evenly, low follows the best."),
    ] = 1.0

    def __post_init__(self) -> None:
        if self.simulations * self.depth > MAX_SIMULATED_STEPS:
            raise InputError(f"Simulations × steps ahead must be at most {number(MAX_SIMULATED_STEPS)}.")

    def default_name(self) -> str:
        return f"UCT, {counted(self.simulations, 'simulation')}"

    def formula(self) -> str:
        return f"simulates by the highest q + c·√(ln t / n), c = {number(self.c)}"

    def tables(self) -> int:
        return 2 + 2 * self.depth


AnyLearner: TypeAlias = QLearning | Sarsa | DynaQ | DynaQPlus | ModelBased | Uct
LEARNER_GROUPS: dict[str, tuple[type[Learner], ...]] = {
    "Model-free: learns what moves are worth": (QLearning, Sarsa),
    "With a model: plans ahead": (DynaQ, DynaQPlus, ModelBased, Uct),
}
