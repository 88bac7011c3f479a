"""Simulated people, written out from the textbook rules so that they share no code with the fit."""

import numpy as np

from bandit_gui.casino.fitting.history import History

MACHINES = 4
# For payouts with a spread of about 1; for win or lose, τ and k are halved like the spread.
DISTINCT = {
    "random": {},
    "epsilon_greedy": {"epsilon": 0.2},
    "boltzmann": {"temperature": 0.4},
    "boltzmann_bonus": {"temperature": 0.2, "k": 6.0},
    "win_stay": {"lapse": 0.2},
}


def simulated(model, players, pulls, coins=False, seed=1):
    """A game for each player. All but Random and win-stay first try each machine once."""
    rng, everyone = np.random.default_rng(seed), np.arange(players)
    settings, unit = DISTINCT[model], 0.5 if coins else 1.0
    means = np.array([0.2, 0.4, 0.55, 0.7] if coins else [0.0, 0.4, 0.7, 1.0])
    n, total = np.zeros((2, players, MACHINES))
    choices, payouts = np.zeros((players, pulls), int), np.zeros((players, pulls))
    for t in range(pulls):
        lots, q = rng.random((players, MACHINES)), total / np.maximum(n, 1)
        choice = rng.integers(MACHINES, size=players)
        slips = rng.random(players) < settings.get("epsilon", settings.get("lapse", 1))
        if model == "win_stay" and t:
            bar = 0 if coins else payouts[:, :t].mean(axis=1)
            other = (choices[:, t - 1] + rng.integers(1, MACHINES, size=players)) % MACHINES
            choice = np.where(slips, choice, np.where(payouts[:, t - 1] > bar, choices[:, t - 1], other))
        elif model not in ("random", "win_stay") and t < MACHINES:
            choice = (lots - n).argmax(axis=1)
        elif model == "epsilon_greedy":
            choice = np.where(slips, choice, (q + 1e-12 * lots).argmax(axis=1))
        elif model.startswith("boltzmann"):
            scores = (q / unit + settings.get("k", 0) / n) / settings["temperature"]
            choice = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        paid = rng.random(players) < means[choice] if coins else rng.normal(means[choice])
        choices[:, t], payouts[:, t] = choice, paid
        n[everyone, choice] += 1
        total[everyone, choice] += paid
    return list(map(History, choices, payouts))
