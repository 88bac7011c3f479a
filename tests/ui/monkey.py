"""A seeded user who clicks, types and closes at random."""

import random
from collections import Counter

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
)

from bandit_gui.ui.widgets.run_bar import RunBar

Key = Qt.Key
KEYS = [Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Space, Key.Key_Return, Key.Key_Tab]
KEYS += [Key.Key_Delete, Key.Key_Home, Key.Key_End, Key.Key_Plus, Key.Key_0, Key.Key_1, Key.Key_2, Key.Key_S]
TEXTS = [
    "",
    "0",
    "1",
    "2",
    "3",
    "7",
    "30",
    "0.5",
    "0,1",
    "-1",
    "1e9",
    "1e-300",
    "x",
    "<b>x",
    "=1+1",
    "q/n",
    "a&b",
]
PATIENCE = 20  # actions between two looks for runs that were left going on another page
CLIPBOARD = "A\tB\n1\t0\n0\t0\n1\t1\n"


def _shown_in(widget):
    """Its visible and enabled widgets, without a look at the many hidden pages."""
    found, unopened = [], [widget]
    while unopened:
        for child in unopened.pop().children():
            if child.isWidgetType() and child.isVisible() and child.isEnabled():
                unopened.append(child)
                found.append(child)
    return found


def _takes_input(widget):
    is_focusable = widget.focusPolicy() != Qt.FocusPolicy.NoFocus
    return (is_focusable or isinstance(widget, QAbstractButton)) and not isinstance(widget, QDialog)


class Monkey:
    """Acts from a timer, so it carries on inside every dialog that it opens."""

    def __init__(self, seed, launch, folder):
        self.random, self._launch, self._folder = random.Random(seed), launch, folder
        self.window = launch()
        self.deeds = Counter()
        self._left = self._depth = 0
        self._hidden_before = set()
        self._loop = QEventLoop()

    def run(self, actions):
        self._left = actions
        QTimer.singleShot(0, self._tick)
        self._loop.exec()

    def _tick(self):
        if self._left <= 0 and not self._depth and not QApplication.activePopupWidget():
            self._loop.quit()
            return
        QTimer.singleShot(1, self._tick)
        modal, popup = QApplication.activeModalWidget(), QApplication.activePopupWidget()
        if self._depth and not (modal or popup):
            return  # the program is letting events through; a person could not act now
        self._left -= 1
        if self._left % PATIENCE == 0:
            self._stop_forgotten_runs()
        self._depth += 1
        try:
            self._act(modal, popup)
        finally:
            self._depth -= 1

    def _stop_forgotten_runs(self):
        """Each gets a while out of sight, but one of a billion rounds would take a core to the end."""
        hidden = {bar for bar in self.window.findChildren(RunBar) if not bar.isVisible()}
        for bar in hidden & self._hidden_before:
            bar.stop_button.click()
        self._hidden_before = hidden

    def _act(self, modal, popup):
        chance = self.random.random()
        if popup:
            self._use_popup(popup)
        elif isinstance(modal, QFileDialog):
            self._choose_file(modal)
        elif modal and (self._left <= 0 or chance < 0.15):
            modal.reject()
        elif modal:
            self._poke(modal)
        elif not self.window.isVisible():
            self.deeds["launch"] += 1
            self.window = self._launch()
        elif chance < 0.003:
            self.deeds["close"] += 1
            self.window.close()
        elif chance < 0.04:
            self.deeds["tab"] += 1
            bar = self.window.tab_bar
            QTest.mouseClick(
                bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(self.random.randrange(bar.count())).center()
            )
        elif chance < 0.07 and (bar := self.window.current_tab.run_bar()):
            buttons = {"run": bar.run_button, "pause": bar.pause_button, "stop": bar.stop_button}
            deed, button = self.random.choice(list(buttons.items()))
            self.deeds[deed] += 1
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        elif chance < 0.12:
            self._use_menu_bar()
        else:
            self._poke(self.window)

    def _use_menu_bar(self):
        menu = self.random.choice(self.window.menuBar().findChildren(QMenu))
        actions = [a for a in menu.actions() if a.isEnabled() and a.objectName()]
        if not actions:
            return
        action = self.random.choice(actions)
        # These take long, and would crowd everything else out.
        if (action.isCheckable() or action.objectName() == "quit") and self.random.random() < 0.9:
            return
        self.deeds["menu"] += 1
        QApplication.clipboard().setText(CLIPBOARD)
        action.trigger()

    def _use_popup(self, popup):
        if self._left <= 0:
            popup.close()
        elif isinstance(popup, QMenu) and popup.actions():
            spot = popup.actionGeometry(self.random.choice(popup.actions())).center()
            QTest.mouseClick(popup, Qt.MouseButton.LeftButton, pos=spot)
        else:
            popup.close()

    def _choose_file(self, dialog):
        self.deeds["file"] += 1
        existing = sorted(path for path in self._folder.iterdir() if path.is_file())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._folder / f"saved{self._left}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._folder
        else:
            path = self.random.choice(existing) if existing else None
        if path is None or self._left <= 0:
            dialog.reject()
        else:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

    def _poke(self, window):
        shown = _shown_in(window)
        if not any(map(_takes_input, shown)):
            return
        while not _takes_input(widget := self.random.choice(shown)):
            pass
        left = Qt.MouseButton.LeftButton
        widget.setFocus()
        if isinstance(widget, QLineEdit):
            self.deeds["edit"] += 1
            widget.selectAll()
            QTest.keyClick(widget, Key.Key_Delete)
            QTest.keyClicks(widget, self.random.choice(TEXTS))
            QTest.keyClick(widget, self.random.choice([Key.Key_Return, Key.Key_Tab, Key.Key_Up, Key.Key_End]))
        elif isinstance(widget, QComboBox) and widget.count():
            self.deeds["choose"] += 1
            widget.showPopup()
            widget.view().setCurrentIndex(widget.model().index(self.random.randrange(widget.count()), 0))
            QTest.keyClick(widget.view(), Key.Key_Return)
        elif self.random.random() < (0.1 if isinstance(widget, QAbstractButton) else 0.5):
            self.deeds["key"] += 1
            QTest.keyClick(widget, self.random.choice(KEYS))
        else:
            self.deeds["click"] += 1
            target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            spot = QPoint(*(int(self.random.uniform(0.05, 0.95) * side) for side in target.size().toTuple()))
            QTest.mouseClick(target, left, pos=spot)
