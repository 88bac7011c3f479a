"""A message shown in place, which needs no answer."""

from PySide6.QtWidgets import (
    QFrame,
)

from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import announce, label


class Banner(QFrame):
    """A message in place, hidden while there is nothing to say."""

    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._label = label(wrap=True)
        row((self._label, 1), on=self).setContentsMargins(10, 5, 6, 5)
        if closable and (layout := self.layout()):
            layout.addWidget(
                Button(action=lambda: self.say(""), icon="close", role="quiet", tooltip="Dismiss")
            )
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str) -> None:
        if text and text != self.text():
            announce(self, text)
        self._label.setText(text)
        self.setVisible(bool(text))
