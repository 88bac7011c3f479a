"""Two machines whose means differ only in the fifth digit read differently wherever they are shown."""

import pytest
from PySide6.QtCore import QPointF

from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.debrief.truth import Truth
from bandit_gui.ui.tabs.play.tab import PlayTab
from tests.helpers import coins, experiment, exponentials, normals, spec

CLOSE = experiment(normals(2500.2, 2500.4, sd=0), "random", "greedy", rounds=200, runs=50)


@pytest.mark.parametrize(
    "machines",
    [
        normals(2500.2, 2500.4),
        exponentials(2500.2, 2500.4),
        coins(0.50002, 0.50004),
        [spec("uniform", low=2500, high=high) for high in (2500.2, 2500.4)],
        [spec("recorded", values=[2500, high]) for high in (2500.2, 2500.4)],
    ],
)
def test_on_cards(user, machines):
    user.window.setup.replace(experiment(machines, "greedy"), "test")
    user.open_tab(CompareTab)
    first, second = (card.header.face.detail for card in user.window.setup_panel.machines.cards)
    assert first != second


def test_in_play_and_in_the_debrief(user):
    remember("view/animations", False)
    tab = user.window.tab(PlayTab)
    tab.start_game(experiment(normals(2500.2, 2500.4, 7, sd=0), "greedy"), 4, 1)
    user.wait_until(lambda: not tab.dealer.busy)
    user.idle()
    machines = tab.board.stage.machines[:3]
    for machine in machines:
        user.click(machine)
    on_machines = " ".join(machine.accessibleDescription() for machine in machines)
    user.click(machines[0])
    user.wait_until(lambda: user.whole_debrief().section(Truth).panels.texts)
    truths = " ".join(truth for _, truth, _ in user.whole_debrief().section(Truth).panels.texts)
    for shown in (on_machines, truths):
        assert "2,500.2" in shown and "2,500.4" in shown


def test_in_a_plots_hover(user, qtbot):
    user.window.setup.replace(CLOSE, "test")
    tab = user.open_tab(CompareTab)
    user.click(tab.run_bar().run_button)
    user.wait_until(lambda: tab.run_bar().runner.succeeded)
    user.idle(0.05)  # the table has just taken its room from the plot
    view = tab.results.chart_view
    spot = view.canvas.view.mapViewToScene(QPointF(100, view.canvas.view.viewRect().center().y()))
    qtbot.mouseMove(view.canvas.viewport(), spot.toPoint())
    user.wait_until(view.readout.reading)
    means = [text.split(" ±")[0] for _, text in view.readout.reading()[2]]
    assert len(set(means)) == len(means) > 1
