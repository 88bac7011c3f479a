import numpy as np

from bandit_gui.casino import simulate
from bandit_gui.core.errors import OUT_OF_MEMORY
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.views.comparison import Comparison
from tests.helpers import coins, experiment


def comparison(user):
    return user.open_tab(CompareTab).findChild(Comparison)


def test_restarting_and_stopping_end_jobs_that_are_still_setting_up(user, monkeypatch):
    open_jobs, make_shards = [], simulate.make_shards

    def never_done(setup):
        open_jobs.append(setup)
        try:
            shard = next(make_shards(setup))
            while True:
                yield shard
        finally:
            open_jobs.pop()

    monkeypatch.setattr(simulate, "make_shards", never_done)
    user.window.setup.replace(experiment(coins(0.5), "greedy"), "test")
    bar = comparison(user).bar
    for _ in range(5):
        user.click(bar.run_button)
    user.wait_until(lambda: len(open_jobs) == 1)
    user.click(bar.stop_button)
    user.wait_until(lambda: not open_jobs)


def test_numpy_running_out_of_memory_is_said_plainly(user, monkeypatch):
    monkeypatch.setattr(simulate, "make_shards", lambda _: np.empty(2**60, np.uint8))
    view = comparison(user)
    user.click(view.bar.run_button)
    user.wait_until(lambda: OUT_OF_MEMORY in view.banner.text())
