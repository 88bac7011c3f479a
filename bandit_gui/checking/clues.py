"""Causes of a failed check that show in a plain class's attributes, where its pulls alone leave doubt."""

import pickle
import random
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from bandit_gui.casino.experiment import Experiment
from bandit_gui.strategies.faults import FAULTS
from bandit_gui.strategies.one_run import OneRun


def seeds_itself(setup: Experiment) -> bool:
    """Whether two runs begin with generators that are alike."""
    dice = [
        {
            pickle.dumps(value)
            for value in _attributes(player)
            if isinstance(value, np.random.Generator | np.random.RandomState) or type(value) is random.Random
        }
        for player in _two_players(setup)
    ]
    return bool(dice and dice[0] & dice[1])


def drops_fractions(setup: Experiment) -> bool:
    """Whether it has an array of integers, and its arrays keep no trace of a payout of a half."""
    kept = []
    for player, payout in zip(_two_players(setup), (0.0, 0.5), strict=False):
        with suppress(*FAULTS):
            player.choose()
            player.update(0, payout)
            kept.append([value for value in _attributes(player) if isinstance(value, np.ndarray)])
    if len(kept) < 2 or not any(array.dtype.kind in "iu" for array in kept[0]):
        return False
    return all(map(np.array_equal, *kept))


def _two_players(setup: Experiment) -> list[Any]:
    if not isinstance(strategy := setup.strategies[0], OneRun):
        return []
    return [run.player for run in strategy.start(replace(setup.situation(), runs=2))]


def _attributes(player: object) -> list[Any]:
    return list(getattr(player, "__dict__", {}).values())
