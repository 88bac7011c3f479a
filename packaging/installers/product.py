"""What the installers say about the app, and where the build keeps things."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

PACKAGING = Path(__file__).resolve().parent.parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
CACHE = Path(
    os.environ.get("BANDIT_GUI_BUILD_CACHE") or Path.home() / ".cache" / "bandit-gui-build"
).resolve()

sys.path.append(str(ROOT))  # the build runs from a checkout, where the app need not be installed
import bandit_gui  # noqa: E402

NAME = bandit_gui.APP_NAME
VERSION = bandit_gui.__version__
COMMAND = "bandit-gui"
SUMMARY = "Learn exploration versus exploitation by playing and simulating"
ICON = ROOT / "resources" / "icons" / "app.svg"


class FileType(NamedTuple):
    suffix: str
    noun: str

    @property
    def description(self) -> str:
        return f"{NAME} {self.noun}"

    @property
    def media_type(self) -> str:
        return f"application/x-bandit-{self.noun}"


FILE_TYPES = (
    FileType(".bandit", "experiment"),
    FileType(".bandit-game", "game"),
    FileType(".bandit-world", "world"),
    FileType(".bandit-challenge", "challenge"),
    FileType(".bandit-result", "result"),
)


def version_numbers(version: str) -> tuple[int, ...]:
    """The four numbers that Windows wants, from a version such as 1.2 or 1.2.0rc1."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def windows_details(version: str = VERSION) -> dict[str, str]:
    """What Explorer shows under Properties."""
    return {"ProductName": NAME, "FileDescription": NAME, "ProductVersion": version, "FileVersion": version}
