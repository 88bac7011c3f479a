"""Spreads jobs over the processor's cores, and leaves no process behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from types import ModuleType
from typing import Any, Self, TypeVar

T = TypeVar("T")

HEARTBEAT_SECONDS = 0.03
_hiding = threading.Lock()
# Set in each worker process.
_stopping: Event
_shares: Any


def core_count() -> int:
    """The cores this process may use; Windows cannot wait on more than 61 workers."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 61)


class Pool:
    """A process pool whose jobs are generators, so that closing it stops them at their next yield."""

    def __init__(self, cores: int, followed: int = 0) -> None:
        """`shares` follows the first so many jobs, which must report `Progress`."""
        # Read by each worker as it loads numpy, whose own threads would otherwise fight over the same cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        context = multiprocessing.get_context("spawn")  # forking a process that has Qt threads is unsafe
        self._stopping = context.Event()
        self.shares = context.RawArray("d", followed)
        self._executor = ProcessPoolExecutor(cores, context, _start_worker, (self._stopping, self.shares))

    def results(
        self, job: Callable[..., Iterable[T]], arguments: Sequence[tuple[Any, ...]]
    ) -> Iterator[list[tuple[int, T]]]:
        """Yield (index, last report) of the jobs that just ended; an empty list is a chance to stop."""
        with script_hidden():  # the workers start now
            waiting = {
                self._executor.submit(_finish, job, each, index): index
                for index, each in enumerate(arguments)
            }
        del arguments  # they can be large, and the executor drops each once it is done
        while waiting:
            done, _ = wait(waiting, HEARTBEAT_SECONDS, FIRST_COMPLETED)
            yield [(waiting.pop(future), future.result()) for future in done]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._executor.shutdown(cancel_futures=True)


@contextmanager
def script_hidden() -> Iterator[None]:
    """Or each new worker would run the user's script again from the top. No job needs anything of it."""
    with _hiding:  # or of two jobs' threads, the later could put the blank one back
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = script


def _start_worker(stopping: Event, shares: Any) -> None:
    global _stopping, _shares
    _stopping, _shares = stopping, shares
    follow_parent()


def follow_parent() -> None:
    """For a child process: it ends when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _finish(job: Callable[..., Iterable[Any]], arguments: tuple[Any, ...], index: int) -> Any:
    report = None
    for report in job(*arguments):
        if _stopping.is_set():
            return None
        if index < len(_shares):
            _shares[index] = report.share
    return report
