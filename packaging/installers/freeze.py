"""Runs PyInstaller, in a Python that holds the pinned packages and no others."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from installers.product import BUILD, CACHE, COMMAND, PACKAGING
from installers.tools import Failure, cached, emptied, run, say

REQUIREMENTS = PACKAGING / "requirements.txt"
PIP_INSTALL = ("-m", "pip", "install", "--no-deps", "--only-binary=:all:", "-r", str(REQUIREMENTS))
Python = Callable[..., str]  # runs an interpreter with the given arguments


def fingerprint(python: str) -> str:
    """Tells cached environments apart."""
    return hashlib.sha256(python.encode() + REQUIREMENTS.read_bytes()).hexdigest()[:12]


def native_python() -> Python:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        raise Failure("The pinned packages need Python 3.11, 3.12 or 3.13. Run this with one of those.")
    program = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def make(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / program, *PIP_INSTALL)

    return partial(run, cached(CACHE / f"venv-{fingerprint(sys.base_prefix + sys.version)}", make) / program)


def freeze(system: str, python: Python) -> Path:
    """Returns the folder with the program in it."""
    say(f"Freezing the app for {system}")
    work = BUILD / system
    python("-m", "installers.artwork", emptied(work / "artwork"), cwd=PACKAGING)
    # From scratch, because PyInstaller's own cache misses files that are new in resources/ and docs/.
    places = "--distpath", emptied(work / "frozen"), "--workpath", emptied(work / "pyinstaller")
    python("-m", "PyInstaller", *places, "app.spec", cwd=PACKAGING, seconds=1800)
    return work / "frozen" / COMMAND
