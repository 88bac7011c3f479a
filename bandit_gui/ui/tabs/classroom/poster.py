"""A challenge as the class sees it on the projector."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import save_as
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.picture import Picture, set_bold
from bandit_gui.ui.widgets.text import announce, label

_LATER_STEPS = (
    "Play to the end. Your first game is the one that counts.",
    "Type a nickname, choose Save my result, and hand in that file.",
)


class _Sign(Picture):
    """Text as large as there is room for."""

    def __init__(self) -> None:
        super().__init__("Challenge code")
        self.text = ""

    def show_text(self, text: str) -> None:
        self.text = text
        self.redraw(5, text)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        set_bold(painter, True)
        metrics = painter.fontMetrics()
        text = metrics.elidedText(self.text, Qt.TextElideMode.ElideMiddle, 30 * metrics.height())
        font = painter.font()
        font.setPixelSize(100)
        font.setLetterSpacing(font.SpacingType.PercentageSpacing, 108)
        painter.setFont(font)
        size = painter.fontMetrics().size(0, text or " ")
        font.setPixelSize(
            max(int(min(94 * self.width() / size.width(), 100 * self.height() / size.height())), 1)
        )
        painter.setFont(font)
        painter.setPen(QColor(theme.colours.text))
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)


def save_challenge(parent: QWidget, challenge: Challenge) -> str:
    """Returns the file's name, if it was saved."""
    name = f"{challenge.title} {challenge.code}".strip()
    path = save_as(parent, CHALLENGE.noun, name, CHALLENGE.suffix, lambda to: CHALLENGE.save(to, challenge))
    return path.name if path else ""


class Poster(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self.challenge: Challenge | None = None
        self.title, self.sign = label(role="title", wrap=True), _Sign()
        self._steps = label(role="title", wrap=True)
        self.copy_button = Button("Copy", self._copy, icon="duplicate", tooltip="Copy the code")
        self.save_button = Button("Save as a file…", self._save, icon="export")
        top = row((self.title, 1), self.copy_button, self.save_button, *tools)
        column(top, (card((self.sign, 1), self._steps, margin=24), 1), on=self)
        self.setFocusProxy(self.save_button)

    def show_challenge(self, challenge: Challenge, file_name: str = "") -> None:
        self.challenge = challenge
        self.title.setText(f"{challenge.title}: {challenge.size}")
        self.sign.show_text(challenge.code or file_name)
        self.copy_button.setVisible(bool(challenge.code))
        first = (
            "In Play, choose Class code and type this. Case does not matter, nor O for 0."
            if challenge.code
            else "Get this file from your teacher, and double-click it."
        )
        self._steps.setText("\n".join(f"{n}.  {step}" for n, step in enumerate((first, *_LATER_STEPS), 1)))
        announce(self, self.sign.text)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.sign.text)

    def _save(self) -> None:
        if self.challenge:
            save_challenge(self, self.challenge)
