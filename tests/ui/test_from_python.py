"""A trace saved from Compare, and a result that Python hands to the window."""

import csv

import pytest
from PySide6.QtWidgets import QDialogButtonBox

import bandit_gui as bg
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.window.showing import show_and_run

SETUP = bg.Experiment(
    machines=[bg.Normal(), bg.Normal(mean=2)], strategies=[bg.UCB(), bg.Thompson()], rounds=30, runs=20
)


def shown(user, setup):
    show_and_run(user.window, setup)
    tab = user.window.current_tab
    user.wait_until(lambda: tab.run_bar().runner.succeeded)
    return tab


@pytest.mark.parametrize(
    "setup", [SETUP, bg.replace(bg.preset("cliff"), rounds=50, runs=3)], ids=["casino", "world"]
)
def test_the_window_shows_the_result_that_python_had(user, setup):
    tab = shown(user, setup)
    pane = tab.results if isinstance(tab, CompareTab) else tab.compare.results
    assert pane.isVisible() and pane.verdict.text() == bg.run(setup).verdict
    assert not tab.document().modified and tab.document().path is None


def test_a_run_of_the_result_on_screen_is_saved_pull_by_pull(user, tmp_path):
    def answer(dialog):
        ok = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok)
        for wrong in ("0", "21"):
            user.type(dialog.form.editors["run"], wrong, enter=False)
            user.click(ok)
            assert dialog.isVisible() and (dialog.form.error.isVisible() or dialog.problem.isVisible())
        user.type(dialog.form.editors["run"], "17", enter=False)
        user.click(ok)

    tab = shown(user, SETUP)
    user.window.setup.edit(bg.replace(SETUP, seed=2), "test")  # the result on screen is still the old one
    user.will(answer)
    user.will_choose_file(tmp_path / "run.csv")
    user.pick_from(tab.results.chart_view.export_menu, "trace")
    rows = list(csv.DictReader((tmp_path / "run.csv").read_text("utf-8-sig").splitlines()))
    regrets = [sum(float(row["regret"]) for row in part) for part in (rows[:30], rows[30:])]
    assert regrets == tab.results.result.snapshot.regrets[:, 16].tolist() and rows[0]["run"] == "17"
