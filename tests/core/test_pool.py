import multiprocessing
import os
import subprocess
import sys

import pytest

from bandit_gui.casino.simulate import simulate
from bandit_gui.core.pool import Pool
from tests.helpers import coins, experiment

ENDLESS = experiment(coins(0.5, 0.6), "ucb", rounds=10_000_000, runs=4000)


def test_leaving_the_pool_stops_its_jobs():
    with Pool(2) as pool:
        beats = pool.results(simulate, [(ENDLESS,)] * 5)
        assert [next(beats) for _ in range(15)] == [[]] * 15
    assert not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform == "win32", reason="handles are not inherited there")
def test_workers_end_when_their_parent_is_killed():
    program = """
import os
from bandit_gui.casino.simulate import simulate
from bandit_gui.core.pool import Pool
from tests.core.test_pool import ENDLESS
beats = Pool(2).results(simulate, [(ENDLESS,)] * 2)
print([next(beats) for _ in range(20)], flush=True)
os.kill(os.getpid(), 9)
"""
    # The pipe closes only once every process that inherited it has ended.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30, env=os.environ)
    assert ended.returncode == -9 and ended.stdout.startswith(b"[[]")
