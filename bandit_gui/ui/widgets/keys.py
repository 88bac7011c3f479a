"""Keys that work wherever the focus is, on any keyboard, and their names on this system."""

import re
import sys
import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # the key that a Mac calls delete is Backspace
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)  # Qt's Enter is the keypad's

# What a US keyboard has at each place: by a PC's scan code, and by a Mac's key code.
_PC_PLACES = "  1234567890    QWERTYUIOP    ASDFGHJKL     ZXCVBNM"
_MAC_PLACES = "ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"
_COMBINATION = re.compile(r"(?<![`\w])((?:Ctrl|Alt)(?:\+Shift)?)(?:\+(Enter|Left|Right|[A-Z0-9]))?\b")


def bind(key: str, control: QWidget, act: Callable[[], object], repeats: bool = False) -> None:
    """While the control is on screen and enabled. A button's own shortcut would drop quick presses."""
    shortcut = QShortcut(control)
    spellings = dict.fromkeys([key, key.replace("Enter", "Return")])
    shortcut.setKeys([QKeySequence(spelling) for spelling in spellings])
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(act)


def key_name(key: str) -> str:
    """As this system writes it: "Ctrl+T" is ⌘T on a Mac."""
    return QKeySequence(key.replace("Enter", "Return") if sys.platform == "darwin" else key).toString(
        QKeySequence.SequenceFormat.NativeText
    )


def with_native_keys(text: str) -> str:
    """The app's own text, with each Ctrl and Alt as this system binds it. Keys in `backticks` stay."""

    def named(found: re.Match[str]) -> str:
        return key_name(found[0]) if found[2] else key_name(f"{found[1]}+A").removesuffix("A").rstrip("+")

    return _COMBINATION.sub(named, text)


def character_of(event: QKeyEvent) -> str:
    """What was typed, in capitals. Where a layout has no plain digit or Latin letter, its place gives one."""
    typed, place = event.text().upper(), _place_of(event)
    if event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
        return typed
    if place.isdigit():
        return typed if event.modifiers() else place
    is_latin = typed.isascii() or unicodedata.name(typed[0], "").startswith("LATIN")
    return place if place and not is_latin else typed


def _place_of(event: QKeyEvent) -> str:
    if sys.platform == "darwin":
        places, code = _MAC_PLACES, event.nativeVirtualKey()
    else:  # X11 and Wayland count from 8
        places, code = _PC_PLACES, event.nativeScanCode() - (0 if sys.platform == "win32" else 8)
    return places[code].strip() if 0 <= code < len(places) else ""


class KeysByPlace(QObject):
    """Gives a key that nothing in the window wanted to what is bound to its place, as on AZERTY."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.isAutoRepeat():
            return False
        if (character := character_of(event)) == event.text().upper():
            return False
        meant = QKeySequence(f"Shift+{character}" if event.modifiers() else character)
        for shortcut in window.findChildren(QShortcut):
            control = shortcut.parent()
            is_live = isinstance(control, QWidget) and control.isVisible() and control.isEnabled()
            if is_live and meant in shortcut.keys():  # noqa: SIM118 (no dict)
                shortcut.activated.emit()
                return True
        return False
