"""Runs the four-machine casino, and checks the result, the exports and the process pool."""

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino.shard import Shard, make_shards
from bandit_gui.core.pacing import last
from bandit_gui.core.pool import Pool
from bandit_gui.files.experiments import DEFAULT_PRESET, EXPERIMENT, preset
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.compare.tab import CompareTab

# Regret and its standard error, from an independent simulation of 60,000 runs.
_EXPECTED = {"Explore(4)": (284.4, 1.8), "Explore(100)": (95.0, 0.4), "Eps-Stat": (102.0, 0.3)}


def check(driver: Driver) -> None:
    tab, path = driver.open_tab(CompareTab), driver.scratch / "Four machines.bandit"
    EXPERIMENT.save(path, preset(DEFAULT_PRESET))
    driver.window.open_path(path)
    driver.wait_until(lambda: driver.window.setup.path == path, "a saved experiment opens")
    driver.click(tab.bar.run_button)
    driver.wait_until(lambda: tab.bar.runner.succeeded, "the run ends")
    assert tab.results.result
    rows = {row.name: row for row in tab.results.result.standings}
    for name, (regret, error) in _EXPECTED.items():
        allowed = 4 * np.hypot(error, rows[name].regret_se or 0)
        driver.expect(abs(rows[name].regret - regret) < allowed, f"{name} has a regret near {regret}")
    driver.expect(len(tab.results.chart_view.canvas.visible_series()) == 6, "six curves are drawn")
    driver.screenshot("compare")
    figure = tab.results.chart_view.figure()
    driver.expect(
        b"Explore(32)" in figure.svg() and figure.pdf().startswith(b"%PDF"), "figures can be exported"
    )
    _check_other_cores(driver)


def _check_other_cores(driver: Driver) -> None:
    here, away = (next(make_shards(replace(preset(DEFAULT_PRESET), runs=20))) for _ in range(2))
    last(here.advance(50))
    with Pool(1) as pool:
        ((_, away),) = [done for batch in pool.results(Shard.advance, [(away, 50)]) for done in batch]
    driver.expect(
        np.array_equal(here.players[0].tally, away.players[0].tally), "another core gives the same result"
    )
