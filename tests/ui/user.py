"""Real clicks and keys, including those in modal dialogs. Controls are found by name, never by wording."""

import time
from collections import deque

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QMessageBox,
)

from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.window.tab_list import TABS

LEFT = Qt.MouseButton.LeftButton
Role = QMessageBox.ButtonRole
ROLES = {
    "ok": Role.AcceptRole,
    "keep": Role.AcceptRole,
    "lose": Role.DestructiveRole,
    "cancel": Role.RejectRole,
}


class User:
    """Say what to do in coming dialogs (`will_...`) before the click that opens them."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.messages = []  # the text of every message box that was answered
        self._plans, self._surprises, self._busy_with = deque(), [], []
        self._timer = QTimer(interval=2)
        self._timer.timeout.connect(
            lambda: QApplication.activeModalWidget() and QTimer.singleShot(0, self._answer)
        )
        self._timer.start()

    def finish(self):
        self._timer.stop()
        assert not self._surprises, f"unexpected dialogs: {self._surprises}"
        assert not self._plans, "an expected dialog never opened"

    def click(self, widget):
        if not widget.isVisible():
            self.idle()  # a new widget is shown on the next turn of the event loop
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT)

    def button(self, name, within=None):
        """The one visible button with this object name, or in a message box with this role."""
        if isinstance(within, QMessageBox) and name in ROLES:
            (found,) = (each for each in within.buttons() if within.buttonRole(each) == ROLES[name])
            return found
        buttons = (within or self.window).findChildren(QAbstractButton)
        (found,) = (each for each in buttons if each.isVisible() and each.objectName() == name)
        return found

    def type(self, field, text, enter=True):
        """Replace the text of a line edit, or of a form's editor."""
        line = getattr(field, "line", field)
        self.idle()
        assert line.isVisible()
        line.setFocus()
        line.selectAll()
        self.qtbot.keyClick(line, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(line, text)
        if enter:
            self.qtbot.keyClick(line, Qt.Key.Key_Return)

    def choose(self, combo, value):
        """Pick the entry of a drop-down, or of a form's editor, that stands for this value."""
        combo = getattr(combo, "choice", combo)
        values = [combo.itemData(place) for place in range(combo.count())]
        is_of_names = all(each is None for each in values)  # the user's own, such as those of strategies
        place = combo.findText(value) if is_of_names else values.index(value)
        assert combo.isVisible() and place >= 0
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(place, 0))
        self.qtbot.keyClick(combo.view(), Qt.Key.Key_Return)

    def press(self, keys):
        """A key or shortcut such as "Ctrl+S", sent to whatever has the focus."""
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            self.wait_until(self.window.isActiveWindow)
        combination = QKeySequence(keys)[0]
        target = QApplication.focusWidget() or self.window
        self.qtbot.keyClick(target, combination.key(), combination.keyboardModifiers())

    def pick_from(self, menu, name):
        (action,) = (action for action in menu.actions() if action.objectName() == name)
        menu.popup(self.window.pos())
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

    def menu(self, name):
        """Pick the menu bar's entry with this object name."""
        menus = self.window.menuBar().findChildren(QMenu)  # QAction.menu would destroy them on PySide6 6.9
        (menu,) = (menu for menu in menus if name in [action.objectName() for action in menu.actions()])
        self.pick_from(menu, name)

    def open_tab(self, kind):
        bar = self.window.tab_bar
        self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(TABS.index(kind)).center())
        self.idle()
        return self.window.tab(kind)

    def whole_debrief(self):
        """Wait for the review of a finished game, and open its details."""
        tab = self.window.tab(PlayTab)
        self.wait_until(lambda: tab.page is tab.debrief and tab.debrief.review)
        if not tab.debrief.more_button.isChecked():
            self.click(tab.debrief.more_button)
            self.idle()
        return tab.debrief

    def idle(self, seconds=0.003):
        """Unlike qtbot.wait, this leaves worker threads free to run Python."""
        loop = QEventLoop()
        QTimer.singleShot(round(seconds * 1000), loop.quit)
        loop.exec()

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.idle()

    def will(self, act):
        """Call `act(dialog)` on the next modal dialog; it must close it."""
        self._plans.append(act)

    def will_click(self, name):
        self.will(lambda dialog: self.click(self.button(name, dialog)))

    def will_choose_file(self, path):
        def choose(dialog):
            assert isinstance(dialog, QFileDialog)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self.will(choose)

    def will_pick(self, kind):
        def pick(dialog):
            choices = dialog.findChild(QListWidget)
            (item,) = choices.findItems(kind.heading, Qt.MatchFlag.MatchExactly)
            choices.scrollToItem(item)
            self.qtbot.mouseClick(choices.viewport(), LEFT, pos=choices.visualItemRect(item).center())
            self.click(self.button("accept", dialog))

        self.will(pick)

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in self._busy_with or dialog.objectName() == "waiting":
            return
        if isinstance(dialog, QMessageBox):
            self.messages.append(dialog.text())
        self._busy_with.append(dialog)
        try:
            if self._plans:
                self._plans.popleft()(dialog)
            else:
                self._surprises.append(
                    dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
                )
                dialog.reject()
        except BaseException:
            dialog.reject()  # or the test would hang behind it
            raise
        finally:
            self._busy_with.remove(dialog)
