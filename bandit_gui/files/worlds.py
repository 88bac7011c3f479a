"""World files, and the presets that ship as such files."""

from functools import cache

from bandit_gui.core.bundled import numbered_files
from bandit_gui.files.storage import FileFormat
from bandit_gui.gridworld.setup import WorldSetup

WORLD = FileFormat("world", ".bandit-world", WorldSetup, most_megabytes=2)
DEFAULT_WORLD = "two-treasures"


@cache
def world_presets() -> dict[str, WorldSetup]:
    return {name: WORLD.load(path) for name, path in numbered_files("worlds", WORLD.suffix).items()}
