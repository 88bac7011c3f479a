# PyInstaller's recipe for all three systems: one folder, which starts faster than one file.
# build.py runs it, after drawing the icons.
import sys
from importlib import metadata

sys.path.insert(0, SPECPATH)

from installers import contents, notices, product

system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
work = product.BUILD / system

analysis = Analysis(
    [str(product.PACKAGING / "launch.py")],
    pathex=[str(product.ROOT)],
    datas=[(str(product.ROOT / name), f"bandit_gui/{name}") for name in ("resources", "docs")],
    hiddenimports=contents.LAZY_MODULES,
    excludes=contents.UNUSED_MODULES,
)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(*entry[:2])]
datas = [entry for entry in analysis.datas if contents.is_wanted(*entry[:2])]
written = notices.write(work / "licences", [source for _, source, _ in [*analysis.pure, *binaries]])
datas += [(f"bandit_gui/licences/{path.name}", str(path), "DATA") for path in written]
modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if system == "windows":
    from PyInstaller.utils.win32 import versioninfo as info

    texts = [info.StringStruct(*pair) for pair in product.windows_details().items()]
    numbers = product.version_numbers(product.VERSION)
    details = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([info.StringTable("040904B0", texts)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])]),
        ],
    )
    looks = {"icon": str(work / "artwork" / "app.ico"), "version": details}
    # A Windows program has a console always or never, so the window and the command get one each.
    programs = [program(product.NAME, console=False, **looks), program(product.COMMAND, **looks)]
else:
    programs = [program(product.COMMAND, console=system == "linux")]

folder = COLLECT(*programs, binaries, datas, name=product.COMMAND, upx=False)

if system == "macos":
    from installers import macos

    macos.refuse_newer_wheels(metadata.distributions())
    BUNDLE(
        folder,
        name=f"{product.NAME}.app",
        icon=str(work / "artwork" / "app.icns"),
        bundle_identifier=product.COMMAND,
        version=product.VERSION,
        info_plist=macos.property_list(),
    )
