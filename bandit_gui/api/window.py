"""Opens a setup in a window with a process of its own, so that Qt never enters the caller's."""

import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from bandit_gui.api.storing import format_of
from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.gridworld.setup import WorldSetup


def open_in_window(setup: Experiment | WorldSetup) -> None:
    """Returns once the window is up. `cli/shown.py` is the other end."""
    file_format = format_of(setup)
    data = file_format.encode(setup)
    with tempfile.TemporaryFile() as errors:
        window = subprocess.Popen(
            [sys.executable, "-m", "bandit_gui.cli.shown", file_format.suffix],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,  # so that Ctrl+C in Python leaves it open
        )
        assert window.stdin and window.stdout
        with suppress(OSError), window.stdin:  # if it has ended already, it has said why
            window.stdin.write(data)
        with window.stdout:
            is_up = bool(window.stdout.readline())
        if not is_up:
            window.wait()
            errors.seek(0)
            raise InputError(errors.read().decode(errors="replace").strip() or "The window did not open.")
    threading.Thread(target=window.wait, daemon=True).start()
