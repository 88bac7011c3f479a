"""The row above a setup: its presets, Undo and Redo."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.saving import may_replace
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.layouts import row
from bandit_gui.ui.widgets.text import label, tip


class PresetBar(QWidget):
    """Each preset has a `title` and a `description`."""

    def __init__(self, document: Document[Any], presets: Mapping[str, Any]) -> None:
        super().__init__()
        self._document, self._presets = document, presets
        self.choice = Choice("Preset", {name: preset.title for name, preset in presets.items()})
        self.choice.setPlaceholderText("Your own setup")
        self.choice.let_shrink()
        for place, preset in enumerate(presets.values()):
            self.choice.setItemData(place, tip(preset.description), Qt.ItemDataRole.ToolTipRole)
        self.undo_button = Button(action=document.undo, icon="undo", role="quiet", tooltip="Undo")
        self.redo_button = Button(action=document.redo, icon="redo", role="quiet", tooltip="Redo")
        row(
            label("Preset"),
            (self.choice, 1),
            row(self.undo_button, self.redo_button, spacing=0),
            on=self,
            spacing=6,
        )
        self.choice.activated.connect(self._load)
        document.changed.connect(self._refresh)
        self._refresh()

    def _load(self) -> None:
        preset = self._presets[self.choice.currentData()]
        if may_replace(self, self._document):
            self._document.replace(preset, deed="load a preset")
        self._refresh()

    def _refresh(self) -> None:
        content = self._document.content
        self.choice.select(
            next((name for name, preset in self._presets.items() if preset.title == content.title), "")
        )
        self.undo_button.setEnabled(bool(self._document.undo_deed))
        self.redo_button.setEnabled(bool(self._document.redo_deed))
