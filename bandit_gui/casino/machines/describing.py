"""Machines in words, as they are shown side by side."""

from collections.abc import Sequence

from bandit_gui.casino.machines.base import Machine
from bandit_gui.casino.machines.drawn import Drawn
from bandit_gui.core.words import decimals_apart


def described(entries: Sequence[Machine | Drawn]) -> list[str]:
    """With enough digits that different means read differently."""
    decimals = decimals_apart(entry.expected() for entry in entries if isinstance(entry, Machine))
    return [entry.describe(decimals) for entry in entries]
