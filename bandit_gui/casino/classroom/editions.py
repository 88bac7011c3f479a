"""The presets as codes know them.

A code names a line of `resources/editions.jsonl`, which is a frozen copy of a preset. Lines are only ever
added, so whatever happens to the presets, a code goes on meaning the same game.
"""

import json
from functools import cache

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.settings import Settings, convert


class Edition(Settings, frozen=True):
    preset: str
    setup: Experiment


@cache
def editions() -> list[Edition]:
    lines = (RESOURCES / "editions.jsonl").read_bytes().splitlines()
    return [convert(json.loads(line), Edition) for line in lines]


def newest_editions() -> dict[str, int]:
    """For each preset's name, the edition that new codes use."""
    return {edition.preset: place for place, edition in enumerate(editions())}
