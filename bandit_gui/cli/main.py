"""Arguments: open the window, run a file without it, or test the installation."""

import argparse
import gc
import importlib
import io
import multiprocessing
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from bandit_gui import APP_NAME, __version__
from bandit_gui.core.errors import OUT_OF_MEMORY, InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


def main(arguments: list[str] | None = None) -> int:
    multiprocessing.freeze_support()
    if arguments is None and sys.argv[1:2] == ["run"]:
        _load_quickly("bandit_gui.cli.run")
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no ε by default
    commands = {"run": _run, "fit": _fit, "mark": _mark, "self-test": _self_test}
    try:
        if arguments and arguments[0] in commands:
            return commands[arguments[0]](arguments[1:])
        return _window(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except MemoryError:
        print(OUT_OF_MEMORY, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = None
        return 141


def _load_quickly(module: str) -> None:
    """For a process of our own. Idle threads and the search for garbage took a third of a short run."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # numpy's threads then sleep instead of spinning
    gc.disable()
    importlib.import_module(module)
    gc.freeze()
    gc.enable()


# Each command imports only what it needs: `run` works without Qt, and starts quickly.


def _window(arguments: list[str]) -> int:
    parser = _Parser(
        prog="bandit-gui",
        description=f"Open the {APP_NAME} window.",
        epilog="Also: `bandit-gui run` simulates without a window, `bandit-gui fit` finds the strategies "
        "that people play like, `bandit-gui mark` scores a class challenge, and `bandit-gui self-test` "
        "checks the installation. Each has its own --help.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a file to open")
    parser.add_argument("--version", action="version", version=f"{APP_NAME} {__version__}")
    file = parser.parse_args(arguments).file
    if file and not file.exists():
        raise InputError(f"Cannot open {file}: no such file.")

    from bandit_gui.ui.system import require_qt

    require_qt()
    from bandit_gui.ui.app import open_window

    return open_window(file)


def _self_test(arguments: list[str]) -> int:
    parser = _Parser(prog="bandit-gui self-test", description="Drive the real window through every tab.")
    parser.add_argument("folder", type=Path, help="where to save a screenshot of each tab")
    folder = parser.parse_args(arguments).folder

    from bandit_gui.ui.system import require_qt

    require_qt()
    from bandit_gui.ui.self_test.run import self_test

    return self_test(folder)


def _run(arguments: list[str]) -> int:
    from bandit_gui.cli import run

    return _carry_out(run, arguments, "Simulate without a window and print the results.")


def _fit(arguments: list[str]) -> int:
    from bandit_gui.cli import fit

    return _carry_out(fit, arguments, "Fit strategies to a table of people's choices.")


def _mark(arguments: list[str]) -> int:
    from bandit_gui.cli import mark

    return _carry_out(mark, arguments, "Score the results of a class challenge.")


def _carry_out(command: ModuleType, arguments: list[str], description: str) -> int:
    parser = _Parser(prog=f"bandit-gui {command.__name__.rpartition('.')[2]}", description=description)
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))
    return 0
