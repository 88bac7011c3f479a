"""People whose rules are not among the strategies that are fitted."""

import numpy as np

from bandit_gui.casino.fitting.history import History


def _worst(choices, paid, machines, rng):
    averages = [np.mean(paid[choices == m]) if (choices == m).any() else -np.inf for m in range(machines)]
    return np.argmin(averages + 1e-9 * rng.random(machines))


def _other(choices, machines, rng):
    return (choices[-1] + rng.integers(1, machines)) % machines


# Each takes the choices and payouts so far, the number of machines, and dice.
MISFITS = {
    "Goes round in order": lambda c, paid, k, rng: len(c) % k,
    "Goes round, three pulls each": lambda c, paid, k, rng: len(c) // 3 % k,
    "Goes to and fro": lambda c, paid, k, rng: k - 1 - abs(len(c) % (2 * k - 2) - (k - 1)),
    "Never repeats a choice": lambda c, paid, k, rng: _other(c, k, rng),
    "Leaves after a win, stays after a loss": lambda c, paid, k, rng: (
        _other(c, k, rng) if paid[-1] else c[-1]
    ),
    "Pulls the worst average": _worst,
}


def misfit(name, pulls, machines, slips=0.0, seed=1):
    """On win-or-lose machines. In a share `slips` of the pulls they take any machine."""
    rng, chances = np.random.default_rng(seed), np.linspace(0.3, 0.7, machines)
    choices, paid = np.zeros(pulls, int), np.zeros(pulls)
    for t in range(pulls):
        if t:
            keeps = rng.random() >= slips
            choices[t] = (
                MISFITS[name](choices[:t], paid[:t], machines, rng) if keeps else rng.integers(machines)
            )
        paid[t] = rng.random() < chances[choices[t]]
    return History(choices, paid)
