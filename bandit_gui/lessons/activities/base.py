"""What every activity is."""

from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.settings import Settings
from bandit_gui.lessons.facts import Fact, Facts, amount


def steps_until(times: Array, start: int, has_happened: Array) -> Fact:
    """How long after `start` something first happens, if ever."""
    return amount(times[(times > start) & has_happened].astype(float).min(initial=np.inf) - start)


class Activity(Settings, frozen=True, kw_only=True):
    setup: Any  # the part that the student can tinker with

    def facts(self, ending: Any) -> Facts:
        """From the last report of its run, or from its finished game."""
        raise NotImplementedError
