"""A student's steps in a class challenge: typing its code, handing in, and typing the teacher's word."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QDialog, QFrame, QLineEdit, QWidget

from bandit_gui.casino.classroom.challenge import MAX_NICKNAME, Challenge, Result, tidy_nickname, word_of
from bandit_gui.casino.classroom.lines import line_for
from bandit_gui.casino.classroom.word import plain_word
from bandit_gui.casino.game.game import Game
from bandit_gui.core.errors import InputError
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.home.marks import Marks
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import pick_file, run_dialog, save_as, wait_for
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import announce, label


def load_challenge(parent: QWidget, path: Path) -> Challenge | None:
    return wait_for(parent, f"Opening {path.name}…", lambda: CHALLENGE.load(path))


def to_show(game: Game) -> Game:
    return Marks(data_folder()).to_show(game)


class WordBox(QWidget):
    """Asks for the word of `challenge`, and remembers that it was given."""

    unlocked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.challenge: Challenge | None = None
        self.word, self.error = QLineEdit(maxLength=40), label(role="error", wrap=True)
        self.word.setAccessibleName("The teacher's word")
        self.word.setPlaceholderText("The teacher's word")
        self.word.setStyleSheet("font-size: 16pt; font-weight: 600;")
        column(row((self.word, 1), Button("Unlock", self._try, name="unlock")), self.error, on=self)
        self.setFocusProxy(self.word)
        self.word.returnPressed.connect(self._try)
        self.word.textEdited.connect(self.error.clear)

    def ask_for(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.word.clear()
        self.error.clear()

    def _try(self) -> None:
        if self.challenge and plain_word(self.word.text()) == plain_word(word_of(self.challenge)):
            Marks(data_folder()).note_unlocked(self.challenge.key)
            self.unlocked.emit()
        else:
            self.error.setText("That is not it. The word ends in a number of two digits.")
            announce(self, self.error.text())


class JoinBox(QWidget):
    joined = Signal(object)  # the Challenge

    def __init__(self) -> None:
        super().__init__()
        self.code = QLineEdit(placeholderText="XXXX-XXXX", maxLength=40)
        self.code.setAccessibleName("Challenge code")
        self.code.setStyleSheet("font-size: 20pt; font-weight: 600;")
        self.error = label(role="error", wrap=True)
        self.error.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that a dialog need not grow
        self.join_button = Button("Join", self._join, icon="play", role="primary")
        self.file_button = Button("Open a challenge file…", self._open)
        column(
            label("Type the code from your teacher. Your first game is the one that counts.", "muted", True),
            row((self.code, 1), self.join_button),
            self.error,
            row(self.file_button, STRETCH),
            on=self,
        )
        self.setFocusProxy(self.code)
        self.code.returnPressed.connect(self._join)
        self.code.textEdited.connect(self.error.clear)

    def _join(self) -> None:
        try:
            challenge = Challenge.typed(self.code.text())
        except InputError as error:
            self.error.setText(str(error))
            self.code.setFocus()
            announce(self, str(error))
        else:
            self.joined.emit(challenge)

    def _open(self) -> None:
        path = pick_file(self, "Open a challenge", CHALLENGE.filter)
        if path and (challenge := load_challenge(self, path)):
            self.joined.emit(challenge)


def ask_for_challenge(parent: QWidget) -> Challenge | None:
    box, chosen = JoinBox(), list[Challenge]()
    dialog = _dialog(parent, "Join a class challenge", box, "Cancel")
    box.joined.connect(lambda challenge: chosen.append(challenge))
    box.joined.connect(dialog.accept)
    return chosen[0] if run_dialog(dialog) else None


class HandIn(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._game: Game | None = None
        self.status, self.nickname = label(wrap=True), QLineEdit(maxLength=MAX_NICKNAME)
        self.nickname.setPlaceholderText("Your nickname")
        self.nickname.setAccessibleName("Your nickname")
        self.line = QLineEdit(readOnly=True)
        self.line.setAccessibleName("Your result as a line")
        self.line.hide()
        copy = Button("Copy my line", self._copy, icon="duplicate", role="primary", name="copy_line")
        self.save_button = Button("Save as a file…", self._save, icon="export", name="save_result")
        words = column(label("Hand in your result", "heading"), self.status, spacing=0)
        column(row((words, 3), (self.nickname, 1), copy, self.save_button), self.line, on=self, margin=10)
        self.nickname.textChanged.connect(self._show_line)
        self.setFocusProxy(self.nickname)
        self.nickname.returnPressed.connect(self._save)

    def show_game(self, game: Game) -> None:
        if game is self._game:
            return
        if self._game and self._game.students_before != game.students_before:
            self.nickname.clear()
        self._game = game
        self._show_line()
        if game.practice or not game.finished:
            kind = "practice" if game.practice else "unfinished"
            self._say(f"This game is {kind}, so your teacher will see it listed, but not ranked.")
        else:
            self._say("Give your teacher the line or the file. Each holds your nickname and your pulls.")

    def _result(self) -> Result | None:
        nickname = tidy_nickname(self.nickname.text())
        return Result.of(self._game, nickname) if self._game and nickname else None

    def _result_or_reminder(self) -> Result | None:
        if (result := self._result()) is None:
            self._say("Type a nickname first. The class will see it on the leaderboard.")
            self.nickname.setFocus()
        return result

    def _show_line(self) -> None:
        result = self._result()
        self.line.setText(line_for(result) if result else "")
        self.line.setCursorPosition(0)
        self.line.setVisible(result is not None)

    def _copy(self) -> None:
        if result := self._result_or_reminder():
            QApplication.clipboard().setText(line_for(result))
            Marks(data_folder()).drop_result_due(result.game)
            self._say("✓ Copied. Paste it into the form, chat or mail that your teacher named.")

    def _save(self) -> None:
        if (result := self._result_or_reminder()) is None:
            return
        # With part of the id, so that namesakes do not overwrite each other in a shared folder.
        name = f"{result.nickname} {result.game[:4]}"
        if path := save_as(self, RESULT.noun, name, RESULT.suffix, lambda to: RESULT.save(to, result)):
            Marks(data_folder()).drop_result_due(result.game)
            self._say(f"✓ Saved as {path.name} in {path.parent.name}. Give that file to your teacher.")

    def _say(self, text: str) -> None:
        self.status.setText(text)
        announce(self, text)


def offer_hand_in(parent: QWidget, game: Game) -> None:
    """For a game that the end of the lesson cuts short, or whose debrief is out of sight."""
    box = HandIn()
    box.show_game(game)
    run_dialog(_dialog(parent, "Hand in your result", box, "Close", lines_wide=50))


def _dialog(parent: QWidget, title: str, box: QWidget, leave: str, lines_wide: int = 26) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(lines_wide * parent.fontMetrics().height())
    column(box, STRETCH, row(STRETCH, Button(leave, dialog.reject, name="cancel")), on=dialog, margin=16)
    box.setFocus()
    return dialog
