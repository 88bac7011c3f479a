"""A disk that can fill up, hold a file for a moment, or see its process killed."""

import errno
import os
import time
from contextlib import contextmanager
from unittest.mock import patch


class Killed(BaseException):
    pass


FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
IN_USE = PermissionError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def failing(error, after=0, times=10**9):
    """Saves and deletions work `after` times, and then fail `times` times. Nothing waits."""
    calls = 0

    def flaky(real):
        def call(path, *more):
            nonlocal calls
            if more or ".saving-" not in str(path) or isinstance(error, Killed):
                calls += 1
                if after < calls <= after + times:
                    raise error.with_traceback(None)
            return real(path, *more)

        return call

    with (
        patch.object(os, "replace", flaky(os.replace)),
        patch.object(os, "unlink", flaky(os.unlink)),
        patch.object(time, "sleep"),
    ):
        yield
