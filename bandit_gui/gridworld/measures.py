"""What a plot measures, as one figure for each learner, and the sentence on who leads by it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, decimals_for, fixed, listed, number
from bandit_gui.gridworld.shard import EXPLORED, TOTAL
from bandit_gui.gridworld.simulate import Snapshot
from bandit_gui.gridworld.trips import LATER_REWARD, LATER_STEPS, REWARD, STEPS

ROUNDING = 1e-9  # values that differ by less than this share are the same


def are_level(values: Array | float, other: Array | float) -> Array:
    return np.isclose(values, other, rtol=ROUNDING, atol=0)


def quoted(names: Sequence[str]) -> str:
    return listed([f"“{name}”" for name in names])


@dataclass(frozen=True)
class Contest:
    title: str
    meaning: str
    figures: Sequence[Estimate | None]  # none for a learner that has too few trips
    feat: str = ""  # what the leader did
    sign: int = 1  # −1 if less is better
    unit: str = ""

    def ranking(self) -> list[tuple[int, Estimate]]:
        """The learners that have a figure, by their places, the best first."""
        known = [(place, figure) for place, figure in enumerate(self.figures) if figure]
        return sorted(known, key=lambda each: -self.sign * float(each[1].mean))

    def texts(self) -> list[str]:
        """With the digits that the narrowest interval allows, or three."""
        known = [figure for figure in self.figures if figure]
        decimals = decimals_for(max((abs(float(each.mean)) for each in known), default=0))
        margins = [float(each.margin or 0) for each in known if not _is_certain(each)]
        decimals = max(decimals, decimals_for(min(margins, default=0), 1))

        def text(figure: Estimate) -> str:
            mean = fixed(float(figure.mean), decimals) + self.unit
            return mean if figure.margin is None else f"{mean} ± {fixed(float(figure.margin), decimals)}"

        return [text(figure) if figure else "–" for figure in self.figures]

    def is_lead_clear(self) -> bool:
        """As if their luck were unrelated. They share it, which makes this err toward "could be luck"."""
        (_, first), (_, second) = self.ranking()[:2]
        luck = np.hypot(first.margin or 0, second.margin or 0)
        return bool(abs(first.mean - second.mean) > luck and not are_level(first.mean, second.mean))

    def sentences(self, names: Sequence[str]) -> list[str]:
        lacking = [name for name, figure in zip(names, self.figures, strict=True) if not figure]
        told = [self._lead(names)] if self.ranking() else []
        if lacking:
            told.append(f"Not every run of {quoted(lacking)} has finished two trips.")
        return told

    def _lead(self, names: Sequence[str]) -> str:
        ranking, texts = self.ranking(), self.texts()
        first, best = ranking[0]
        if len(ranking) == 1:
            return f"{self.title}: {texts[first]} for {names[first]}."
        if len(level := [names[at] for at, figure in ranking if are_level(figure.mean, best.mean)]) > 1:
            return f"{self.title}: {quoted(level)} are level, at {texts[first]}."
        second = ranking[1][0]
        lead = f"{names[first]} {self.feat}: {texts[first]}, against {texts[second]} for {names[second]}."
        if best.count == 1:
            return f"{lead} But one run cannot tell skill from luck."
        judgement = "is more than luck" if self.is_lead_clear() else "could still be luck"
        return f"{lead} Over {counted(best.count, 'run')}, that {judgement}."


def _is_certain(figure: Estimate) -> bool:
    """Its interval is nothing but rounding."""
    return bool((figure.margin or 0) <= 1e-6 * abs(figure.mean))


def total_reward(snapshot: Snapshot) -> Contest:
    figures = [snapshot.tallies[place, -1, TOTAL] for place in range(len(snapshot.values))]
    return Contest("Total reward", "All it collected while learning.", figures, "collected the most")


def reward_per_step(snapshot: Snapshot) -> Contest:
    share = 1 / int(snapshot.checkpoints[-1])
    figures = [snapshot.tallies[place, -1, TOTAL].scaled(share) for place in range(len(snapshot.values))]
    meaning = "All it collected while learning, divided by the steps taken."
    return Contest("Reward per step", meaning, figures, "collected the most per step, over the whole run")


def explored(snapshot: Snapshot) -> Contest:
    figures = [snapshot.tallies[place, -1, EXPLORED].scaled(100) for place in range(len(snapshot.values))]
    meaning = "The share of the cells it could stand on that it has stood on."
    return Contest("Explored", meaning, figures, "explored the most", unit="%")


def per_trip(snapshot: Snapshot, plot: str) -> list[Contest]:
    """The average over the trips that the curves have in common, and the last of those trips.

    The first trip is left out, as in Sutton and Barto's figure 8.2: the luck of a blind search for the exit
    would drown what was learned from it.
    """
    lengths = [trips.mean.shape[1] for trips in snapshot.trips]
    last = min((length for length in lengths if length > 1), default=2)

    def figures(row: int, trips: int) -> list[Estimate | None]:
        pairs = zip(snapshot.trips, lengths, strict=True)
        return [each[row, last - 1].scaled(1 / trips) if length > 1 else None for each, length in pairs]

    name, feat, sign, one, later = {
        "trip_reward": ("Reward", "collected the most", 1, REWARD, LATER_REWARD),
        "trip_steps": ("Steps", "took the fewest steps", -1, STEPS, LATER_STEPS),
    }[plot]
    span = f"trips 2 to {number(last)}" if last > 2 else "trip 2"
    meaning = "The average of its curve, without the first trip, which is a blind search for the exit."
    return [
        Contest(
            f"{name} per trip, {span}", meaning, figures(later, last - 1), f"{feat} per trip in {span}", sign
        ),
        Contest(f"{name} in trip {number(last)}", "The last trip that all curves reach.", figures(one, 1)),
    ]


def measures_of(snapshot: Snapshot, plot: str) -> list[Contest]:
    """The first is the one to judge by. Policy value has none, as it is judged run by run."""
    if plot.startswith("trip_"):
        return per_trip(snapshot, plot)
    over_steps = {"reward": reward_per_step, "total": total_reward, "explored": explored}
    return [over_steps[plot](snapshot)] if plot in over_steps else []
