"""Simulated people, written out from the textbook rules so that they share no code with the fit."""

import numpy as np

from bandit_gui.casino.fitting.history import History

MACHINES = 4
# For payouts with a spread of about 1; for win or lose, what is in payout units is halved like the spread.
DISTINCT = {
    "random": {},
    "epsilon_greedy": {"epsilon": 0.3},
    "boltzmann": {"temperature": 0.5},
    "boltzmann_bonus": {"temperature": 0.1, "k": 6.0},
    "win_stay": {"lapse": 0.2},
    "explore_then_commit": {"rounds": 12, "lapse": 0.05},
    "sticky": {"temperature": 0.6, "stickiness": 2.0},
    "learning_rate": {"alpha": 0.5, "temperature": 0.3},
    "kalman": {"random": 4.0, "directed": 25.0},
}
_OPENERS = ("epsilon_greedy", "boltzmann", "boltzmann_bonus")  # these first try each machine once


def true_settings(model, coins):
    units = {"temperature": 0.5, "k": 0.5, "directed": 2} if coins else {}
    return {name: value * units.get(name, 1) for name, value in DISTINCT[model].items()}


def simulated(model, players, pulls, coins=False, seed=1, **changed):
    """A game for each player."""
    rng, everyone = np.random.default_rng(seed), np.arange(players)
    settings, spread = true_settings(model, coins) | changed, 0.5 if coins else 1.0
    means = np.array([0.2, 0.4, 0.55, 0.7] if coins else [0.0, 0.4, 0.7, 1.0])
    n, total = np.zeros((2, players, MACHINES))
    recent, belief = np.full((2, players, MACHINES), means.mean())
    doubt, favourite = np.full_like(n, spread**2), None
    choices, payouts = np.zeros((players, pulls), int), np.zeros((players, pulls))
    for t in range(pulls):
        lots, q = rng.random((players, MACHINES)), total / np.maximum(n, 1)
        choice, last = rng.integers(MACHINES, size=players), choices[:, t - 1]
        slips = rng.random(players) < settings.get("epsilon", settings.get("lapse", 1))
        noise = rng.gumbel(size=q.shape)
        if model == "win_stay" and t:
            bar = 0 if coins else payouts[:, :t].mean(axis=1)
            other = (last + rng.integers(1, MACHINES, size=players)) % MACHINES
            choice = np.where(slips, choice, np.where(payouts[:, t - 1] > bar, last, other))
        elif model in _OPENERS and t < MACHINES:
            choice = (lots - n).argmax(axis=1)
        elif model == "epsilon_greedy":
            choice = np.where(slips, choice, (q + 1e-12 * lots).argmax(axis=1))
        elif model in _OPENERS:
            scores = (q + settings.get("k", 0) / n) / settings["temperature"]
            choice = (scores + noise).argmax(axis=1)
        elif model == "sticky" and t:
            scores = np.where(n > 0, q, total.sum(axis=1, keepdims=True) / t) / settings["temperature"]
            scores[everyone, last] += settings["stickiness"]
            choice = (scores + noise).argmax(axis=1)
        elif model == "explore_then_commit":
            favourite = (q + 1e-12 * lots).argmax(axis=1) if t == settings["rounds"] else favourite
            choice = np.where(slips, choice, (lots - n).argmax(axis=1) if favourite is None else favourite)
        elif model == "learning_rate":
            choice = (recent / settings["temperature"] + noise).argmax(axis=1)
        elif model == "kalman":
            uncertainty = np.sqrt(2 * doubt.mean(axis=1, keepdims=True))
            scores = settings["random"] * belief / uncertainty + settings["directed"] * np.sqrt(doubt)
            choice = (1.596 * scores + noise).argmax(axis=1)
        paid = rng.random(players) < means[choice] if coins else rng.normal(means[choice])
        choices[:, t], payouts[:, t] = choice, paid
        cell = everyone, choice
        n[cell] += 1
        total[cell] += paid
        recent[cell] += settings.get("alpha", 0) * (paid - recent[cell])
        gain = doubt[cell] / (doubt[cell] + spread**2)
        belief[cell] += gain * (paid - belief[cell])
        doubt[cell] *= 1 - gain
    return list(map(History, choices, payouts))
