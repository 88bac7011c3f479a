"""The macOS .app, in a disk image."""

import platform
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installers.freeze import freeze, native_python
from installers.product import BUILD, COMMAND, DIST, FILE_TYPES, NAME, VERSION
from installers.tools import Failure, draft_of, emptied, run

DMG = DIST / f"{NAME.replace(' ', '-')}-{VERSION}-{platform.machine()}.dmg"
OLDEST_SYSTEM = 14  # pip picks numpy's wheel for macOS 14 on any Mac that can run it; Qt needs 12


def build() -> list[Path]:
    app, volume = make_app(), emptied(BUILD / "macos" / "volume")
    run("ditto", app, volume / app.name)  # keeps the links and the signature
    (volume / "Applications").symlink_to("/Applications")
    with draft_of(DMG) as draft:
        run("hdiutil", "create", "-volname", NAME, "-srcfolder", volume, "-format", "ULFO", "-ov", draft)
    return [DMG]


def make_app() -> Path:
    if platform.system() != "Darwin":
        raise Failure("The macOS app can only be built on a Mac.")
    return freeze("macos", native_python()).with_name(f"{NAME}.app")


def refuse_newer_wheels(packages: Iterable[metadata.Distribution]) -> None:
    """pip picks wheels for the Mac that builds, and these may not load on the oldest that the app names."""
    for package in packages:
        systems = [int(found) for found in re.findall(r"-macosx_(\d+)_", package.read_text("WHEEL") or "")]
        if systems and min(systems) > OLDEST_SYSTEM:
            raise Failure(f"{package.name} needs macOS {min(systems)}. Raise OLDEST_SYSTEM in {__file__}.")


def property_list() -> dict[str, object]:
    kinds = {f"{COMMAND}.{kind.noun}": kind for kind in FILE_TYPES}
    return {
        "LSMinimumSystemVersion": f"{OLDEST_SYSTEM}.0",
        "NSHighResolutionCapable": True,
        "LSApplicationCategoryType": "public.app-category.education",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": kind.description,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [identifier],
            }
            for identifier, kind in kinds.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": kind.description,
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": [kind.suffix[1:]]},
            }
            for identifier, kind in kinds.items()
        ],
    }
