"""Machines that the strong learner cannot judge: it expects no payout far beyond those that it has seen."""

from functools import lru_cache

import numpy as np

from bandit_gui.casino.machines import Drawn, Machine

_RARE = 0.05  # of all machines' payouts together, at each end
_FAR = 3  # beyond the usual payouts, in widths of their range
_SAMPLE = 200


@lru_cache(maxsize=1)  # every player of a game asks
def decided_by_jackpots(entries: tuple[Machine | Drawn, ...]) -> bool:
    """Whether rare, huge prizes or losses settle which machine is best."""
    machines = [entry.typical() if isinstance(entry, Drawn) else entry for entry in entries]
    listed = [machine.outcomes() for machine in machines]
    if not any(listed):
        return False
    tables = [
        table or (machine.sample(_SAMPLE), np.full(_SAMPLE, 1 / _SAMPLE))
        for machine, table in zip(machines, listed, strict=True)
    ]
    amounts, chances = map(np.concatenate, zip(*tables, strict=True))
    if len(np.unique(amounts)) <= 2:  # win or lose, which the learner knows
        return False
    order = amounts.argsort()
    low, high = amounts[order][(chances[order].cumsum() / len(tables)).searchsorted([_RARE, 1 - _RARE])]
    reach = _FAR * (high - low)
    means = np.array([paid @ odds for paid, odds in tables])
    usual = np.array(
        [
            np.where((paid < low - reach) | (paid > high + reach), paid.clip(low, high), paid) @ odds
            for paid, odds in tables
        ]
    )
    return bool(means[usual == usual.max()].min() < means.max())
