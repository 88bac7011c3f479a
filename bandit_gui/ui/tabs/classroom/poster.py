"""A challenge as the class sees it on the projector."""

from contextlib import suppress

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from bandit_gui.casino.classroom.challenge import Challenge, word_of
from bandit_gui.core.errors import InputError
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.tabs.classroom.handouts import save_challenge, save_page
from bandit_gui.ui.tabs.classroom.qr import QrCode, web_address
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.dialogs import ask
from bandit_gui.ui.widgets.layouts import card, column, row
from bandit_gui.ui.widgets.painting import set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import announce, label

_PLAY, _HAND_IN = "Play to the end. Your first game counts.", "Copy your line, and hand it in."
_OWN_LETTERS = " Your neighbour's letters are not yours."
_TYPABLE = 80  # characters of an address
_PAGE_SAVED = (
    "Saved {name}. Put it on your course site or any web host, and type its address below. "
    "Give out the link, not the file: an iPhone does not run a page that is sent to it."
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


class Poster(QWidget):
    """`tools`, which the tab supplies, stand at the top right."""

    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        self._challenges: list[Challenge] = []
        self._file_names: dict[str, str] = {}  # by key
        self.choice, self.sign, self.qr, self.notice = Choice("Challenge"), _Sign(), QrCode(), Banner()
        self.choice.let_shrink()
        self._steps = label(role="title", wrap=True)
        self._steps.setMinimumWidth(1)  # a long address must not widen the window
        self.address = QLineEdit(placeholderText="Type the page's address here, to show a QR code")
        self.address.setAccessibleName("The address of the web page")
        self.page_button = Button("Save as a web page…", self._save_page, icon="export", name="save_page")
        self.save_button = Button("Save as a file…", self._save, name="save_challenge")
        self.copy_button = Button("Copy the code", self._copy, icon="duplicate")
        self.word_button = Button(
            "Show the word",
            self._show_word,
            name="show_word",
            tooltip="With it, students can see the truth about the machines.",
        )
        self.word_button.setCheckable(True)
        top = row((self.choice, 1), self.word_button, *tools)
        sheet = card((row((self.qr, 1), (column((self.sign, 1), self._steps), 1), spacing=24), 1), margin=24)
        handouts = row(self.page_button, (self.address, 1), self.copy_button, self.save_button)
        column(top, (sheet, 1), self.notice, handouts, on=self)
        self.setFocusProxy(self.page_button)
        self.choice.activated.connect(self._turn)
        self.address.textEdited.connect(self._show)
        pause = QTimer(self, interval=500, singleShot=True)  # a half-typed address is no mistake yet
        pause.timeout.connect(self._check_address)
        self.address.textEdited.connect(lambda: pause.start())
        self.address.editingFinished.connect(self._check_address)

    @property
    def challenge(self) -> Challenge:
        return self._challenges[self.choice.currentIndex()]

    def show_challenges(self, challenges: list[Challenge]) -> None:
        """The first, with the others a click away."""
        self._challenges = challenges
        self.choice.clear()
        for each in challenges:
            self.choice.addItem(f"{each.name}: {each.size}", each.key)
        self._turn()

    def _turn(self) -> None:
        self.word_button.setChecked(False)
        self.word_button.setVisible(self.challenge.is_sealed)
        self.copy_button.setVisible(bool(self.challenge.code))
        self.address.setText(recall(f"class/address/{self.challenge.key}", ""))
        self._show()
        announce(self, self.sign.text)

    def _show(self) -> None:
        challenge, address = self.challenge, ""
        with suppress(InputError):  # it may be half typed
            address = web_address(self.address.text())
        self.notice.say("")
        if self.word_button.isChecked():
            self.qr.show_address("")
            self.sign.show_text(word_of(challenge))
            self._steps.setText("Type this under your game, and see the truth about the machines.")
            return
        file_name = self._file_names.get(challenge.key, "")
        if address:
            link = address.removeprefix("https://")
            first = f"Scan the square, or open\n{link}" if len(link) <= _TYPABLE else "Scan the square."
            first += "\nIn the app, use the code above." * bool(challenge.code)
        elif challenge.code:
            first = "In Play, choose Class code and type this. Case does not matter, nor O for 0."
        else:
            first = "Get the link or the file from your teacher, and open it."
        self.qr.show_address(address)
        self.sign.show_text(challenge.code or file_name or challenge.title)
        play = _PLAY + _OWN_LETTERS * challenge.is_sealed
        steps = (f"{count}.  {step}" for count, step in enumerate((first, play, _HAND_IN), 1))
        self._steps.setText(("\n\n" if address else "\n").join(steps))

    def _check_address(self) -> None:
        try:
            remember(f"class/address/{self.challenge.key}", web_address(self.address.text()))
        except InputError as error:
            self.notice.say(str(error))

    def _show_word(self) -> None:
        question = "Whoever sees the word can look up the best machine. Has everyone finished?"
        if self.word_button.isChecked() and not ask(self, question, lose="Show the word"):
            self.word_button.setChecked(False)
        self._show()
        announce(self, self.sign.text)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.challenge.code)

    def _save(self) -> None:
        if name := save_challenge(self, self.challenge):
            self._file_names[self.challenge.key] = name
            self._show()

    def _save_page(self) -> None:
        if name := save_page(self, self.challenge):
            self.notice.say(_PAGE_SAVED.format(name=name))
            self.address.setFocus()
