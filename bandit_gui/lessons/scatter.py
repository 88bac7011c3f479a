"""How many tries it takes to learn one move: where it leads, or only what it is worth."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import Chart, Series
from bandit_gui.core.luck import generator
from bandit_gui.core.settings import about
from bandit_gui.core.words import counted, percent
from bandit_gui.lessons.demonstration import Demonstration
from bandit_gui.lessons.facts import Facts, amount

ON_ICE = np.array([0.8, 0.1, 0.1])
_CLOSE = 0.1  # an error from which a thing counts as learned


class Scatter(Demonstration, frozen=True, kw_only=True, tag="scatter"):
    """A gale drops the walker on any cell alike; their worths run evenly from 0 to 10, and are known."""

    unit = "attempt"

    cells: Annotated[int, about("Cells", "How many cells the gale can blow it to.", ge=2, le=200)] = 30
    rounds: Annotated[int, about("Tries", "How often the move is tried.", ge=10, le=5000)] = 600

    def length(self) -> int:
        return self.rounds

    def points(self) -> Iterator[list[float]]:
        """The errors of the model in a gale and on ice, of Q-learning with α = 1/n, and of a planned Q."""
        draws, runs = generator(self.seed, "scatter"), np.arange(self.runs)
        truths, worths = (np.full(self.cells, 1 / self.cells), ON_ICE), np.linspace(0, 10, self.cells)
        counts, q = [np.zeros((self.runs, len(truth))) for truth in truths], np.zeros(self.runs)
        for tries in range(1, self.rounds + 1):
            landings = [draws.choice(len(truth), self.runs, p=truth) for truth in truths]
            misplaced = []
            for tally, truth, landed in zip(counts, truths, landings, strict=True):
                tally[runs, landed] += 1
                misplaced.append(np.abs(tally / tries - truth).sum(axis=1).mean() / 2)
            q += (worths[landings[0]] - q) / tries
            planned = counts[0] @ worths / tries
            yield [*misplaced, *(np.abs(each / worths.mean() - 1).mean() for each in (q, planned))]

    def chart(self, curves: Array) -> Chart:
        names = (
            f"Model: {counted(self.cells, 'chance')}",
            "Model on ice: 3 chances",
            "Q-learning's Q",
            "Q planned on the model",
        )
        tries = np.arange(1, curves.shape[1] + 1)
        series = [Series(name, style, tries, curves[style]) for style, name in enumerate(names)]
        series.append(
            Series(f"Within {percent(_CLOSE)}", None, np.array([1, self.rounds]), np.full(2, _CLOSE))
        )
        caption = (
            "A model's error is the share of its chances put on the wrong cell. A Q's is a share of the "
            "true Q. The two Q curves lie on each other."
        )
        return Chart(
            "How wrong it still is",
            "Tries of the move",
            "Error",
            tuple(series),
            caption,
            (0, self.rounds),
            (0, 0.6),
            percent=True,
        )

    def facts(self, curves: Array) -> Facts:
        """The tries until each is close."""
        tries = np.where(curves < _CLOSE, np.arange(1, self.rounds + 1), np.inf).min(axis=1)
        return dict(
            zip(("gale_tries", "ice_tries", "q_tries", "planned_q_tries"), map(amount, tries), strict=True)
        )
