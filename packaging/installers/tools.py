"""Runs other programs, so that a missing, failing or stuck one ends in a clear message."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

Word = str | Path
Environment = Mapping[str, str]

_DEBIAN_PACKAGES = {
    "Xvfb": "xvfb",
    "dpkg-deb": "dpkg",
    "import": "imagemagick",
    "makensis": "nsis",
    "objdump": "binutils",
    "strip": "binutils",
    "unshare": "util-linux",
    "wine": "wine wine64",
}
_MICROMAMBA = "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"


class Failure(Exception):
    """Its message is all that the person running the command needs."""


def reporting_failure(main: Callable[[], None]) -> int:
    try:
        main()
    except Failure as failure:
        print(f"FAILED: {failure}", file=sys.stderr)
        return 1
    return 0


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        raise Failure("\n".join(f"{program} is missing. {_how_to_install(program)}" for program in missing))


def _how_to_install(program: str) -> str:
    if program == "micromamba":
        return _MICROMAMBA
    if program == "makensis" and os.name == "nt":
        return "Run: winget install NSIS.NSIS"
    return f"On Debian or Ubuntu, run: sudo apt install {_DEBIAN_PACKAGES.get(program, program)}"


class Process:
    """A program in the background, which ends with the `with` block."""

    def __init__(self, *command: Word, env: Environment | None = None, cwd: Path | None = None) -> None:
        self._name = " ".join(map(str, command))
        self._lines: list[str] = []
        self._popen = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # never a file, over which Wine raises a dialog
            stderr=subprocess.STDOUT,
            env={**os.environ, **(env or {})},
            cwd=cwd,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as lines:
            for line in lines:
                self._lines.append(line)

    @property
    def output(self) -> str:
        return "".join(self._lines)

    @property
    def running(self) -> bool:
        return self._popen.poll() is None

    def finish(self, seconds: float = 600, status: int | None = 0) -> str:
        """Its output, once it has ended with this status; None accepts any."""
        try:
            ended = self._popen.wait(seconds)
        except subprocess.TimeoutExpired:
            raise self.failure(f"did not end within {seconds:g} seconds") from None
        self._reader.join(2)  # a server that it started may hold the pipe open
        if status not in (None, ended):
            raise self.failure(f"ended with status {ended}")
        return self.output

    def failure(self, what: str) -> Failure:
        return Failure(f"`{self._name}` {what}. Its last words:\n{''.join(self._lines[-40:])}")

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        if self.running and sys.platform != "win32":
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(self.pid, signal.SIGTERM)
                self._popen.wait(5)
        self._popen.kill()
        self._popen.wait()


def run(
    *command: Word,
    env: Environment | None = None,
    cwd: Path | None = None,
    seconds: float = 900,
    status: int | None = 0,
) -> str:
    with Process(*command, env=env, cwd=cwd) as process:
        return process.finish(seconds, status)


def say(step: str) -> None:
    print(step, flush=True)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def cached(folder: Path, make: Callable[[Path], object]) -> Path:
    """Make the folder once. One that was left half made is made again."""
    done = folder.with_name(f"{folder.name}.done")
    if not (done.exists() and folder.exists()):
        say(f"Preparing {folder} (only the first time)")
        done.unlink(missing_ok=True)
        emptied(folder).rmdir()
        make(folder)
        done.touch()
    return folder


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A file to write, which takes the target's place only when it is whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"draft-{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def megabytes(path: Path) -> float:
    """Of a file, or of all the files in a folder."""
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path])) / 1e6
