"""The licences of the software that the app is built on. Importable without Qt."""

import re
from importlib import metadata

from bandit_gui.core.bundled import RESOURCES

BUNDLED = RESOURCES.with_name("licences")  # the installers put a file here for each part that they carry


def notices() -> dict[str, str]:
    """Each part's title and licence."""
    if BUNDLED.is_dir():
        found = {path.stem: path.read_text(encoding="utf-8") for path in BUNDLED.glob("*.txt")}
    else:
        needs = [need for need in metadata.requires("bandit-gui") or [] if "extra ==" not in need]
        found = dict(package_notice(metadata.distribution(re.split(r"[^\w.-]", need)[0])) for need in needs)
    return {title: found[title] for title in sorted(found, key=str.casefold)}


def package_notice(package: metadata.Distribution) -> tuple[str, str]:
    """A Python package's title, and what it says about its own licence."""
    title = f"{package.name} {package.version}"
    fields = ("License-Expression", "License", "Home-page", "Project-URL")
    facts = [fact for field in fields for fact in package.metadata.get_all(field, [])]
    texts = [
        file.read_text(encoding="utf-8")
        for file in sorted(package.files or [], key=lambda file: len(file.parts))  # its own comes first
        if file.parts[0].endswith(".dist-info") and re.search("LICEN[CS]E|COPYING|NOTICE", file.name.upper())
    ]
    return title, "\n\n".join(["\n".join([title, *facts]), *texts])
