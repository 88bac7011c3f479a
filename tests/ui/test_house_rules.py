"""The setup's stake, changes, late payouts and contexts."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.changes import Drift, Script
from bandit_gui.casino.contexts import LinearContexts, NamedContexts
from bandit_gui.casino.machines import Bernoulli
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.widgets.tab_order import focusable
from tests.helpers import coins, experiment


@pytest.fixture
def panel(user):
    user.open_tab(CompareTab)
    return user.window.setup_panel


def switch(user, panel, setting, kind):
    if not panel.extras.header.isChecked():
        user.click(panel.extras.header)
    user.choose(panel.extras.forms[setting].editors[setting], kind)
    user.idle()


def in_table(user, panel, setting, act):
    def work(dialog):
        dialog.activateWindow()
        user.wait_until(dialog.isActiveWindow)
        act(dialog)
        user.click(dialog.done_button)

    if not panel.extras.header.isChecked():
        user.click(panel.extras.header)
    user.will(work)
    user.click(panel.extras.table_buttons[setting])


def click_cell(user, dialog, row, column):
    grid, index = dialog.grid, dialog.grid.cells.index(row, column)
    grid.scrollTo(index)
    user.qtbot.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(index).center())


def enter(user, text):
    """Into the current cell."""
    for character in text:
        user.qtbot.keyClick(QApplication.focusWidget(), character)
    user.press("Return")
    user.idle()


def test_it_is_one_closed_card_that_sums_up_what_is_on(user, panel):
    assert list(focusable(panel.extras)) == [panel.extras.header]
    switch(user, panel, "feedback", Feedback)
    user.type(panel.extras.forms["feedback"].editors["feedback"].form.editors["batch"], "25")
    assert user.window.setup.content.feedback == Feedback(delay=10, batch=25)
    assert "10" in panel.extras.header.face.detail and "25" in panel.extras.header.face.detail


@pytest.mark.parametrize(
    ("setting", "kind"), [("change", Script), ("contexts", NamedContexts), ("contexts", LinearContexts)]
)
def test_a_table_is_switched_on_grown_and_undone_from_the_first_setup(user, panel, setting, kind):
    setup = user.window.setup
    original = setup.content
    switch(user, panel, setting, kind)
    started = setup.content
    assert started.problem() is None and len(started.machines) == 4 and panel.extras.note.isVisible()

    def add_and_remove(dialog):
        rows = dialog.grid.cells.rowCount()
        user.click(dialog.add_button)
        assert dialog.grid.cells.rowCount() == rows + 1 and setup.content.problem() is None
        user.click(dialog.remove_button)

    in_table(user, panel, setting, add_and_remove)
    assert setup.content == started
    for _ in range(3):
        user.press("Ctrl+Z")
    assert setup.content == original


def test_cells_are_typed_refused_pasted_and_undone(user, panel):
    setup = user.window.setup
    setup.replace(experiment(coins(*[0.5] * 30), "ucb"), "test")
    switch(user, panel, "contexts", NamedContexts)
    started = setup.content

    def edit(dialog):
        click_cell(user, dialog, 1, 31)
        enter(user, "0.95")
        assert setup.content.contexts.rows[1].means[29] == 0.95
        enter(user, "1.5")
        assert dialog.error.isVisible() and setup.content.contexts.rows[1].means[29] == 0.95
        user.press("Home")
        enter(user, "<b>Fog")
        assert setup.content.contexts.names()[1] == "<b>Fog" and not dialog.error.isVisible()
        for _ in range(3):  # the third would switch the contexts off
            user.press("Ctrl+Z")
        assert setup.content == started
        user.press("Ctrl+Y")
        click_cell(user, dialog, 0, 1)
        QApplication.clipboard().setText("3\t0.1\r\n1\t0.2\r\n")
        user.press("Ctrl+V")

    in_table(user, panel, "contexts", edit)
    rows = setup.content.contexts.rows
    assert [(row.share, row.means[0]) for row in rows] == [(3, 0.1), (1, 0.2)] and rows[1].means[29] == 0.95


def test_the_table_keeps_step_with_the_machines_and_their_cards_show_no_idle_mean(user, panel):
    setup = user.window.setup
    setup.replace(preset("two-signs"), "test")
    card = panel.machines.cards[0]
    user.click(card.header)
    user.idle()
    assert card.form.editors["p"].isHidden() and "0.1 to 0.9" in card.header.face.detail
    user.click(card.duplicate_button)
    user.will_pick(Bernoulli)
    user.click(panel.machines.add_button)
    assert setup.content.contexts.rows[0].means == (0.1, 0.1, 0.2, 0.5)
    user.click(panel.machines.cards[2].header)
    user.click(panel.machines.cards[2].remove_button)
    assert setup.content.contexts.rows[1].means == (0.9, 0.9, 0.5) and setup.content.problem() is None


def test_change_and_contexts_together_are_refused_in_place(user, panel):
    user.window.setup.replace(preset("two-signs"), "test")
    switch(user, panel, "change", Drift)
    assert panel.extras.refusal.isVisible() and not user.window.setup.modified
    assert panel.extras.forms["change"].editors["change"].value() is None


def test_typing_in_the_row_that_cannot_be_edited_changes_no_other(user, panel):
    user.window.setup.replace(preset("sudden-changes"), "test")

    def edit(dialog):
        click_cell(user, dialog, 0, 3)
        enter(user, "0.85")
        assert dialog.grid.currentIndex().row() == 0 and dialog.error.isVisible()

    in_table(user, panel, "change", edit)
    assert user.window.setup.content == preset("sudden-changes")
