"""The .deb and the tar.gz, on a Debian that has no Python."""

import os
import shutil
import time
from pathlib import Path

from installers.linux import DEB, INSTALLED, PORTABLE, debian_version, make_deb
from installers.product import COMMAND, FILE_TYPES, NAME, ROOT
from installers.screen import wait_for
from installers.tools import Process, megabytes, require, say

from checks.computer import APT, HOME, USER, Computer, clean_computer
from checks.verdicts import (
    DROPPED_FILE,
    NEXT_VERSION,
    SHORT_RUN,
    expect,
    expect_built,
    expect_notices,
    expect_results,
    expect_self_test,
)

_SLOWEST_START = 1.5  # seconds; the aim is about one
_PORTABLE_PROGRAM = f"{HOME}/My apps/{COMMAND}/{COMMAND}"


def check(pictures: Path) -> None:
    require("weston")
    with clean_computer("bookworm") as computer:
        expect_built(DEB, "linux", most_megabytes=80)
        expect_built(PORTABLE, "linux")
        _install(computer)
        tested = computer.start(COMMAND, "self-test", "deb")
        expect_self_test(tested, computer.home / "deb", "from the .deb, on X11", pictures / "deb")
        _time_start(computer)
        _open_by_file_type(computer, pictures)
        _upgrade_and_remove(computer)
        _portable_on_wayland(computer, pictures)
        _missing_libraries(computer)


def _install(computer: Computer) -> None:
    computer.as_root(*APT, "update")
    computer.as_root(*APT, "install", computer.receive(DEB))
    installed = computer.root / INSTALLED
    expect(
        not [*computer.root.glob("usr/bin/python*")],
        f"it installs with no Python ({megabytes(installed):.0f} MB)",
    )
    expect_notices(installed)


def _time_start(computer: Computer) -> None:
    clock, processor = [], []
    for _ in range(5):
        start = time.perf_counter()
        with computer.start(COMMAND, BANDIT_GUI_HOME=f"/tmp/start-{start}") as app:
            computer.window(NAME, app)
            clock.append(time.perf_counter() - start)
            ticks = Path(f"/proc/{app.pid}/task/{app.pid}/stat").read_text().split()[13:15]
            processor.append(sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))
    # On a busy machine the clock mostly measures other programs.
    times = f"{min(clock):.2f} s by the clock, {min(processor):.2f} s of processor time"
    expect(min(*clock, *processor) < _SLOWEST_START, f"the first window shows in about a second ({times})")


def _open_by_file_type(computer: Computer, pictures: Path) -> None:
    """`gio` opens a file just as a file manager does."""
    computer.as_root(*APT, "install", "libglib2.0-bin", "shared-mime-info", "desktop-file-utils")
    complaints = computer.run("desktop-file-validate", f"/usr/share/applications/{COMMAND}.desktop")
    expect(not complaints, f"the menu entry is valid {complaints}".strip())
    for kind in FILE_TYPES:
        file = computer.home / f"My café{kind.suffix}"
        shutil.copy(min(ROOT.glob("resources/presets/*.bandit")), file)
        known = kind.media_type in computer.run("gio", "info", "-a", "standard::content-type", file.name)
        ours = f"{COMMAND}.desktop" in computer.run("gio", "mime", kind.media_type)
        expect(known and ours, f"{kind.suffix} files belong to the app")
    with computer.start("sh", "-c", "gio open 'My café.bandit' && sleep 600") as opener:
        computer.window("^My caf", opener)
        computer.photograph(pictures / "opened-file.png")
    say("ok: opening a .bandit file starts the app with it")


def _upgrade_and_remove(computer: Computer) -> None:
    game = f".local/share/{COMMAND}/games/mine.bandit-game"
    computer.run("install", "-D", "My café.bandit-game", game)
    installed, newer = computer.root / INSTALLED, computer.root / "tmp" / "next"
    shutil.copytree(installed, newer, symlinks=True)
    (newer / DROPPED_FILE).unlink()
    make_deb(newer, newer.with_suffix(".deb"), NEXT_VERSION, level=1)
    computer.as_root(*APT, "install", "/tmp/next.deb")
    version = computer.run("dpkg-query", "--show", COMMAND).split()[-1]
    expect(version == debian_version(NEXT_VERSION), "it upgrades")
    expect(not (installed / DROPPED_FILE).exists(), "no file of the old version stays")
    expect_results(computer.run(COMMAND, *SHORT_RUN), "the upgraded app runs")
    computer.as_root(*APT, "purge", COMMAND)
    left = [str(path) for top in ("opt", "usr") for path in (computer.root / top).rglob("*bandit*")]
    expect(not left, f"removing it leaves nothing behind {' '.join(left)}".strip())
    expect((computer.home / game).read_bytes(), "the user's games are kept")


def _portable_on_wayland(computer: Computer, pictures: Path) -> None:
    computer.run("mkdir", "My apps")
    computer.run("tar", "-xf", computer.receive(PORTABLE), "-C", "My apps")
    sockets = computer.root / "run" / "desktop"
    sockets.mkdir(mode=0o700)
    options = "--backend=headless-backend.so", "--use-pixman", "--width=1366", "--height=800", "--no-config"
    with Process("weston", *options, "--socket=screen", env={"XDG_RUNTIME_DIR": str(sockets)}) as weston:
        wait_for((sockets / "screen").exists, "a Wayland screen", weston)
        computer.as_root("chown", "-R", USER, "/run/desktop")
        # With no X11 display to fall back on.
        desktop = {"DISPLAY": "", "WAYLAND_DISPLAY": "screen", "XDG_RUNTIME_DIR": "/run/desktop"}
        tested = computer.start(_PORTABLE_PROGRAM, "self-test", "wayland", **desktop)
        expect_self_test(
            tested, computer.home / "wayland", "from the tar.gz, on Wayland", pictures / "wayland"
        )


def _missing_libraries(computer: Computer) -> None:
    """Qt's X11 plugin needs the first, and Qt itself the second."""
    for library, package in (("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"), ("libEGL.so.1", "libegl1")):
        computer.as_root("dpkg", "--remove", "--force-depends", package)
        advice = computer.run(_PORTABLE_PROGRAM, status=2)
        expect(library in advice and package in advice, f"without {library} it says what to install")
