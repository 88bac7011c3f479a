"""Something that a player sees before each pull, and on which the machines' means depend."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self, TypeAlias

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bandit_gui.casino.machines import Machine
from bandit_gui.casino.means import Means, length_problem, means_problem, picked
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import Stream
from bandit_gui.core.settings import Settings, Size, about
from bandit_gui.core.words import distinct

MAX_NAMED_CONTEXTS, MAX_FEATURES, MAX_VISITORS = 20, 20, 1000
_STEPS_PER_UNIT = 100  # a feature has two decimals, so that a game can show it exactly

Label = Annotated[str, about("Name", "What it is called.", max_length=40)]


class Scenes(NamedTuple):
    """The contexts of some rounds."""

    which: Array  # (rounds, runs)
    features: Array  # (rounds, features, runs)


class NamedContext(Settings, frozen=True, kw_only=True):
    name: Label = ""
    share: Annotated[Size, about("Share", "How often it comes up, against the other shares.")] = 1.0
    means: Annotated[Means, about("Means", "Each machine's mean payout in this context.")]


class NamedContexts(Settings, frozen=True, kw_only=True, tag="named"):
    heading = "A few, named"
    summary = "Before each pull you see a context, such as the weather, and the best machine depends on it."

    rows: Annotated[
        tuple[NamedContext, ...],
        about("Contexts", "One is drawn afresh for each round.", max_length=MAX_NAMED_CONTEXTS),
    ] = ()

    def __post_init__(self) -> None:
        if self.rows and not any(row.share for row in self.rows):
            raise InputError("At least one context needs a share above 0.")

    def names(self) -> list[str]:
        return distinct(row.name or f"Context {place}" for place, row in enumerate(self.rows, 1))

    def shares(self) -> Array:
        shares = np.array([row.share for row in self.rows])
        return shares / shares.sum()

    def count(self) -> int:
        return len(self.rows)

    def feature_count(self) -> int:
        """Each context is a feature of its own, so that nothing is shared between them."""
        return len(self.rows)

    def problem(self, machines: dict[str, Machine]) -> str | None:
        if not self.rows:
            return "There are no contexts in the list. Add one, or turn contexts off."
        rows = {f"The context {name}": row.means for name, row in zip(self.names(), self.rows, strict=True)}
        return means_problem(machines, rows)

    def reordered(self, order: Sequence[int]) -> Self:
        return replace(self, rows=tuple(replace(row, means=picked(row.means, order)) for row in self.rows))

    def scenes(self, seed: int, runs: range, rounds: range) -> Scenes:
        luck = Stream(seed, "contexts", runs).block(rounds).uniform
        ends = np.cumsum([row.share for row in self.rows])
        which = (ends / ends[-1]).searchsorted(luck, side="right")
        return Scenes(which, (which[:, None] == np.arange(len(ends))[:, None]).astype(np.float64))

    def means(self, scenes: Scenes, own_means: Array) -> Array:
        """As (rounds, machines, runs)."""
        return np.array([row.means for row in self.rows])[scenes.which].transpose(0, 2, 1)

    def average_means(self, own_means: Array) -> Array:
        return self.shares() @ np.array([row.means for row in self.rows])


class Feature(Settings, frozen=True, kw_only=True):
    name: Label = ""
    weights: Annotated[
        Means,
        about("Weights", "What it adds to each machine's mean when it is 1, and takes off when it is −1."),
    ]


class LinearContexts(Settings, frozen=True, kw_only=True, tag="linear"):
    heading = "Visitors"
    summary = (
        "Each round brings a visitor, described by a few numbers from −1 to 1. Each number raises or lowers "
        "each machine's mean in proportion."
    )

    visitors: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_VISITORS)] | None,
        about(
            "Regular visitors",
            "So many different visitors keep coming back. Empty: every round brings a new one.",
            unset="always new",
        ),
    ] = None
    features: Annotated[
        tuple[Feature, ...],
        about("Features", "The numbers that describe a visitor.", max_length=MAX_FEATURES),
    ] = ()

    def names(self) -> list[str]:
        """Of the features."""
        return distinct(each.name or f"Feature {place}" for place, each in enumerate(self.features, 1))

    def count(self) -> int:
        """0 where none comes twice."""
        return self.visitors or 0

    def feature_count(self) -> int:
        """The first is always 1, and stands for a machine's own mean."""
        return 1 + len(self.features)

    def problem(self, machines: dict[str, Machine]) -> str | None:
        if not self.features:
            return "The visitors have no features. Add one, or turn contexts off."
        for name, feature in zip(self.names(), self.features, strict=True):
            if problem := length_problem(f"The feature {name}", feature.weights, len(machines)):
                return problem
        reach = [
            math.fsum(map(abs, column)) for column in zip(*(f.weights for f in self.features), strict=True)
        ]
        own = [machine.expected() for machine in machines.values()]
        extremes = {
            subject: [round(mean + sign * most, 12) for mean, most in zip(own, reach, strict=True)]
            for subject, sign in (("The least keen visitor", -1), ("The keenest visitor", 1))
        }
        return means_problem(machines, extremes)

    def reordered(self, order: Sequence[int]) -> Self:
        features = tuple(replace(each, weights=picked(each.weights, order)) for each in self.features)
        return replace(self, features=features)

    def scenes(self, seed: int, runs: range, rounds: range) -> Scenes:
        count = len(self.features)
        features = np.ones((len(rounds), 1 + count, len(runs)))
        if self.visitors is None:
            luck = Stream(seed, "features", runs).block(range(rounds.start * count, rounds.stop * count))
            features[:, 1:] = _feature_values(luck.uniform).reshape(len(rounds), count, -1)
            return Scenes(np.zeros((len(rounds), len(runs)), np.intp), features)
        which = (Stream(seed, "contexts", runs).block(rounds).uniform * self.visitors).astype(np.intp)
        regulars = _feature_values(Stream(seed, "visitors", range(self.visitors)).block(range(count)).uniform)
        features[:, 1:] = regulars[:, which].transpose(1, 0, 2)
        return Scenes(which, features)

    def means(self, scenes: Scenes, own_means: Array) -> Array:
        """As (rounds, machines, runs). Not by a matrix product, whose rounding depends on its size."""
        means = own_means
        for place, feature in enumerate(self.features, 1):
            means = means + np.array(feature.weights)[:, None] * scenes.features[:, place, None]
        return means

    def average_means(self, own_means: Array) -> Array:
        return own_means


def _feature_values(uniform: Array) -> Array:
    return np.rint((2 * uniform - 1) * _STEPS_PER_UNIT) / _STEPS_PER_UNIT


Contexts: TypeAlias = NamedContexts | LinearContexts
