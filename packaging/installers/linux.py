"""The Linux bundle, as a .deb and as a portable tar.gz."""

import platform
import re
import shutil
import tarfile
from pathlib import Path

from installers.contents import CARRIED_LIBRARIES
from installers.freeze import freeze, native_python
from installers.product import BUILD, COMMAND, DIST, FILE_TYPES, ICON, NAME, ROOT, SUMMARY, VERSION
from installers.tools import Failure, draft_of, emptied, files_in, megabytes, require, run, say

_ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
DEB = DIST / f"{COMMAND}_{VERSION}_{_ARCHITECTURE}.deb"
PORTABLE = DIST / f"{COMMAND}-{VERSION}-linux-{platform.machine()}.tar.gz"
INSTALLED = f"opt/{COMMAND}"
_OPTIONAL = {"libqgtk3.so"}  # Qt uses it where the desktop has GTK, and does without elsewhere


def build() -> list[Path]:
    bundle = make_bundle()
    say("Packing the .deb and the tar.gz")
    make_deb(bundle, DEB)
    with draft_of(PORTABLE) as draft, tarfile.open(draft, "w:gz", compresslevel=6) as archive:
        archive.add(bundle, COMMAND, filter=_as_anyones)
    return [DEB, PORTABLE]


def make_bundle() -> Path:
    if platform.system() != "Linux" or not shutil.which("dpkg-deb"):
        raise Failure("The Linux installers are built on Debian or Ubuntu.")
    require("objdump", "strip")
    for library in CARRIED_LIBRARIES:
        debian_package(f"{library}.so.*")  # PyInstaller would only warn
    bundle = freeze("linux", native_python())
    # Only Python's own files: stripping damages the libraries in numpy's wheel.
    run("strip", "--strip-unneeded", *bundle.rglob("libpython*"), *bundle.rglob("lib-dynload/*.so"))
    return bundle


def _as_anyones(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def make_deb(bundle: Path, target: Path, version: str = VERSION, level: int = 15) -> None:
    tree = emptied(BUILD / "linux" / "deb")
    shutil.copytree(bundle, tree / INSTALLED, symlinks=True)
    licences = "_internal/bandit_gui/licences"
    texts = {
        "DEBIAN/control": _control(bundle, version),
        f"usr/share/applications/{COMMAND}.desktop": desktop_entry(),
        f"usr/share/mime/packages/{COMMAND}.xml": media_types(),
        f"usr/share/icons/hicolor/scalable/apps/{COMMAND}.svg": ICON.read_text(encoding="utf-8"),
        f"usr/share/doc/{COMMAND}/copyright": f"The licences of the software that {NAME} bundles are in\n"
        f"/{INSTALLED}/{licences}\n",
    }
    for name, text in texts.items():
        _with_folder(tree / name).write_text(text, encoding="utf-8")
    icon = _with_folder(tree / f"usr/share/icons/hicolor/256x256/apps/{COMMAND}.png")
    shutil.copy(BUILD / "linux" / "artwork" / "app.png", icon)
    _with_folder(tree / "usr/bin" / COMMAND).symlink_to(f"/{INSTALLED}/{COMMAND}")
    run("chmod", "-R", "u=rwX,go=rX", tree)  # whatever the builder's umask
    with draft_of(target) as draft:
        run("dpkg-deb", "--root-owner-group", "-Zzstd", f"-z{level}", "--build", tree, draft)


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _control(bundle: Path, version: str) -> str:
    return f"""\
Package: {COMMAND}
Version: {debian_version(version)}
Architecture: {_ARCHITECTURE}
Maintainer: {_maintainer()}
Installed-Size: {round(megabytes(bundle) * 1e6 / 1024)}
Depends: {", ".join(_dependencies(bundle))}, fonts-dejavu-core
Recommends: hicolor-icon-theme, shared-mime-info
Section: education
Priority: optional
Description: {SUMMARY}
 When should you try something new, and when stay with what works? Play slot
 machines, compare strategies and see why the good ones win.
"""


def debian_version(version: str) -> str:
    """Debian sorts 1.0~rc1 before 1.0, but 1.0rc1 after it."""
    return re.sub(r"\.?(a|b|rc|dev)(?=\d)", r"~\1", version)


def _maintainer() -> str:
    """Debian requires one, so it is whoever builds the package, if git knows them."""
    if not shutil.which("git"):
        return NAME
    name, email = (
        run("git", "config", f"user.{k}", cwd=ROOT, status=None).strip() for k in ("name", "email")
    )
    return f"{name} <{email}>" if name and email else NAME


def _dependencies(bundle: Path) -> list[str]:
    """The packages with the libraries that the bundle links to and does not carry."""
    files = [path for path in files_in(bundle) if ".so" in path.suffixes or path.name == COMMAND]
    headers = run("objdump", "-p", *(path for path in files if path.name not in _OPTIONAL))
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in files}
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    return [f"libc6 (>= 2.{glibc})", *sorted({debian_package(library) for library in needed} - {"libc6"})]


def debian_package(library: str) -> str:
    owners = run("dpkg", "-S", f"*/lib/{platform.machine()}-linux-gnu/{library}", status=None)
    if not (owner := re.search(r"^([a-z0-9.+-]+)(:\w+)?: /", owners, re.MULTILINE)):
        raise Failure(f"{library} is missing. Run: sudo apt install $(cat packaging/debian-packages.txt)")
    return owner[1]


def desktop_entry() -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={SUMMARY}
Exec={COMMAND} %f
Icon={COMMAND}
Terminal=false
Categories=Education;Math;
Keywords=bandit;exploration;reinforcement learning;
MimeType={"".join(f"{kind.media_type};" for kind in FILE_TYPES)}
StartupWMClass={NAME}
"""


def media_types() -> str:
    entries = "".join(
        f"""\
  <mime-type type="{kind.media_type}">
    <comment>{kind.description}</comment>
    <sub-class-of type="application/json"/>
    <icon name="{COMMAND}"/>
    <glob pattern="*{kind.suffix}"/>
  </mime-type>
"""
        for kind in FILE_TYPES
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{entries}</mime-info>
"""
