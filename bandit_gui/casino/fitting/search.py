"""Finds the most likely settings. Both likelihoods are concave, so the top that is found is the only one."""

from collections.abc import Callable

import numpy as np

from bandit_gui.core.arrays import Array

_LEAST_CHANCE = 1e-300


def log_likelihood(chances: Array) -> float:
    return float(np.log(np.maximum(chances, _LEAST_CHANCE)).sum())


def best_mixture(never: Array, always: Array) -> float:
    """The likeliest chance of a slip, given each choice's chance with no slips and with only slips."""
    pairs, counts = np.unique(never + 1j * always, return_counts=True)  # there are only a few kinds
    kinds = list(zip(pairs.real.tolist(), (pairs.imag - pairs.real).tolist(), counts.tolist(), strict=True))
    low, high = 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        slope = sum(count * rise / (start + middle * rise) for start, rise, count in kinds)
        low, high = (middle, high) if slope > 0 else (low, middle)
    return 0.0 if low == 0 else 1.0 if high == 1 else (low + high) / 2


def best_weights(
    chances_at: Callable[[Array], Array],
    chosen: Callable[[Array], Array],
    features: list[Array],
    start: Array,
    bounds: tuple[Array, Array],
) -> tuple[Array, float]:
    """Newton's method, for (machines, pulls) chances whose logarithms follow a weighted sum of features.

    Returns the weights and their log-likelihood.
    """
    low, high = bounds
    gaps = np.stack([feature - chosen(feature) for feature in features])  # from the chosen machine
    weights, chances = start, chances_at(start)
    score = log_likelihood(chosen(chances))
    for _ in range(60):
        weighted = gaps * chances
        expected = weighted.sum(axis=1)
        slope = -expected.sum(axis=1)
        curvature = np.einsum("imp,jmp->ij", weighted, gaps) - np.einsum("ip,jp->ij", expected, expected)
        curvature.flat[:: len(start) + 1] += 1e-10 + 1e-9 * curvature.diagonal()
        step = np.linalg.solve(curvature, slope)
        pushes = np.where(weights <= low, np.minimum(slope, step) < 0, np.maximum(slope, step) > 0)
        if (held := pushes & ((weights <= low) | (weights >= high))).any():
            # With two weights at most, what is left is a step along one, or away from a corner.
            step = np.where(held & ~held.all(), 0, slope / curvature.diagonal())
        if slope @ (np.clip(weights + 1e-6 * step, low, high) - weights) < 1e-11:
            break
        for _ in range(40):
            moved = np.clip(weights + step, low, high)
            chances = chances_at(moved)
            if (new_score := log_likelihood(chosen(chances))) > score:
                break
            step /= 3
        else:
            break
        weights, score = moved, new_score
    return weights, score
