"""The rounds of a game that are alike, so that what a person saw in one bears on the others."""

from typing import NamedTuple

import numpy as np

from bandit_gui.casino.contexts import MAX_NAMED_CONTEXTS, Contexts, NamedContexts, Scenes
from bandit_gui.core.arrays import Array


class Groups(NamedTuple):
    which: Array  # for each round
    names: list[str]
    is_rough: bool = False  # the true means differ a little within a group


def groups_of(contexts: Contexts, scenes: Scenes) -> Groups:
    """Where visitors are too many for anyone to learn each, they go by their strongest feature."""
    if isinstance(contexts, NamedContexts):
        return Groups(scenes.which[:, 0], contexts.names())
    if 0 < contexts.count() <= MAX_NAMED_CONTEXTS:
        return Groups(scenes.which[:, 0], [f"Visitor {place + 1}" for place in range(contexts.count())])
    features = scenes.features[:, 1:, 0]
    strongest = np.abs(features).argmax(axis=1)
    is_low = features[np.arange(len(features)), strongest] < 0
    names = [f"{side}: {name}" for name in contexts.names() for side in ("High", "Low")]
    return Groups(2 * strongest + is_low, names, is_rough=True)
