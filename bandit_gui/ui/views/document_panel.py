"""What the casino's and the gridworld's setup panels share."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from bandit_gui.core.luck import new_seed
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.presets import PresetBar
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import refusals_told
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.text import label, say


class DocumentPanel(QWidget):
    """Presets and a description above a subclass's own parts, with length, runs and luck below."""

    def __init__(self, document: Document[Any], presets: Mapping[str, Any]) -> None:
        super().__init__()
        self._document = document
        self.presets = PresetBar(document, presets)
        self.size_form = Form(document.content, only=("rounds", "runs", "seed"), in_a_row=True)
        self.luck_button = Button("New luck", self._new_luck, icon="dice", tooltip="Pick another seed")
        self._description, self._problem = label(role="muted", wrap=True), Banner()
        self.size_form.edited.connect(partial(document.edit, deed="change a setting"))
        theme.changed.connect(self._fit)
        self._fit()

    def lay_out(self, *parts: QWidget, in_sight: Sequence[QWidget] = ()) -> None:
        """Call last in the subclass's constructor. The parts scroll, above those that stay `in_sight`."""
        bottom = row((self.size_form, 1), column(STRETCH, self.luck_button), spacing=5)
        lists = scrolling(self._description, *parts, STRETCH, spacing=6)
        column(self.presets, (lists, 1), *in_sight, self._problem, bottom, on=self, spacing=6)
        self._document.changed.connect(self.refresh)
        self.refresh()

    def beside(self, views: QWidget, key: str) -> QSplitter:
        """This panel and what it feeds, with a divider whose place is remembered under `key`."""
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self)
        splitter.addWidget(views)
        splitter.setStretchFactor(1, 1)
        if not splitter.restoreState(recall(key, QByteArray())):
            splitter.setSizes([340, 900])
        splitter.splitterMoved.connect(lambda: remember(key, splitter.saveState()))
        return splitter

    def refresh(self) -> None:
        content = self._document.content
        say(self._description, content.description)
        self.size_form.show_settings(content)

    def edit(self, deed: str, **values: Any) -> None:
        """Change the document, or say which limit that would pass."""
        before = self._document.content
        with refusals_told(self):
            self._document.edit(replace(before, **values), deed)
        if self._document.content is before:
            self.refresh()

    def _new_luck(self) -> None:
        self.edit("draw new luck", seed=new_seed())

    def _fit(self) -> None:
        self.setMinimumWidth(380 if theme.projector else 320)


def pinned(players: Sequence[Any], styles: Sequence[int | None]) -> list[Any]:
    """With their styles written in, so that each keeps its colour when its neighbours come and go."""
    return [replace(player, style=style) for player, style in zip(players, styles, strict=True)]
