"""Where results come in: how many count, and who is left out. It shows no score, so spoils nothing."""

from collections import Counter
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.core.words import counted, listed, number
from bandit_gui.files.collecting.collected import Collected
from bandit_gui.files.collecting.listing import shown_name
from bandit_gui.files.collecting.pile import Source
from bandit_gui.ui.preferences import recall
from bandit_gui.ui.tabs.classroom import tables
from bandit_gui.ui.tabs.classroom.podium import EmptyPodium
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import pick_file, pick_folder
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.table_view import Table
from bandit_gui.ui.widgets.text import announce, label, tip

LAST_SOURCE = "class/folder"
_HOW = (
    "Paste any text that holds the students' lines, or drop a form's export, a course site's zip or a folder "
    "here. Each adds to the rest, so latecomers are no trouble."
)


def sources_in(data: QMimeData | None) -> list[Source]:
    """Of a drop, or of the clipboard."""
    if data is None:
        return []
    paths: list[Source] = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths or ([data.text()] if data.text().strip() else [])


def copied_sources() -> list[Source]:
    return sources_in(QApplication.clipboard().mimeData())


class Intake(QWidget):
    added = Signal(object)  # a list of sources, which is empty if there was nothing to paste

    def __init__(self) -> None:
        super().__init__()
        self.count, self._sources = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.paste_button = Button("Paste", self._paste, icon="duplicate", tooltip="Paste the lines (Ctrl+V)")
        self.file_button = Button("Add a file…", self._pick_file, icon="add")
        self.folder_button = Button("Add a folder…", self._pick_folder, icon="add")
        self.last_button = Button("Add the last one again", self._add_last)
        self.refresh_button = Button(
            "Read again", icon="redo", role="quiet", tooltip="Look for late arrivals in the files (Ctrl+R)"
        )
        self.clear_button = Button("Start afresh", icon="eraser", role="quiet", tooltip="Ctrl+Z undoes this")
        self._overview, self._why = label(role="strong", wrap=True), label(wrap=True)
        self.notes, self._podium = Table("Notes"), EmptyPodium()
        self.notes.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        adding = self.paste_button, self.file_button, self.folder_button, self.last_button
        buttons = row(*adding, STRETCH, self.refresh_button, self.clear_button)
        top = card(self.count, label(_HOW, wrap=True), buttons, self._sources, margin=16, spacing=10)
        column(top, self._overview, (self.notes, 1), self._why, (self._podium, 1), on=self)
        self.notes.selectionModel().currentRowChanged.connect(self._show_why)
        self.notes.model().dataChanged.connect(self._show_why)
        self.setFocusProxy(self.paste_button)

    def show_sources(self, sources: list[Source]) -> None:
        names = [shown_name(each) for each in sources if isinstance(each, Path)]
        names += [counted(len(sources) - len(names), "paste")] * (len(names) < len(sources))
        self._sources.setText(f"From {listed(names, 6)}." if names else "")
        for widget in (self._sources, self.refresh_button, self.clear_button):
            widget.setVisible(bool(sources))
        self.last_button.setVisible(not sources and bool(recall(LAST_SOURCE, "")))
        self.last_button.setToolTip(tip(recall(LAST_SOURCE, "")))

    def show_collected(self, collected: Collected) -> None:
        students, notes = len(collected.marked.students) if collected.marked else 0, collected.notes
        self.count.setText(
            f"{counted(students, 'result counts', 'results count')}." if students else "No result counts yet."
        )
        self._overview.setText(_overview(notes) if students or notes else "")
        announce(self, f"{self.count.text()} {self._overview.text()}")
        self.notes.show_rows(tables.NOTES, tables.note_rows(notes))
        self.notes.setVisible(bool(notes))
        self._podium.setVisible(not notes)
        self._why.setVisible(bool(notes))
        self._overview.setVisible(bool(self._overview.text()))
        self.notes.selectRow(0)
        self._show_why()

    def _show_why(self) -> None:
        """In full, as a cell may cut it short."""
        rows, at = self.notes.rows, max(self.notes.currentIndex().row(), 0)
        self._why.setText(f"{rows[at].texts[0]}\n{rows[at].texts[-1]}" if at < len(rows) else "")

    def _paste(self) -> None:
        self.added.emit(copied_sources())

    def _pick_file(self) -> None:
        if path := pick_file(self, "Add a form's export, a zip or any file with results", "All files (*)"):
            self.added.emit([path])

    def _pick_folder(self) -> None:
        if path := pick_folder(self, "Add a folder of results"):
            self.added.emit([path])

    def _add_last(self) -> None:
        self.added.emit([Path(recall(LAST_SOURCE, ""))])


def _overview(notes: list[Note]) -> str:
    groups = Counter("copy" if n.kind is Kind.COPY else "look" if n.counts else "out" for n in notes)
    said = {"out": "Left out: {}.", "look": "Counted, but worth a look: {}.", "copy": "Copies: {}."}
    parts = [words.format(number(groups[group])) for group, words in said.items() if groups[group]]
    return "   ".join(parts) or "Nothing was left out."
