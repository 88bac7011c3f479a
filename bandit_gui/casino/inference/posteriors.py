"""What each machine's own rows say about its true mean, as a table of quantiles."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from bandit_gui.casino.inference.samples import Samples
from bandit_gui.core.arrays import Array

Z_95 = NormalDist().inv_cdf(0.975)

_SCORES = np.linspace(-5, 5, 501)  # quantiles are kept at these points of a bell curve
_LEVELS = np.array([NormalDist().cdf(score) for score in _SCORES])
_REACH = np.linspace(-14, 14, 2801)  # where a density is summed, in its own standard deviations
_TELLING_ROWS = 5  # with fewer that differ from the rest, a machine's own spread is not believed
_JACKPOT_SHARE = 0.05  # rows are jackpots if so few make up the variance; of a bell curve, a third do
_MOST_POINTS = 3000


@dataclass(frozen=True)
class Posteriors:
    quantiles: Array  # (machines, scores)
    payout_variances: Array

    @classmethod
    def of(cls, samples: Samples) -> "Posteriors":
        if samples.rows:
            return _of_amounts(samples)
        wins, losses = samples.means * samples.sizes + 1, (1 - samples.means) * samples.sizes + 1
        chances = np.where(np.isin(samples.means, (0, 1)), wins / (wins + losses), samples.means)
        return cls(np.array(list(map(_beta, wins, losses))), chances * (1 - chances))

    def at(self, scores: Array | float) -> Array:
        """As (machines, n): the quantiles that lie so many standard deviations up a bell curve."""
        place = np.interp(np.atleast_2d(scores), _SCORES, np.arange(len(_SCORES)))
        below = np.minimum(place.astype(np.intp), len(_SCORES) - 2)
        low, high = (np.take_along_axis(self.quantiles, index, axis=1) for index in (below, below + 1))
        return low + (place - below) * (high - low)

    def interval(self, score: float) -> tuple[Array, Array]:
        return self.at(-score)[:, 0], self.at(score)[:, 0]

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """Of the 95% intervals."""
        return self.interval(Z_95)

    def errors(self) -> Array:
        """Standard errors that suit the 95% intervals."""
        low, high = self.bounds
        return (high - low) / (2 * Z_95)

    def contest(self) -> tuple[Array, Array]:
        """Each machine's chance to be best, and what choosing it is expected to lose a pull."""
        floor = self.quantiles[:, 0].max()  # the best mean is above it
        points = np.unique(self.quantiles[self.quantiles >= floor])
        points = points[np.linspace(0, len(points) - 1, min(len(points), _MOST_POINTS)).astype(np.intp)]
        points = np.union1d(points, np.nextafter(points, -np.inf))  # a mean that is certain makes a step
        below = np.array([np.interp(points, row, _LEVELS, left=1e-300) for row in self.quantiles])
        all_below = np.exp(np.log(below).sum(axis=0))
        # Between two points, the machines share the chance that the best lies there by their hazards.
        hazards = np.diff(np.log(below)) + 1e-300
        chances = (hazards / hazards.sum(axis=0)) @ np.diff(all_below)
        shortfall = np.trapezoid(np.maximum(floor - self.quantiles, 0), _LEVELS)
        return chances / chances.sum(), shortfall + np.trapezoid(np.maximum(below - all_below, 0), points)


def made_up_pulls(samples: Samples, own: Posteriors) -> tuple[Array, Array]:
    """How many pulls each coin lacks to expect a few wins and a few losses, and a rate to make them up at.

    A uniform prior lifts 1 win in 10 to 17%, even in a table of 5%. The rate is the table's, as far as the
    coin's own interval allows.
    """
    rates = np.clip((samples.means @ samples.sizes + 1) / (samples.sizes.sum() + 2), *own.bounds)
    enough = _TELLING_ROWS / np.maximum(np.minimum(rates, 1 - rates), 1e-18)
    return np.maximum(enough - samples.sizes, 0), rates


def steadied(samples: Samples, own: Posteriors) -> Posteriors:
    """For the contest, which a coin must not win by having hardly been tried."""
    if samples.rows:
        return own
    more, rates = made_up_pulls(samples, own)
    if not more.any():
        return own
    sizes = samples.sizes + more
    return Posteriors.of(Samples(sizes, samples.means + (rates - samples.means) * more / sizes, ()))


