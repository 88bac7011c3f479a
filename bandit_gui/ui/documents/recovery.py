"""Keeps a copy of a document's unsaved work, and brings back what a crash left behind."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame

from bandit_gui.files.home.recovery import RecoveryCopy
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.saving import may_replace
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import announce, label


class Recovery(QFrame):
    """On screen it is a notice, shown when work has come back."""

    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self.document, noun = document, document.format.noun
        self.autosave = Autosave(
            self, f"Your changes to the {noun} have no safety copy, because {{cause}}. Save them yourself."
        )
        self._copy = RecoveryCopy(data_folder(), document.format)
        self._words = label(wrap=True)
        self.next_button = Button("Bring back the next", self._bring_back_next)
        dismiss = Button(action=self.hide, icon="close", role="quiet", tooltip="Dismiss")
        self.setProperty("role", "banner")
        row((self._words, 1), self.next_button, dismiss, on=self).setContentsMargins(10, 5, 6, 5)
        self.hide()
        document.changed.connect(self._keep)

    def bring_back(self) -> None:
        """The newest copy that was left behind. The others wait on the disk for their turn."""
        left, noun = self._copy.left_behind(), self.document.format.noun
        self.hide()
        while left:
            if (content := self._copy.adopt(left.pop(0))) is not None:
                self.document.replace(content, "recover unsaved work", unsaved=True)
                said = f"The app did not close properly. Your unsaved {noun} is back."
                self._words.setText(said + " Other windows left unsaved work too." * bool(left))
                self.next_button.setVisible(bool(left))
                self.show()
                announce(self, self._words.text())
                return

    def end(self) -> None:
        """The work has been saved or given up, so its copy goes."""
        self.autosave.save(partial(self._copy.write, None))
        self.autosave.close()
        self._copy.close()

    def _bring_back_next(self) -> None:
        if may_replace(self, self.document):
            self.bring_back()

    def _keep(self) -> None:
        self.autosave.save(
            partial(self._copy.write, self.document.content if self.document.modified else None)
        )
