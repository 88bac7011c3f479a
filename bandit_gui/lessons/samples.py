"""Demonstrations of what a few payouts do and do not tell, on a row of bell-curve machines."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Uniform
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Mark, Series
from bandit_gui.core.luck import Stream
from bandit_gui.core.settings import Settings, about
from bandit_gui.core.words import letters
from bandit_gui.engine.mind import mind_for
from bandit_gui.lessons.demonstration import Demonstration
from bandit_gui.lessons.facts import Facts, amount, share
from bandit_gui.strategies.averages import Greedy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn

BEST_MEAN = 7.0
_DINERS_SHOWN = 5

Choices = Annotated[int, about("Choices", "How many machines or restaurants there are.", ge=2, le=6)]
Gap = Annotated[
    float, about("Gap between means", "How much worse each is than the one before.", ge=0.01, le=10)
]
Spread = Annotated[
    float, about("Spread of payouts", "How far a payout typically lands from its mean.", ge=0, le=20)
]


def _means(choices: int, gap: float) -> Array:
    return BEST_MEAN - gap * np.arange(choices)


class SmallGame(Settings, frozen=True, kw_only=True):
    """Short enough for all its payouts to fit on the screen."""

    choices: Choices = 3
    gap: Gap = 1.5
    spread: Spread = 2.0
    rounds: Annotated[int, about("Rounds", "How many pulls you get.", ge=2, le=30)] = 20

    def experiment(self) -> Experiment:
        """A slot machine never pays less than nothing, so the means rise if a wide spread needs the room."""
        means, reach = _means(self.choices, self.gap), 3**0.5 * self.spread
        lows = np.maximum(means - reach, means - means.min()).tolist()
        machines = (Uniform(low=low, high=low + 2 * reach) for low in lows)
        return Experiment(machines=tuple(machines), strategies=())


class Sampling(Demonstration, frozen=True, kw_only=True):
    unit = "meal"

    choices: Choices = 2
    gap: Gap = 1.0
    spread: Spread = 2.0
    rounds: Annotated[int, about("Rounds", "How many pulls or meals a run lasts.", ge=10, le=2000)] = 100

    def length(self) -> int:
        return self.rounds

    def means(self) -> Array:
        """The best first."""
        return _means(self.choices, self.gap)

    def _payouts(self) -> Iterator[Array]:
        """Each round's (choices, runs) payouts, seen or not."""
        luck = Stream(self.seed, "samples", range(self.runs))
        means = self.means()[:, None]
        for first in range(0, self.rounds * len(means), len(means)):
            yield means + self.spread * luck.block(range(first, first + len(means))).normal

    def _averages(self) -> Iterator[Array]:
        """After each round, for someone who sees every payout."""
        total = np.zeros((len(self.means()), self.runs))
        for count, paid in enumerate(self._payouts(), 1):
            total += paid
            yield total / count

    def _greedy(self) -> Iterator[Seen]:
        """After each round, for someone who sees only the payout of the favourite."""
        runs = np.arange(self.runs)
        greedy = mind_for(Greedy(), Situation(self.choices, self.rounds, Payouts.ANY, self.runs))
        for count, paid in enumerate(self._payouts(), 1):
            turn = Turn.alone(self.seed, count, self.runs)
            choice = greedy.decide(turn).pick(turn)
            greedy.observe(choice, paid[choice, runs])
            yield greedy.seen()

    def _plot(
        self, title: str, x_label: str, caption: str, curves: Array, names: dict[str, int | None]
    ) -> Chart:
        x = np.arange(1, curves.shape[1] + 1)
        series = tuple(Series(name, style, x, curves[at]) for at, (name, style) in enumerate(names.items()))
        return Chart(title, x_label, title, series, caption, (1, self.rounds))


class Market(Sampling, frozen=True, kw_only=True, tag="market"):
    unit = "round"

    def points(self) -> Iterator[list[float]]:
        for averages, seen in zip(self._averages(), self._greedy(), strict=True):
            estimates = np.where(seen.n > 0, seen.q, -np.inf)
            yield [(table.argmax(axis=0) == 0).mean() for table in (averages, estimates)]

    def chart(self, curves: Array) -> Chart:
        caption = "The share of runs in which the player's favourite is truly the best. Higher is better."
        chart = self._plot("Has the right favourite", "Round", caption, curves, {"Investor": 0, "Gambler": 1})
        return replace(chart, percent=True, y_range=(0, 1))

    def facts(self, curves: Array) -> Facts:
        investor, gambler = curves
        return {
            "investor": share(investor[-1]),
            "gambler": share(gambler[-1]),
            "gambler_halfway": share(gambler[self.rounds // 2]),
        }


class Misled(Sampling, frozen=True, kw_only=True, tag="misled"):
    def points(self) -> Iterator[list[float]]:
        return ([(averages.argmax(axis=0) != 0).mean()] for averages in self._averages())

    def chart(self, curves: Array) -> Chart:
        caption = "The share of diners whose averages put a worse restaurant first. Lower is better."
        chart = self._plot("Diners who are misled", "Meals at each", caption, curves, {"Misled": 1})
        return replace(chart, percent=True, marks=(Mark("Misled", 1, curves[0, 0]),))

    def facts(self, curves: Array) -> Facts:
        (misled,) = curves
        return {"after_one": share(misled[0]), "after_ten": share(misled[9]), "at_end": share(misled[-1], 1)}


class Settling(Sampling, frozen=True, kw_only=True, tag="settling"):
    def unused_fields(self) -> set[str]:
        return {"choices", "gap"}

    def means(self) -> Array:
        return super().means()[:1]

    def points(self) -> Iterator[list[float]]:
        """The typical error, the truth, and the first few diners' averages."""
        for (best,) in self._averages():
            yield [np.sqrt(np.mean((best - BEST_MEAN) ** 2)), BEST_MEAN, *best[:_DINERS_SHOWN]]

    def chart(self, curves: Array) -> Chart:
        names = {"True mean": None} | {f"Diner {at + 1}": at for at in range(len(curves) - 2)}
        caption = "Each line is one diner's average of all their meals at the same restaurant."
        return self._plot("Average so far", "Meals", caption, curves[1:], names)

    def facts(self, curves: Array) -> Facts:
        errors = curves[0]
        return {
            "error_after_one": amount(errors[0], 2),
            "error_at_quarter": amount(errors[self.rounds // 4 - 1], 2),
            "error_at_end": amount(errors[-1], 2),
        }


class Grudges(Sampling, frozen=True, kw_only=True, tag="grudges"):
    def points(self) -> Iterator[list[float]]:
        """The average opinion of each restaurant among those who have been there, then the true means."""
        for seen in self._greedy():
            visited = seen.n > 0
            visitors = visited.sum(axis=1)
            opinions = (seen.q * visited).sum(axis=1) / np.where(visitors, visitors, np.nan)
            yield [*opinions, *self.means()]

    def chart(self, curves: Array) -> Chart:
        names: dict[str, int | None] = {f"Opinion of {letters(at)}": at for at in range(self.choices)}
        names |= {f"True mean of {letters(at)}": None for at in range(self.choices)}
        caption = "What diners think of each restaurant, on average. The dotted lines are the truth."
        return self._plot("Average opinion", "Evening", caption, curves, names)

    def facts(self, curves: Array) -> Facts:
        return {"opinion_of_best": amount(curves[0, -1], 2), "opinion_of_second": amount(curves[1, -1], 2)}
