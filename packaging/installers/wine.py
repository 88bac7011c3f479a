"""A Windows Python on Linux, from conda-forge, run by Wine."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from installers.freeze import PIP_INSTALL, Python, fingerprint
from installers.product import CACHE
from installers.screen import virtual_screen
from installers.tools import cached, require, run

_PYTHON = "3.11"  # 3.12 crashes on Wine 8
# No offers to download Mono or Gecko, no entries in the Linux menu, and no crash dialog to wait at.
QUIET = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d"}
# numpy crashes in Wine's own C runtime, so it gets Microsoft's.
WITH_REAL_RUNTIME = QUIET | {"WINEDLLOVERRIDES": QUIET["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"}


def python_folder() -> Path:
    def make(folder: Path) -> None:
        require("micromamba")
        source = "--platform", "win-64", "--override-channels", "-c", "conda-forge", f"python={_PYTHON}"
        # The licence texts stay in micromamba's own folder, so that is kept in the cache too.
        settings = {"CONDA_OVERRIDE_WIN": "10", "MAMBA_ROOT_PREFIX": str(CACHE / "micromamba")}
        run("micromamba", "create", "--yes", "--prefix", folder, *source, env=settings)
        target = "--target", folder / "Lib" / "site-packages", "--upgrade", "--no-compile"
        run(sys.executable, *PIP_INSTALL, *target, "--platform", "win_amd64", "--python-version", _PYTHON)

    return cached(CACHE / f"windows-python-{fingerprint(_PYTHON)}", make)


@contextmanager
def windows_python() -> Iterator[Python]:
    require("wine", "Xvfb")
    folder, prefix = python_folder(), CACHE / "wine-prefix"
    with virtual_screen() as display:
        place = {"WINEPREFIX": str(prefix), "DISPLAY": display}
        try:
            cached(prefix, lambda _: run("wine", "winecfg", "-v", "win10", env=place | QUIET))
            search = {"WINEPATH": f"Z:{folder};Z:{folder}/Library/bin".replace("/", "\\")}
            yield partial(run, "wine", folder / "python.exe", env=place | WITH_REAL_RUNTIME | search)
        finally:
            run("wineserver", "--kill", env=place, status=None)  # this prefix's own
