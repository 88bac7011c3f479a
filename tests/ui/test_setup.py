import pytest
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.changes import Drift
from bandit_gui.casino.machines import MACHINE_GROUPS, Bernoulli, InOrder, Prize
from bandit_gui.core import words
from bandit_gui.core.settings import fields_of
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.widgets.tab_order import focusable
from tests.helpers import coins, experiment, spec


@pytest.fixture
def panel(user):
    user.open_tab(CompareTab)
    return user.window.setup_panel


@pytest.fixture
def setup(window):
    return window.setup


def opened(user, cards, slot):
    user.click(cards.cards[slot].header)
    user.idle()
    return cards.cards[slot]


def test_add_edit_duplicate_remove_and_undo_a_machine(user, panel, setup):
    original = setup.content
    user.will_pick(Bernoulli)
    user.click(panel.machines.add_button)
    user.idle()
    user.type(panel.machines.cards[1].form.editors["p"], "0.25")
    user.click(panel.machines.cards[1].duplicate_button)
    user.idle()
    assert setup.content.machines[1:] == (Bernoulli(p=0.25),) * 2
    user.click(opened(user, panel.machines, 0).remove_button)
    assert setup.content.machine_names() == ["A", "B"]
    for _ in range(4):
        user.press("Ctrl+Z")
    assert setup.content == original and not setup.modified
    user.press("Ctrl+Y")
    assert setup.content.machines[1] == Bernoulli(p=0.5)


def test_every_kind_can_be_picked_and_has_a_form(user, panel, setup):
    for kind in [*STRATEGIES, *(kind for group in MACHINE_GROUPS.values() for kind in group)]:
        cards = panel.strategies if kind in STRATEGIES else panel.machines
        user.will_pick(kind)
        user.click(cards.add_button)
        assert type(cards.items[-1]) is kind
        assert list(cards.cards[-1].form.editors) == [field.name for field in fields_of(kind)]
        setup.undo()


@pytest.mark.parametrize(("typed", "cause"), [("1.5", "at most 1"), ("abc", "a number"), ("nan", "a number")])
def test_a_bad_value_is_marked_beside_its_field_and_changes_nothing(user, panel, setup, typed, cause):
    form = opened(user, panel.strategies, 3).form
    user.type(form.editors["epsilon"], typed)
    assert form.error.isVisible() and cause in form.error.text()
    assert not setup.modified
    user.type(form.editors["epsilon"], "0,3")
    assert not form.error.isVisible() and setup.content.strategies[3].epsilon == 0.3


def test_arrow_keys_nudge_a_number_even_one_far_out_of_range(user, panel, setup):
    form = opened(user, panel.strategies, 3).form
    user.type(form.editors["epsilon"], "1e9", enter=False)
    user.press("Up")
    assert "at most 1" in form.error.text()
    user.type(form.editors["epsilon"], "0.2", enter=False)
    user.press("Up")
    assert setup.content.strategies[3].epsilon == 0.21


def test_two_fields_that_only_fit_together_are_taken_together(user, panel, setup):
    setup.replace(experiment([spec("uniform")], "ucb"), "test")
    form = opened(user, panel.machines, 0).form
    user.type(form.editors["low"], "5")
    assert "above the highest" in form.error.text()
    user.type(form.editors["high"], "8")
    assert (setup.content.machines[0].low, setup.content.machines[0].high) == (5, 8)
    assert not form.error.isVisible()


def test_a_pay_table_gains_and_loses_rows(user, panel, setup):
    setup.replace(experiment([spec("pay_table")], "ucb"), "test")
    card = opened(user, panel.machines, 0)
    user.click(user.button("add_row", card))
    user.idle()
    user.click(user.button("remove_row_0", card))
    assert setup.content.machines[0].prizes == (Prize(amount=20, chance=0.02), Prize())


def test_drift_is_switched_on_and_set(user, panel, setup):
    user.click(panel.extras.header)
    editor = panel.extras.forms["change"].editors["change"]
    user.choose(editor, Drift)
    user.idle()
    user.type(editor.form.editors["step"], "0.5")
    assert setup.content.change == Drift(step=0.5)
    user.choose(editor, None)
    assert setup.content.change is None


def test_a_strategy_keeps_its_colour_when_another_is_removed(user, panel, setup):
    before = dict(zip(setup.content.strategy_names(), setup.content.strategy_styles(), strict=True))
    panel.strategies.cards[0].header.setFocus()
    user.press("Del")
    del before["Explore(4)"]
    assert dict(zip(setup.content.strategy_names(), setup.content.strategy_styles(), strict=True)) == before


def test_new_luck_changes_only_the_seed(user, panel, setup):
    old = setup.content
    user.click(panel.luck_button)
    assert setup.content.seed != old.seed and setup.content.strategies == old.strategies
    assert panel.size_form.editors["seed"].line.text() == str(setup.content.seed)


def test_a_preset_asks_before_replacing_unsaved_work(user, panel, setup):
    user.click(panel.luck_button)
    edited = setup.content
    user.will_click("cancel")
    user.choose(panel.presets.choice, "three-coins")
    assert setup.content == edited
    user.will_click("lose")
    user.choose(panel.presets.choice, "three-coins")
    assert setup.content == preset("three-coins")


def test_a_thousand_machines_are_paged(user, panel, setup):
    setup.replace(experiment(coins(*[0.5] * 1000), "ucb"), "test")
    user.click(panel.machines.previous_button)
    user.type(opened(user, panel.machines, 9).form.editors["p"], "0.9")
    assert len(panel.machines.cards) == 10 and setup.content.machines[999].p == 0.9


def test_numbers_follow_the_locale(user, panel, setup, monkeypatch):
    monkeypatch.setattr(words.MARKS, "decimal", ",")
    monkeypatch.setattr(words.MARKS, "thousands", ".")
    user.type(panel.size_form.editors["rounds"], "12.500")
    user.click(panel.extras.header)
    user.type(panel.extras.forms["stake"].editors["stake"], "0.125")
    assert (setup.content.rounds, setup.content.stake) == (12_500, 0.125)
    assert panel.extras.forms["stake"].editors["stake"].line.text() == "0,125"


def test_tab_goes_from_an_open_card_through_its_form(user, panel):
    card = opened(user, panel.strategies, 0)
    card.header.setFocus()
    names = []
    for _ in range(5):
        user.press("Tab")
        names.append(QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text())
    assert names[:4] == ["Pulls per machine", "Name", "Duplicate", "Remove"]
    assert names[4].startswith("Explore(32)")


def test_the_focus_is_always_in_sight(user, panel, setup):
    assert QApplication.focusWidget() in list(focusable(user.window))
    setup.replace(preset("nine-coins"), "test")
    last = panel.strategies.cards[-1].header
    user.qtbot.waitUntil(lambda: last.isVisible() and last.visibleRegion().isEmpty())
    panel.size_form.editors["rounds"].setFocus()
    user.press("Backtab")
    assert last.hasFocus() and not last.visibleRegion().isEmpty()


def test_a_list_of_payouts_is_typed_on_one_line(user, panel, setup):
    user.will_pick(InOrder)
    user.click(panel.machines.add_button)
    user.type(panel.machines.cards[-1].form.editors["values"], "3, 14.5  -2")
    assert setup.content.machines[-1].values == (3, 14.5, -2)
