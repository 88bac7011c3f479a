"""Fits every strategy to a person's choices, and judges which, if any, they play like."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from bandit_gui.casino.fitting.evidence import Evidence
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.fitting.models import ModelFit, Prior
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.words import counted, number

FEWEST_PULLS = 20
MAX_CELLS = 2_000_000  # machines × one person's pulls
_CLOSE = 2.0  # in BIC
_REFUTES = math.log(3)  # a lead of pattern-spotting over a strategy, although that was tuned in hindsight


class Verdict(StrEnum):
    TOO_FEW = "too few to tell"
    NONE_FITS = "none fits"
    TOO_CLOSE = "too close to call"
    WEAK = "weak"
    SOME = "some"
    CLEAR = "clear"
    STRONG = "strong"


_GRADES = (10, Verdict.STRONG), (6, Verdict.CLEAR), (_CLOSE, Verdict.SOME), (0, Verdict.WEAK)


@dataclass(frozen=True)
class Fit:
    machines: int  # the most that one game offered
    games: int
    pulls: int  # the person's own
    ranked: list[ModelFit]  # lowest BIC first; empty if there was no pull, or no choice of machine
    pattern: float = 0.0  # the log-likelihood that pattern-spotting reaches

    @property
    def verdict(self) -> Verdict:
        if not self.ranked or self.pulls < FEWEST_PULLS:
            return Verdict.TOO_FEW
        if self.pattern - self.ranked[0].log_likelihood > _REFUTES:
            return Verdict.NONE_FITS
        if self._as_good:
            return Verdict.TOO_CLOSE
        return next(verdict for least, verdict in _GRADES if self.lead >= least)

    @property
    def best(self) -> ModelFit | None:
        return None if self.verdict in (Verdict.TOO_FEW, Verdict.NONE_FITS) else self.ranked[0]

    @property
    def lead(self) -> float:
        """By how much the lowest BIC is below the next."""
        return max(self.ranked[1].bic - self.ranked[0].bic, 0.0) if self.ranked else 0.0

    @property
    def candidates(self) -> list[ModelFit]:
        """The best, and those that cannot be told from it."""
        return [self.best, *self._as_good] if self.best else []

    @property
    def _as_good(self) -> list[ModelFit]:
        first, *others = self.ranked
        return [fit for fit in others if fit.bic - first.bic < _CLOSE and not fit.extends(first)]

    def shares(self) -> list[float]:
        """How the evidence divides among `ranked`, if the person plays like one of them."""
        weights = [math.exp((self.ranked[0].bic - fit.bic) / 2) for fit in self.ranked]
        return [weight / sum(weights) for weight in weights]


Fits: TypeAlias = list[tuple[str, Fit]]  # with each person's name


def fit_person(
    games: Sequence[tuple[ArrayLike, ArrayLike]],
    machines: int | Sequence[int],
    win_above: float | None = None,
    own: ArrayLike | None = None,
    prior: Prior | None = None,
) -> Fit:
    """Each game is its choices (machines from 0) and their payouts, and starts with nothing known.

    `machines` is how many were on offer, in all games or in each. `win_above` parts wins from losses, for
    machines known to pay one of two amounts. `own` marks, over all games, the pulls that the person chose.
    """
    # Here, because scipy takes a third of a second to import.
    from bandit_gui.casino.fitting.rules.every import ranked_fits
    from bandit_gui.casino.fitting.rules.patterns import pattern_score

    played = [History(np.asarray(choices, np.intp), np.asarray(paid, np.float64)) for choices, paid in games]
    offers = np.broadcast_to(machines, len(played))
    sizes = [int(size) for size, game in zip(offers, played, strict=True) if len(game.choices)]
    played = [game for game in played if len(game.choices)]
    length, most = sum(len(game.choices) for game in played), int(np.max(machines))
    mine = np.ones(length, bool) if own is None else np.asarray(own, bool)
    if not mine.any() or most < 2:
        return Fit(most, len(played), int(mine.sum()), [])
    if length * most > MAX_CELLS:
        raise InputError(
            f"With {counted(most, 'machine')}, at most {number(MAX_CELLS // most)} pulls of one "
            f"person can be fitted, and here are {number(length)}."
        )
    evidence = Evidence(played, sizes, mine, _between_two(played) if win_above is None else win_above)
    return Fit(most, len(played), evidence.pulls, ranked_fits(evidence, prior), pattern_score(evidence))


def fit_people(people: Sequence[Person], machines: int, prior: Prior | None = None) -> Reports[Fits]:
    """A job that reports everyone fitted so far, after each person."""
    fits: Fits = []
    win_above = _between_two([game for person in people for game in person.games])
    for person in people:
        offered: list[Array] = person.offered or [np.arange(machines)] * len(person.games)
        games = [
            History(offer.searchsorted(game.choices), game.payouts)
            for offer, game in zip(offered, person.games, strict=True)
        ]
        fit = fit_person(games, list(map(len, offered)) or machines, win_above, person.own, prior)
        fits = [*fits, (person.name, fit)]
        yield Progress(len(fits) / len(people), fits)


def _between_two(games: Sequence[History]) -> float | None:
    """If the payouts have just two values, which are a loss and a win, the amount halfway."""
    values = np.unique(np.concatenate([[], *(game.payouts for game in games)]))
    return float(values.mean()) if len(values) == 2 else None
