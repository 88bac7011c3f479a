"""What holds for every tab: it fits a small screen, and works without a mouse or eyes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from bandit_gui.ui.theme import DARK, LIGHT, theme
from bandit_gui.ui.widgets.tab_order import focusable
from bandit_gui.ui.window.tab_list import TABS

every_tab = pytest.mark.parametrize("kind", TABS, ids=lambda kind: kind.title)


def settled(user, kind):
    tab = user.open_tab(kind)
    user.wait_until(lambda: not getattr(getattr(tab, "dealer", None), "busy", False))
    user.idle(0.02)
    return tab


@every_tab
def test_every_control_has_a_name_for_screen_readers(user, kind):
    settled(user, kind)
    controls = list(focusable(user.window))
    names = {
        each: QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name) for each in controls
    }
    assert len(controls) > 2 and [each for each, name in names.items() if not name] == []


@every_tab
def test_the_tab_key_reaches_every_button_and_comes_round_again(user, kind):
    settled(user, kind)
    user.window.tab_bar.setFocus()
    reached = []
    while len(reached) < 200 and (not reached or reached[-1] is not user.window.tab_bar):
        user.press("Tab")
        reached.append(QApplication.focusWidget())
    buttons = [
        each for each in user.window.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()
    ]
    # Arrow keys move within a group of which one is chosen.
    missed = [b for b in buttons if b not in reached and not (b.group() or b.autoExclusive())]
    assert (
        len(reached) < 200
        and [b for b in missed if b.focusPolicy() != Qt.FocusPolicy.NoFocus or b.text()] == []
    )


def test_every_tab_fits_1280_by_720_even_in_projector_mode(user):
    user.press("F9")
    sizes = {}
    for kind in TABS:
        settled(user, kind)
        sizes[kind.title] = user.window.minimumSizeHint().toTuple()
    user.press("F9")
    assert {title: size for title, size in sizes.items() if size[0] > 1280 or size[1] > 720} == {}


def test_what_is_already_on_screen_follows_a_change_of_theme(user):
    label = next(each for each in user.window.findChildren(QLabel) if each.property("role") == "muted")
    size = label.font().pointSizeF()
    theme.choose("scheme", "dark")
    user.press("F9")
    assert label.font().pointSizeF() == pytest.approx(1.3 * size)
    assert label.palette().windowText().color().name() == DARK.muted
    assert user.window.grab().toImage().pixelColor(2, 300).name() == DARK.window


def luminance(colour):
    channels = (int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(colours):
    for ink in (colours.text, colours.muted, colours.accent, colours.good, colours.bad):
        assert min(contrast(ink, paper) for paper in (colours.window, colours.surface)) >= 4.5
    assert min(contrast(colours.on_accent, colours.accent), contrast(colours.text, colours.notice)) >= 4.5
    assert min(contrast(line, colours.surface) for line in colours.series) >= 3
