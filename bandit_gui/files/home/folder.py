"""Where the data folder is. The command line needs it too, and so cannot ask Qt."""

import os
import sys
from pathlib import Path

HOME_VARIABLE = "BANDIT_GUI_HOME"
_PLACES = {"win32": ("LOCALAPPDATA", "AppData/Local"), "darwin": ("", "Library/Application Support")}


def home_folder() -> Path:
    """It may not exist yet."""
    variable, usual = _PLACES.get(sys.platform, ("XDG_DATA_HOME", ".local/share"))
    moved = Path(os.environ.get(variable, ""))
    parent = moved if moved.is_absolute() else Path(os.path.expanduser("~"), usual)  # noqa: PTH111
    return Path(os.environ.get(HOME_VARIABLE) or parent / "bandit-gui")
