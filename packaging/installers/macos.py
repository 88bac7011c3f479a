"""The macOS .app, in a disk image."""

import platform
from pathlib import Path

from installers.freeze import freeze, native_python
from installers.product import BUILD, COMMAND, DIST, FILE_TYPES, NAME, VERSION
from installers.tools import Failure, draft_of, emptied, run

DMG = DIST / f"{NAME.replace(' ', '-')}-{VERSION}-{platform.machine()}.dmg"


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


def property_list() -> dict[str, object]:
    kinds = {f"{COMMAND}.{kind.noun}": kind for kind in FILE_TYPES}
    return {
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
