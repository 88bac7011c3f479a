"""The Windows Setup program, built on Windows or through Wine."""

import os
import shutil
from pathlib import Path, PureWindowsPath

from installers import wine
from installers.freeze import freeze, native_python
from installers.product import (
    BUILD,
    COMMAND,
    DIST,
    FILE_TYPES,
    NAME,
    PACKAGING,
    VERSION,
    version_numbers,
    windows_details,
)
from installers.tools import draft_of, megabytes, require, run, say

SETUP = DIST / f"{NAME.replace(' ', '-')}-{VERSION}-Setup.exe"


def build() -> list[Path]:
    _makensis()  # say that it is missing before the long part
    if os.name == "nt":
        bundle = freeze("windows", native_python())
    else:
        with wine.windows_python() as python:
            bundle = freeze("windows", python)
    say("Packing the Setup program")
    make_setup(bundle, SETUP)
    return [SETUP]


def _makensis() -> str:
    """Its Windows installer does not put it on the PATH."""
    if found := shutil.which("makensis", path=os.path.expandvars("%ProgramFiles(x86)%\\NSIS")):
        return found
    require("makensis")
    return "makensis"


def make_setup(bundle: Path, target: Path, version: str = VERSION, compressor: str = "lzma") -> None:
    facts = BUILD / "windows" / "facts.nsh"
    with draft_of(target) as draft:
        values = {
            "NAME": NAME,
            "COMMAND": COMMAND,
            "VERSION": version,
            "VERSION_NUMBERS": ".".join(map(str, version_numbers(version))),
            "KILOBYTES": round(megabytes(bundle) * 1000),
            "COMPRESSOR": compressor,
            "BUNDLE": bundle / "*",
            "ICON": facts.with_name("artwork") / "app.ico",
            "PANEL": facts.with_name("artwork") / "wizard.bmp",
            "TARGET": draft,
        }
        details = windows_details(version) | {"FileDescription": f"{NAME} Setup"}
        lines = [
            *(f'!define {name} "{value}"' for name, value in values.items()),
            *(f'VIAddVersionKey {name} "{value}"' for name, value in details.items()),
            "!macro EachFileType Do",
            *(f'!insertmacro ${{Do}} "{kind.suffix}" "{kind.description}"' for kind in FILE_TYPES),
            "!macroend",
            "!macro RemoveInstalledFiles",
            *removals(bundle),
            "!macroend",
        ]
        facts.write_text("\n".join(lines) + "\n", encoding="utf-8-sig")
        run(_makensis(), "-V2", f"-DFACTS={facts}", PACKAGING / "setup.nsi")


def removals(bundle: Path) -> list[str]:
    """Each file by name, and each folder only once it is empty, so that nothing of the user's goes."""
    lines = []
    for path in sorted(bundle.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    return lines
