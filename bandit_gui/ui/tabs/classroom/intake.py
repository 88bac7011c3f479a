"""Where results come in: who has arrived, and who is left out. It shows no score, so spoils nothing."""

from collections import Counter
from collections.abc import Set
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QWidget

from bandit_gui.casino.classroom.notes import Kind, Note
from bandit_gui.core.words import counted, listed, number
from bandit_gui.files.collecting.collected import Collected
from bandit_gui.files.collecting.listing import shown_name
from bandit_gui.files.collecting.pile import Source
from bandit_gui.ui.preferences import recall
from bandit_gui.ui.tabs.classroom.podium import EmptyPodium
from bandit_gui.ui.tabs.classroom.roster import Roster
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import pick_file, pick_folder
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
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

    def __init__(self, kept: QMenu) -> None:
        super().__init__()
        self._kept, self._notes = kept, list[Note]()
        self._unticked: Set[str] = frozenset()
        self.kept_button = Button("Bring back earlier pastes", icon="undo", name="bring_back")
        self.kept_button.setMenu(kept)
        self.count, self._sources = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.paste_button = Button("Paste", self._paste, icon="duplicate", tooltip="Paste the lines (Ctrl+V)")
        self.file_button = Button("Add a file…", self._pick_file, icon="add")
        self.folder_button = Button("Add a folder…", self._pick_folder, icon="add")
        self.last_button = Button("Add the last one again", self._add_last)
        self.refresh_button = Button(
            "Read again", icon="redo", role="quiet", tooltip="Look for late arrivals in the files (Ctrl+R)"
        )
        self.clear_button = Button(
            "Start afresh", icon="eraser", role="quiet", tooltip="Forget all of these. Ctrl+Z undoes it."
        )
        self._overview, self.addresses = label(role="strong", wrap=True), QCheckBox("Show mail addresses")
        self._hint = label("Untick a result to leave it out.", "muted")
        self.roster, self._podium = Roster(), EmptyPodium()
        adding = self.paste_button, self.file_button, self.folder_button, self.kept_button, self.last_button
        buttons = row(*adding, STRETCH, self.refresh_button, self.clear_button)
        top = card(self.count, label(_HOW, wrap=True), buttons, self._sources, margin=16, spacing=10)
        above = row((self._overview, 1), self._hint, self.addresses, spacing=16)
        column(top, above, (self.roster, 1), (self._podium, 1), on=self)
        self.addresses.toggled.connect(self._show_roster)
        self.setFocusProxy(self.paste_button)

    def show_sources(self, sources: list[Source], unticked: Set[str]) -> None:
        self._unticked = unticked
        self._show_roster()
        self.kept_button.setVisible(not self._kept.isEmpty())
        names = [shown_name(each) for each in sources if isinstance(each, Path)]
        names += [counted(len(sources) - len(names), "paste")] * (len(names) < len(sources))
        self._sources.setText(f"From {listed(names, 6)}." if names else "")
        for widget in (self._sources, self.refresh_button, self.clear_button):
            widget.setVisible(bool(sources))
        self.last_button.setVisible(not sources and bool(recall(LAST_SOURCE, "")))
        self.last_button.setToolTip(tip(recall(LAST_SOURCE, "")))

    def show_collected(self, collected: Collected) -> None:
        notes = self._notes = collected.roster
        games = len(collected.marked.students) if collected.marked else 0
        results = sum(note.counts for note in notes)
        said = counted(results, "result counts", "results count") if results else "No result counts yet"
        self.count.setText(f"{said}." if games == results else f"{said}, as {counted(games, 'game')}.")
        self._overview.setText(_overview(collected.notes) if notes else "")
        announce(self, f"{self.count.text()} {self._overview.text()}")
        self._show_roster()
        for widget in (self.roster, self._overview, self._hint):
            widget.setVisible(bool(notes))
        self._podium.setVisible(not notes)
        self.addresses.setVisible(any("@" in note.where for note in notes))

    def _show_roster(self) -> None:
        self.roster.show_notes(self._notes, self._unticked, self.addresses.isChecked())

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