def _quantiles(points: Array, log_density: Array) -> Array:
    """`points` are evenly spaced."""
    density = np.exp(log_density - log_density.max())
    return np.interp(_LEVELS, (density.cumsum() - density / 2) / density.sum(), points)


def _beta(wins: float, losses: float) -> Array:
    """Summed over the log-odds around their peak, which keeps its digits at any count."""
    if wins > losses:
        return 1 - _beta(losses, wins)[::-1]
    chance, steps = wins / (wins + losses), _REACH * np.sqrt(1 / wins + 1 / losses)
    log_density = wins * steps - (wins + losses) * np.log1p(chance * np.expm1(steps))
    odds = wins / losses * np.exp(_quantiles(steps, log_density))
    return np.asarray(odds / (1 + odds))


def _student(freedom: float) -> Array:
    angles = _REACH / np.sqrt(freedom)  # t = √freedom · sinh(angle) tames the tails
    return np.asarray(np.sqrt(freedom) * np.sinh(_quantiles(angles, -freedom * np.log(np.cosh(angles)))))


def _of_amounts(samples: Samples) -> Posteriors:
    """Student's t, leaning toward the long tail: a sample that missed it looks both low and steady."""
    lowest, highest = samples.payout_range()
    unit = highest - lowest or 1.0
    residuals = [(rows - mean) / unit for rows, mean in zip(samples.rows, samples.means, strict=True)]
    unseen = _unseen_rows(residuals, (samples.means - samples.overall_mean) / unit)
    quantiles, spreads = [], []
    for rows, mean, extra in zip(residuals, samples.means, unseen, strict=True):
        deviations = np.append(rows, extra)
        spread = np.sqrt(deviations @ deviations)
        lean = 2 / 3 * np.square(deviations / spread) @ (deviations / spread) if spread else 0.0
        student = _student(max(len(rows) - 1, 2))
        # The Cornish-Fisher term of a t statistic, in a form that never turns back.
        scores = student + (np.expm1(lean * _SCORES) / lean - _SCORES if abs(lean) > 1e-6 else 0)
        spreads.append(spread * unit / np.sqrt(max(len(rows) - 1, 1)))
        quantiles.append(mean + spreads[-1] / np.sqrt(len(rows)) * np.maximum.accumulate(scores))
    limits = 0 if lowest >= 0 else -np.inf, 1 if lowest >= 0 and highest <= 1 else np.inf
    return Posteriors(np.clip(quantiles, *limits), np.square(spreads))


def _unseen_rows(residuals: list[Array], offsets: Array) -> list[float]:
    """For each machine, a deviation that the rest of the table suggests and its own rows have not shown yet.

    A machine of nothing but zeros is not certain to pay 0, and one that has had no jackpot may have it next.
    """
    jackpot, jackpot_share = _far_row(np.concatenate(residuals))
    anywhere, _ = _far_row(
        np.concatenate([rows + each for rows, each in zip(residuals, offsets, strict=True)])
    )
    unseen = []
    for rows, offset in zip(residuals, offsets, strict=True):
        usual = np.median(rows[: 2 * _TELLING_ROWS - 1])  # that of all the rows, if too few differ from it
        sameness = _scarcity(int(np.count_nonzero(rows != usual)))
        too_few = _scarcity(jackpot_share * len(rows)) if jackpot_share < _JACKPOT_SHARE else 0
        missed = np.copysign(max(abs(jackpot) - np.abs(rows).max(), 0), jackpot) * too_few
        unseen.append(max(np.copysign(anywhere * sameness, -offset), missed, key=abs))
    return unseen


def _far_row(deviations: Array) -> tuple[float, float]:
    """The deviation that is typical of the rows which make up the variance, and their share of all rows."""
    squares = np.square(deviations)
    if not (fourth := squares @ squares):
        return 0.0, 0.0
    typical = np.copysign(np.sqrt(fourth / squares.sum()), squares @ deviations)
    return typical, squares.sum() ** 2 / fourth / len(squares)


def _scarcity(rows: float) -> float:
    return max(1 - rows / _TELLING_ROWS, 0)
