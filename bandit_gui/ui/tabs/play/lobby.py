"""Choosing the next game."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import MAX_GAME_ROUNDS, game_problem
from bandit_gui.casino.game.themes import THEMES
from bandit_gui.files.games import difficulties
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.game_choices import OWN_SETUP, Length, cautions, length_of
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.painting import draw_card, draw_text, set_bold, smooth_painter
from bandit_gui.ui.widgets.text import label


def _length_key(kind: str) -> str:
    return "rounds" if kind == OWN_SETUP else f"rounds_{kind}"


def usual_rounds(kind: str = OWN_SETUP) -> int:
    """As the last game of that kind was, or else the length that it was made for."""
    return min(max(recall(f"play/{_length_key(kind)}", length_of(kind).rounds), 1), MAX_GAME_ROUNDS)


class Option(QAbstractButton):
    """A card to choose, with a row of small machines on it."""

    def __init__(self, key: str, title: str, sentence: str, machines: int, theme_key: str = "casino") -> None:
        super().__init__()
        self.key, self.machines, self.theme_key = key, machines, theme_key
        self.setText(title)
        self.setAccessibleDescription(sentence)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        return QSize(8, 12) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours, self.fontMetrics().height()
        with smooth_painter(self) as painter:
            area = draw_card(painter, self, self.isChecked(), self.underMouse() and not self.isChecked())
            scene = area.adjusted(8, 8, -8, -5.2 * line)
            words = QRectF(scene.left() + 2, scene.bottom() + 1.7 * line, scene.width() - 4, 3.4 * line)
            painter.setPen(QColor(colours.muted))
            painter.drawText(words, Qt.TextFlag.TextWordWrap, self.accessibleDescription())
            set_bold(painter, True)
            title = QRectF(words.left(), scene.bottom() + 0.3 * line, words.width(), 1.3 * line)
            draw_text(painter, title, "✓ " * self.isChecked() + self.text(), colours.text)
            art.paint_row(painter, scene, self.theme_key, self.machines)


class Lobby(QWidget):
    chosen = Signal()

    def __init__(self, setup: Document[Experiment], *tools: Button) -> None:
        super().__init__()
        self._setup = setup
        self.levels = {
            key: Option(key, level.title, level.description, level.machine_count())
            for key, level in difficulties().items()
        }
        own = "The machines and strategies that Compare uses."
        self.levels[OWN_SETUP] = Option(OWN_SETUP, "Your setup", own, 0)
        self.themes = {key: Option(key, each.title, each.goal, 3, key) for key, each in THEMES.items()}
        for options in (self.levels, self.themes):
            group = QButtonGroup(self)
            for option in options.values():
                group.addButton(option)
            group.buttonClicked.connect(self._refresh)
        self.length, self.problem = Form(Length(rounds=usual_rounds())), Banner()
        self.length.setMaximumWidth(24 * self.fontMetrics().height())
        self.setup_button = Button("Edit your setup", tooltip="The setup shows what its machines truly pay.")
        self.setup_button.setCheckable(True)
        self.start_button = Button("Start the game", self._start, icon="play", role="primary")
        choices = scrolling(
            label("How hard?", "heading"),
            (row(*self.levels.values()), 1),
            label("Where? Only the words and pictures change.", "heading"),
            (row(*self.themes.values()), 1),
        )
        bottom = row((self.length, 9), STRETCH, self.setup_button, self.start_button)
        column(row(label("New game", "title"), STRETCH, *tools), (choices, 1), self.problem, bottom, on=self)
        self.setFocusProxy(self.start_button)
        self.length.edited.connect(self._refresh)
        for option in self.levels.values():
            option.toggled.connect(self._suggest_length)
        self.setup_button.clicked.connect(self.levels[OWN_SETUP].click)
        setup.changed.connect(self._refresh)

    @property
    def level(self) -> str:
        return next((key for key, option in self.levels.items() if option.isChecked()), OWN_SETUP)

    @property
    def theme_key(self) -> str:
        return next((key for key, option in self.themes.items() if option.isChecked()), "casino")

    def setup(self) -> Experiment:
        """What was chosen, with the game's length."""
        assert isinstance(self.length.settings, Length)
        return replace(
            difficulties().get(self.level, self._setup.content), rounds=self.length.settings.rounds
        )

    def reset(self) -> None:
        """As it was last used, with the setup out of sight."""
        self.levels.get(recall("play/level", ""), self.levels["easy"]).setChecked(True)
        self.themes.get(recall("play/theme", ""), self.themes["casino"]).setChecked(True)
        self.setup_button.setChecked(False)
        self._refresh()

    def _suggest_length(self, is_chosen: bool) -> None:
        if is_chosen:
            self.length.show_settings(Length(rounds=usual_rounds(self.level)))

    def _refresh(self) -> None:
        self.levels[OWN_SETUP].machines = self._setup.content.machine_count()
        for option in self.levels.values():
            option.theme_key = self.theme_key
            option.update()
        problem = game_problem(self.setup())
        self.problem.say(problem or cautions(self.setup()))
        self.start_button.setEnabled(not problem)

    def _start(self) -> None:
        commit_typing()
        if self.length.error.isHidden() and not game_problem(self.setup()):
            for key, value in (
                ("level", self.level),
                ("theme", self.theme_key),
                (_length_key(self.level), self.setup().rounds),
            ):
                remember(f"play/{key}", value)
            self.chosen.emit()
