"""Keeps what a teacher has pasted and unticked, and offers what earlier launches kept."""

from collections.abc import Sequence, Set
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Signal
from PySide6.QtWidgets import QMenu, QWidget

from bandit_gui.files.collecting.pile import Source
from bandit_gui.files.home.collection import COLLECTION, Collection
from bandit_gui.files.home.recovery import RecoveryCopy
from bandit_gui.files.storage import changed_at
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.controls import add_action
from bandit_gui.ui.widgets.dialogs import ask


class KeptCollections(QMenu):
    """They come back only when chosen, so that last week's class is not mixed into today's."""

    brought_back = Signal(object)  # the Collection, or None if another window has taken it

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.autosave = Autosave(self, "The pasted results are not being kept, because {cause}.")
        self._copy = RecoveryCopy(data_folder(), COLLECTION)
        for place, path in enumerate(self._copy.left_behind()):
            time = QDateTime.fromSecsSinceEpoch(int(changed_at(path)))
            when = QLocale().toString(time, "dddd d MMMM yyyy, HH:mm")
            action = add_action(self, f"kept_{place}", when, partial(self._bring_back, path))
            action.setData(str(path))

    def keep(self, sources: Sequence[Source], unticked: Set[str]) -> None:
        self.autosave.save(lambda: self._copy.write(Collection.of(sources, unticked)))

    def may_close(self, parent: QWidget) -> bool:
        if self.autosave.finish():
            return True
        return bool(ask(parent, f"{self.autosave.problem} Quitting loses them.", lose="Quit anyway"))

    def shut_down(self) -> None:
        self.autosave.close()
        self._copy.close()

    def _bring_back(self, path: Path) -> None:
        self.autosave.finish()  # a write that is under way would delete the adopted file
        self.removeAction(next(each for each in self.actions() if each.data() == str(path)))
        self.brought_back.emit(self._copy.adopt(path))
