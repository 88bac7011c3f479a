"""Other keyboards, other systems' names for keys, small windows and the wheel."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.widgets import keys
from bandit_gui.ui.window.manual import pages, show_manual
from tests.helpers import experiment, normals

PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
# The codes that X11, Windows and macOS give to the places where a US keyboard has these.
CODES = {
    "2": (11, 0x03, 0x13),
    "6": (15, 0x07, 0x16),
    "Q": (24, 0x10, 0x0C),
    "A": (38, 0x1E, 0x00),
    "C": (54, 0x2E, 0x08),
    "M": (58, 0x32, 0x2E),
}
SYSTEMS = ("linux", "win32", "darwin")


def typed(text, place, modifiers=PLAIN):
    code = CODES[place][SYSTEMS.index(sys.platform)]
    scan_code, key_code = (0, code) if sys.platform == "darwin" else (code, 0)
    return QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), modifiers, scan_code, key_code, 0, text)


@pytest.fixture
def play(user):
    remember("view/animations", False)
    tab = user.window.tab(PlayTab)
    tab.start_game(experiment(normals(1, 2, 3), "ucb"), 30, 1)
    user.wait_until(lambda: not tab.dealer.busy)
    user.idle()
    return tab


@pytest.fixture
def debrief(user, play):
    for _ in range(3):
        user.press("Shift+A")
    return user.whole_debrief()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_key_means_its_place_only_where_the_layout_has_no_such_character(monkeypatch, system):
    presses = {
        ("é", "2", PLAIN): "2",  # French
        ("-", "6", PLAIN): "6",
        ("a", "Q", PLAIN): "A",
        (",", "M", PLAIN): ",",
        ("@", "2", SHIFT): "@",  # US
        ("ф", "A", PLAIN): "A",  # Russian
        ("Ь", "M", SHIFT): "M",
        ("ψ", "C", PLAIN): "C",  # Greek
        ("ö", "M", PLAIN): "Ö",  # Turkish F
    }
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        found = {press: keys.character_of(typed(*press)) for press in presses}
    assert found == presses


def test_machines_are_pulled_from_french_and_russian_keyboards_and_the_keypad(user, play):
    for press in (("é", "2"), ("ф", "A"), ("С", "C", SHIFT), ("ь", "M")):
        QApplication.sendEvent(QApplication.focusWidget(), typed(*press))
    assert [pull.machine for pull in play.game.pulls] == [1, 0, *[2] * 10]
    user.press("Ctrl+Num+Enter")
    assert play.game.played == 22
    user.open_tab(CompareTab)
    QApplication.sendEvent(user.window.tab_bar, typed("é", "2"))
    assert play.game.played == 22


def test_the_delete_key_of_a_mac_removes_a_card(user):
    user.open_tab(CompareTab)
    before = user.window.setup.content.strategies
    user.window.setup_panel.strategies.cards[0].header.setFocus()
    user.press("Backspace")
    assert len(user.window.setup.content.strategies) == len(before) - 1


def test_tooltips_and_the_manual_name_keys_as_the_system_does(open_window, monkeypatch):
    monkeypatch.setattr(keys, "key_name", lambda key: key.replace("Ctrl+", "⌘").replace("Alt+", "⌥"))
    assert (
        keys.with_native_keys("Hold Ctrl, or Alt+Left; `Ctrl+C`. Alter")
        == "Hold ⌘, or ⌥Left; `Ctrl+C`. Alter"
    )
    window = open_window()
    for place in range(window.tab_bar.count()):
        window.tab_bar.setCurrentIndex(place)
    tooltips = " ".join(widget.toolTip() for widget in window.findChildren(QWidget))
    assert "⌘T" in tooltips and "Ctrl" not in tooltips and "Alt+" not in tooltips
    for page in pages():
        text = show_manual(window, page).browser.toPlainText()
        assert "Ctrl+" not in text.replace("Ctrl+C", "")  # which stops a command in a Mac's terminal too


def test_the_wheel_over_a_plot_scrolls_its_page_and_zooms_with_ctrl(user, debrief):
    canvas, bar = debrief.findChild(Canvas), debrief.scroller.verticalScrollBar()

    def turn_wheel(modifiers):
        spot = canvas.mapTo(user.window, canvas.rect().center())
        QTest.wheelEvent(user.window.windowHandle(), spot, QPoint(0, 120), QPoint(), modifiers)

    user.wait_until(canvas.isVisible)
    user.idle()
    bar.setValue(bar.maximum())
    turn_wheel(PLAIN)
    assert bar.value() < bar.maximum() and not canvas.zoomed
    bar.setValue(bar.maximum())
    turn_wheel(Qt.KeyboardModifier.ControlModifier)
    assert bar.value() == bar.maximum() and canvas.zoomed


def test_the_headline_of_the_debrief_has_room_at_every_width(user, debrief):
    headline = debrief.headline
    for width in (*range(1300, 500, -100), 1, 1300):
        user.window.resize(width, 720)
        user.idle()
        assert headline.heightForWidth(headline.width()) <= 2.2 * headline.fontMetrics().height()
