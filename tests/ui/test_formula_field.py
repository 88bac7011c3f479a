import pytest
from PySide6.QtWidgets import QLabel

from bandit_gui.strategies.arithmetic import FUNCTIONS
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.symbols import VARIABLES
from bandit_gui.ui.tabs.compare.tab import CompareTab


@pytest.fixture
def card(user):
    user.open_tab(CompareTab)
    cards = user.window.setup_panel.strategies
    user.will_pick(Formula)
    user.click(cards.add_button)
    user.idle()
    return cards.cards[-1]


def test_the_variables_and_functions_are_listed_beside_the_field(card):
    shown = "\n".join(label.text() for label in card.findChildren(QLabel) if label.isVisible())
    assert all(f"{name}: " in shown for name in VARIABLES) and all(name in shown for name in FUNCTIONS)


def test_errors_show_as_you_type_and_only_a_sound_formula_is_kept(user, window, card):
    form = card.form
    field = form.editors["expression"]
    user.type(field, "q + 2*sqr", enter=False)
    assert form.error.isVisible() and 'Did you mean "sqrt"?' in form.error.text()
    user.qtbot.keyClicks(field.line, "t(log(t)/n")
    assert "never closed" in form.error.text()
    user.press("Return")
    assert window.setup.content.strategies[-1].expression == Formula().expression
    user.qtbot.keyClicks(field.line, ")")
    assert not form.error.isVisible()
    user.press("Return")
    assert window.setup.content.strategy_names()[-1] == "q + 2*sqrt(log(t)/n)"
