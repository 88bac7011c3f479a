"""A screen for programs that need one, on a machine that has none."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from installers.tools import Failure, Process, require

T = TypeVar("T")


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Yields the value for DISPLAY."""
    require("Xvfb")
    with Process("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x800x24") as server:
        number = wait_for(lambda: re.search(r"^\d+$", server.output, re.MULTILINE), "a screen", server)
        yield f":{number[0]}"


def wait_for(
    look: Callable[[], T | None], what: str, maker: Process | None = None, seconds: float = 180
) -> T:
    """Look until there is something to see, for as long as the process that should make it lives."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        if maker and not maker.running:
            raise maker.failure(f"ended, with no sign of {what}")
        if time.monotonic() > deadline:
            raise Failure(f"No sign of {what} after {seconds:g} seconds.\n{maker.output if maker else ''}")
        time.sleep(0.02)
    return seen
