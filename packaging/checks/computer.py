"""A clean Debian with one ordinary user and a screen. All changes to it are lost when the check ends."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.product import CACHE
from installers.screen import virtual_screen, wait_for
from installers.tools import Failure, Process, Word, cached, require, run

USER = "student"
HOME = f"/home/{USER}"
APT = ("apt-get", "--yes", "--no-install-recommends")
_BASICS = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive"}
_INSIDE = "BANDIT_GUI_CHECK_NAMESPACE"


class Computer:
    def __init__(self, root: Path, display: str = "") -> None:
        self.root = root
        self.home = root / HOME[1:]
        self._display = {"DISPLAY": display}

    def start(self, *command: Word, user: str = USER, **variables: str) -> Process:
        home = HOME if user == USER else "/root"
        settings = _BASICS | self._display | {"HOME": home, "USER": user} | variables
        assignments = (f"{name}={value}" for name, value in settings.items() if value)
        return Process("chroot", f"--userspec={user}", self.root, "env", "-iC", home, *assignments, *command)

    def run(self, *command: Word, user: str = USER, status: int | None = 0, **variables: str) -> str:
        with self.start(*command, user=user, **variables) as process:
            return process.finish(status=status)

    def as_root(self, *command: Word) -> str:
        return self.run(*command, user="root")

    def receive(self, file: Path) -> str:
        """Put a file in the user's home, and return its path there."""
        Path(shutil.copy(file, self.home)).chmod(0o755)
        return f"{HOME}/{file.name}"

    def window(self, title: str, of: Process | None = None, least_width: int = 1000) -> str:
        """Wait for a window whose title matches a pattern, and return its number.

        The width tells the app's main window from any small one that shows before it.
        """

        def look() -> str | None:
            search = "search", "--onlyvisible", "--name", title, "getwindowgeometry", "--shell", "%@"
            listed = run("xdotool", *search, env=self._display, status=None)
            found = re.findall(r"WINDOW=(\d+).*?WIDTH=(\d+)", listed, re.DOTALL)
            return next((number for number, width in found if int(width) >= least_width), None)

        return wait_for(look, f'a window called "{title}"', of)

    def click(self, window: str, right: float, down: float) -> None:
        """At shares of the window's width and height."""
        size = re.search(r"(\d+)x(\d+)", run("xdotool", "getwindowgeometry", window, env=self._display))
        assert size
        place = str(round(right * int(size[1]))), str(round(down * int(size[2])))
        run("xdotool", "mousemove", "--window", window, *place, "click", "1", env=self._display)

    def photograph(self, path: Path, settle: float = 1.5) -> None:
        time.sleep(settle)
        run("import", "-window", "root", path, env=self._display)


@contextmanager
def clean_computer(release: str, *packages: str) -> Iterator[Computer]:
    _enter_namespace()

    def make(folder: Path) -> None:
        run("debootstrap", "--variant=minbase", release, folder, seconds=1800)
        if packages:
            Computer(folder).as_root(*APT, "install", *packages)

    pristine = cached(CACHE / "-".join(["debian", release, *packages]), make)
    scratch, downloads = CACHE / "scratch", CACHE / f"downloads-{release}"
    for folder in (scratch, downloads):
        folder.mkdir(exist_ok=True)
    run("mount", "-t", "tmpfs", "tmpfs", scratch)
    root, changes, work = (scratch / name for name in ("root", "changes", "work"))
    for folder in (root, changes, work):
        folder.mkdir()
        folder.chmod(0o755)
    run(
        "mount", "-t", "overlay", "-o", f"lowerdir={pristine},upperdir={changes},workdir={work}", "none", root
    )
    run("mount", "-t", "proc", "proc", root / "proc")
    run("mount", "-t", "tmpfs", "tmpfs", root / "dev" / "shm")
    run("mount", "--bind", downloads, root / "var/cache/apt/archives")
    shutil.copy("/etc/resolv.conf", root / "etc")
    with virtual_screen() as display:
        computer = Computer(root, display)
        computer.as_root("useradd", "--create-home", USER)
        yield computer


def _enter_namespace() -> None:
    """Start the command again with mounts and processes of its own, so that none of either outlives it."""
    if sys.platform != "linux" or os.geteuid() != 0:
        raise Failure("This check runs on Linux, as root. Put sudo before the command.")
    require("debootstrap", "unshare", "Xvfb", "xdotool", "import")
    if _INSIDE not in os.environ:
        os.environ[_INSIDE] = "1"
        own = "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"
        first = "sh", "-c", '"$@"; exit $?', "sh"  # the first process must clear up orphans, as a shell does
        os.execvp("unshare", ["unshare", *own, *first, sys.executable, *sys.argv])
