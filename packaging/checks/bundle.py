"""The quick check: the app still works when frozen."""

import sys
from pathlib import Path

from installers import linux, macos
from installers.freeze import freeze, native_python
from installers.product import COMMAND
from installers.screen import virtual_screen
from installers.tools import Process, run

from checks.verdicts import SHORT_RUN, expect_notices, expect_results, expect_self_test


def check(pictures: Path) -> None:
    if sys.platform == "darwin":
        app = macos.make_app()
        _try(app, app / "Contents" / "MacOS" / COMMAND, pictures, {})
    elif sys.platform == "win32":
        bundle = freeze("windows", native_python())
        _try(bundle, bundle / f"{COMMAND}.exe", pictures, {})
    else:
        bundle = linux.make_bundle()
        with virtual_screen() as display:
            _try(bundle, bundle / COMMAND, pictures, {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"})


def _try(bundle: Path, program: Path, pictures: Path, screen: dict[str, str]) -> None:
    expect_notices(bundle)
    expect_results(run(program, *SHORT_RUN), "`run` prints results")
    expect_self_test(Process(program, "self-test", pictures, env=screen), pictures, "when frozen")
