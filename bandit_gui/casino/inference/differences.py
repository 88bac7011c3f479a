"""Whether a table's machines differ by more than luck, and whether a few rows make the lead."""

from statistics import NormalDist

import numpy as np

from bandit_gui.casino.inference.posteriors import Posteriors
from bandit_gui.casino.inference.samples import Samples
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import generator

FALSE_ALARMS = 0.05

_FEWEST_DEALS, _MOST_DEALS, _MOST_CELLS = 500, 4000, 1_000_000
_MOST_DEALT = 10**9  # pulls that numpy can deal out
_DEALT_ROWS = 200  # the furthest out; the sum of the others is as good as a bell curve
_ENOUGH_ROWS = 30  # for a machine's own interval to be believed far into its tails
_FEW_ROWS, _FAR_OUT = 5, 4  # rows; standard deviations of the other rows
_SLIVER = 0.1  # of a lead: what may be left of it without those rows


def differ(samples: Samples, posteriors: Posteriors) -> bool:
    """Equal machines must rarely give such a table, and the intervals in the picture must agree."""
    if not any(clearly_behind(samples.means, posteriors, each).any() for each in range(len(samples.means))):
        return False
    # One wild machine can hide, in a shuffle, a plain gap between two steady ones.
    low, high = posteriors.interval(NormalDist().inv_cdf(1 - 0.002 / len(samples.means)))
    believed = samples.sizes >= _ENOUGH_ROWS
    if believed.any() and low[believed].max() > high[believed].min():
        return True
    return chance_of_such_gaps(samples) <= FALSE_ALARMS


def clearly_behind(means: Array, posteriors: Posteriors, leader: int) -> Array:
    """The machines whose gap to the leader has a 95% interval above 0."""
    low, high = posteriors.bounds
    return np.asarray(means[leader] - means > np.hypot(means[leader] - low[leader], high - means))


def chance_of_such_gaps(samples: Samples) -> float:
    """The p-value: how often equal machines spread as widely, or have one that stands as far out."""
    luck = generator(0, "equal machines")  # a fact of the table, so no seed changes it
    deals = int(np.clip(_MOST_CELLS // len(samples.sizes), _FEWEST_DEALS, _MOST_DEALS))
    sizes = samples.sizes
    if samples.rows:
        dealt, seen = _shuffled_means(samples, deals, luck), samples.means - samples.overall_mean
    else:
        dealt, seen = _dealt_wins(samples, deals, luck) / sizes, samples.means
    means = np.vstack([seen, dealt])
    overall = np.average(means, axis=1, weights=sizes)[:, None]
    squares = np.square(means - overall) * sizes
    if not samples.rows:
        squares /= np.maximum(overall * (1 - overall), 1e-300)
    widest = (squares / np.maximum(1 - sizes / sizes.sum(), 1e-15)).max(axis=1)
    rarity = np.minimum(_share_as_large(squares.sum(axis=1)), _share_as_large(widest))
    return float(np.mean(rarity <= rarity[0]))


def _share_as_large(values: Array) -> Array:
    return np.asarray(1 - np.sort(values).searchsorted(values * (1 - 1e-9)) / len(values))


def _dealt_wins(samples: Samples, deals: int, luck: np.random.Generator) -> Array:
    """The table's own wins are dealt out, as in Fisher's exact test: fresh ones overrate a tiny table."""
    sizes = samples.sizes.astype(np.int64)
    if samples.sizes.sum() >= _MOST_DEALT:
        return luck.binomial(sizes, samples.overall_mean, (deals, len(sizes)))
    return luck.multivariate_hypergeometric(sizes, round(float(samples.means @ sizes)), deals)


def _shuffled_means(samples: Samples, deals: int, luck: np.random.Generator) -> Array:
    """(deals, machines) averages, less the overall one, with the rows dealt to the machines at random."""
    rows = np.concatenate(samples.rows) - samples.overall_mean
    count = min(len(rows), _DEALT_ROWS)
    rows = rows[np.argpartition(-np.abs(rows), count - 1)]
    far, rest = rows[:count], rows[count:]
    sizes = samples.sizes.astype(np.int64)
    shares = luck.multivariate_hypergeometric(sizes, count, deals)
    running = luck.permuted(np.tile(far, (deals, 1)), axis=1).cumsum(axis=1)
    running = np.take_along_axis(np.pad(running, ((0, 0), (1, 0))), shares.cumsum(axis=1), axis=1)
    sums = np.diff(running, prepend=0)
    if len(rest):
        others = sizes - shares
        sums += luck.normal(others * rest.mean(), np.sqrt(others) * rest.std())
    return np.asarray(sums / sizes)


def rows_behind_lead(samples: Samples, leader: int) -> tuple[int, int] | None:
    """A machine, and how few of its far-out rows make the lead: the leader's highs, or the second's lows."""
    if not samples.rows:
        return None
    second = max(set(range(len(samples.means))) - {leader}, key=lambda each: samples.means[each])
    lead = samples.means[leader] - samples.means[second]
    error = np.sqrt(sum(samples.rows[each].var() / samples.sizes[each] for each in (leader, second)))
    if lead <= error / 2:  # so slight a lead hangs on any row
        return None
    spans = {each: np.ptp(samples.rows[each]) for each in (leader, second)}
    for count in range(1, _FEW_ROWS + 1):
        for machine, other, sign in ((leader, second, 1), (second, leader, -1)):
            rows = samples.rows[machine]
            if len(rows) < 10 * count or count * spans[machine] / len(rows) < lead / 2:
                continue  # too few rows to tell, or too many for these to move the average so far
            rows = np.partition(sign * rows, -count)
            rest = rows[:-count]
            is_far_out = rows[-count] > rest.mean() + _FAR_OUT * rest.std()
            if is_far_out and rest.mean() - sign * samples.means[other] <= _SLIVER * lead:
                return machine, count
    return None
