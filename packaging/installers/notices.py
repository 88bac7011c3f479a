"""Gathers the licence of everything that went into the frozen app. Runs inside PyInstaller."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from installers.contents import is_system_library
from installers.product import PACKAGING
from installers.tools import Failure, emptied, files_in

from bandit_gui.ui.window.notices import package_notice  # isort: skip (product puts the app on the path)

_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}  # their wheels hold no licence text
Notices = Iterator[tuple[str, str]]  # title and text


def write(folder: Path, sources: Iterable[str | None]) -> list[Path]:
    """One file for each component that one of the bundled `sources` came from."""
    bundled = {Path(source) for source in sources if source}
    emptied(folder)
    for title, text in (*_qt(), *_python(), *_wheels(bundled), *_conda(bundled), *_debian(bundled)):
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    return files_in(folder)


def _joined(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)


def _kept(*names: str) -> str:
    return _joined(PACKAGING / "licences" / f"{name}.txt" for name in names)


def _qt() -> Notices:
    version = metadata.version("PySide6-Essentials")
    preface = _kept("Qt").format(version=version, series=version.rpartition(".")[0])
    yield f"Qt and PySide6 {version}", f"{preface}\n\n{_kept('LGPL-3.0', 'GPL-3.0')}"


def _python() -> Notices:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    if not (found := [path for folder in folders for path in folder.glob("LICENSE*.txt")]):
        raise Failure(f"Python's LICENSE.txt is not in {folders[0]} or {folders[1]}.")
    yield f"Python {platform.python_version()}", _joined(found[:1])


def _wheels(bundled: set[Path]) -> Notices:
    for package in metadata.distributions(path=[sysconfig.get_path("purelib")]):
        files = [Path(str(file.locate())) for file in package.files or []]
        name = package.name.lower().replace("-", "_")
        # PyInstaller's own part is the program file itself.
        if name not in _QT_PACKAGES and (name == "pyinstaller" or bundled.intersection(files)):
            title, text = package_notice(package)
            yield (
                title,
                text + "".join(compiled_in(file) for file in files if file.match("*.cyclonedx.json")),
            )


def compiled_in(bill_of_materials: Path) -> str:
    """The Rust crates that a wheel lists, and their licences, which it does not hold."""
    listed = json.loads(bill_of_materials.read_bytes()).get("components", [])
    lines, texts = [], []
    for crate in (crate for crate in listed if crate.get("scope") != "excluded"):
        name, terms = crate["name"], " AND ".join(licence["expression"] for licence in crate["licenses"])
        lines.append(f"{name} {crate['version']}, by {crate.get('author', 'its authors')}: {terms}")
        if not _apache_is_enough(terms):
            if not (own := PACKAGING / "licences" / "crates" / f"{name}.txt").is_file():
                raise Failure(f"The crate {name} ({terms}) must ship with its own licence. Put it in {own}.")
            texts.append(f"The licence of {name}:\n\n{_joined([own])}")
    apache = f"Those that offer the Apache licence are used under it:\n\n{_kept('Apache-2.0')}"
    return "\n\n".join(["", "Compiled into it:", "\n".join(lines), *texts, apache])


def _apache_is_enough(terms: str) -> bool:
    """Apache's one text serves all who offer it. The MIT and BSD texts each name their own author."""
    return "AND" not in terms.split() and "Apache-2.0" in re.split(r"\s+OR\s+", terms)


def _conda(bundled: set[Path]) -> Notices:
    """The Windows Python that runs under Wine has its libraries as conda packages."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and any(Path(sys.base_prefix, f) in bundled for f in package["files"]):
            texts = files_in(Path(package["extracted_package_dir"], "info", "licenses"))
            yield f"{package['name']} {package['version']}", f"{package['license']}\n\n{_joined(texts)}"


def _debian(bundled: set[Path]) -> Notices:
    from installers.linux import debian_package

    for path in bundled:
        if path.match("lib*.so.*") and is_system_library(path.name, str(path)):
            package = debian_package(path.name)
            yield package, _joined([Path("/usr/share/doc", package, "copyright")])
