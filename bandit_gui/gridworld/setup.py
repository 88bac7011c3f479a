"""A gridworld experiment: the world, the learners, and how long and how often they learn."""

from typing import Annotated, Literal

from msgspec import Meta

from bandit_gui.core.chart import styles_for
from bandit_gui.core.settings import Description, Seed, Settings, Title, about
from bandit_gui.core.words import distinct, number
from bandit_gui.gridworld.learners import AnyLearner
from bandit_gui.gridworld.optimum import way_out_problem
from bandit_gui.gridworld.world import MAX_STEPS, World

MAX_RUNS = 100_000
MAX_LEARNERS = 16
MAX_TABLE_ENTRIES = 50_000_000
_USUAL_TRIPS = 500
_LONGEST_WALK = 5  # times the steps of a run

Plot = Literal["value", "trip_reward", "trip_steps", "reward", "total", "explored"]


class WorldSetup(Settings, frozen=True, kw_only=True):
    title: Title = ""
    description: Description = ""
    rounds: Annotated[
        int, about("Steps", "How many steps each learner takes in a run.", ge=1, le=MAX_STEPS)
    ] = 5000
    runs: Annotated[
        int, about("Runs", "How often Compare repeats the learning, to average luck away.", ge=1, le=MAX_RUNS)
    ] = 100
    seed: Seed = 1
    trips: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about(
            "Trips to plot",
            "For the plots per trip. Runs with fewer trips walk on, for up to five times their steps.",
            unset="automatic",
        ),
    ] = None
    plot: Plot = "value"  # the one that is shown first
    world: World
    learners: Annotated[tuple[AnyLearner, ...], Meta(max_length=MAX_LEARNERS)]

    def learner_names(self) -> list[str]:
        return distinct(learner.name or learner.default_name() for learner in self.learners)

    def learner_styles(self) -> list[int]:
        return styles_for([learner.style for learner in self.learners])

    def most_trips(self) -> int:
        return self.trips or _USUAL_TRIPS

    def last_step_for_trips(self) -> int:
        """How far runs may walk on to finish their `trips`, though never into a map that they had not met."""
        last, change = self.rounds * (_LONGEST_WALK if self.trips else 1), self.world.change_after
        return min(last, change) if change and change >= self.rounds else last

    def walks_on(self) -> bool:
        return self.last_step_for_trips() > self.rounds

    def problem(self) -> str | None:
        """Why it cannot run, as far as can be told at once; endless reward shows only in solving it."""
        if problem := way_out_problem(self.world):
            return problem
        if not self.learners:
            return "There are no learners. Add at least one."
        layout = self.world.layout
        for name, learner in zip(self.learner_names(), self.learners, strict=True):
            if objection := learner.objection(self.world):
                return f"{name} {objection}"
        entries = 4 * layout.height * layout.width * sum(learner.tables() for learner in self.learners)
        if entries * self.runs > MAX_TABLE_ENTRIES:
            most = number(MAX_TABLE_ENTRIES // entries)
            return f"That needs too much memory. With this world and these learners, use at most {most} runs."
        return None
