"""The person's games, and their progress over time."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.game.charts import Summary, progress_chart
from bandit_gui.casino.game.judging.sentences import SKILL, skill_figure
from bandit_gui.core.words import counted, number, ordinal
from bandit_gui.files.exports import Cell
from bandit_gui.files.games import GAME
from bandit_gui.files.home.archive import Listing
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import ask, pick_file, refusals_told
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import label

_COLUMNS = {
    "Started": "",
    "Game": "",
    "Kind": "A game with hints, undo, a hand-over or luck that you had seen is practice.",
    "Rounds": "",
    "Place": "By winnings, among you and your opponents.",
    "Skill": SKILL,
}


def _row(game: Summary, results_due: set[str]) -> Row:
    started, (place, players) = game.started.astimezone(), game.standing
    date = QLocale().toString(
        QDateTime.fromSecsSinceEpoch(int(started.timestamp())), QLocale.FormatType.ShortFormat
    )
    kind = "Unfinished" if not game.finished else "Practice" if game.practice else "Scored"
    if game.finished and not game.practice and game.id in results_due:
        kind = "Scored, not handed in"
    rounds = number(game.rounds) if game.finished else f"{number(game.played)} of {number(game.rounds)}"
    texts = [date, game.title, kind, rounds, f"{ordinal(place)} of {players}"]
    values: list[Cell] = [started.isoformat(" ", "seconds"), game.title, kind, game.rounds, place, game.skill]
    return Row([*texts, skill_figure(game.skill) if game.finished else ""], values)


class HistoryPage(QWidget):
    opened = Signal(object)  # the path of a game
    deleted = Signal(str)  # the id of a game

    def __init__(self, keeper: GameKeeper, *tools: Button) -> None:
        super().__init__()
        self._keeper, self._listing = keeper, Listing()
        self._paths: dict[int, Path] = {}  # by the identity of its row, which sorting moves
        self.table, self.summary, self.notice = (
            TableView("Your games", most_rows=8),
            label(role="muted"),
            Banner(),
        )
        self.chart_view = ChartView("Finish a game without hints or undo, and your progress is drawn here.")
        self.task = JobStrip("Reading your games…")
        self.open_button = Button(
            "Open", self._open, tooltip="See its debrief, or go on with an unfinished game"
        )
        self.delete_button = Button("Delete…", self._delete, icon="remove")
        self._file_button = Button("Open a saved game…", self._open_file)
        top = row(label("Your games", "title"), self.summary, STRETCH, *tools)
        bottom = row(self.open_button, self.delete_button, STRETCH, self._file_button)
        column(top, self.notice, self.task, (self.chart_view, 1), self.table, bottom, on=self)
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.table.activated.connect(self._open)
        self.task.done.connect(self._show)
        self._show(self._listing)

    def reload(self) -> None:
        self.task.start(partial(self._keeper.listing, self._listing), patience=0.04)

    def _show(self, listing: Listing) -> None:
        self._listing, games = listing, list(listing.games.values())
        due = self._keeper.marks.results_due()
        rows = [_row(game, due) for game in games]
        self._paths = {id(each): path for each, path in zip(rows, listing.games, strict=True)}
        self.table.show_rows(_COLUMNS, rows)
        self.table.selectRow(0)
        had_focus = self.hasFocus() or (not rows and self.delete_button.hasFocus())
        for widget in (self.table, self.open_button, self.delete_button):
            widget.setVisible(bool(rows))
        self.setFocusProxy(self.table if rows else self._file_button)
        if had_focus:
            self.setFocus()
        self.chart_view.show_chart(progress_chart(games))
        scored = [game for game in games if game.counts]
        won = sum(game.standing[0] == 1 and game.standing[1] > 1 for game in scored)
        self.summary.setText(f"{counted(len(scored), 'scored game')}, {number(won)} won" if scored else "")
        unreadable = listing.unreadable
        self.notice.say(f"{counted(len(unreadable), 'file')} left out. {unreadable[0]}" if unreadable else "")

    def _selected(self) -> Path | None:
        at = self.table.currentIndex().row()
        return self._paths[id(self.table.rows[at])] if at >= 0 else None

    def _open(self) -> None:
        if path := self._selected():
            self.opened.emit(path)

    def _open_file(self) -> None:
        if path := pick_file(self, "Open a saved game", GAME.filter):
            self.opened.emit(path)

    def _delete(self) -> None:
        if (path := self._selected()) is None:
            return
        game, question = self._listing.games[path], "Delete this game from your history for good?"
        if not game.practice and self._keeper.archive.is_first_attempt(game.id):
            question += " It is your scored game of a class challenge, and you will not get another."
        if ask(self, question, lose="Delete"):
            with refusals_told(self):
                self._keeper.forget(path, game.id)
                self.deleted.emit(game.id)
            self.reload()
