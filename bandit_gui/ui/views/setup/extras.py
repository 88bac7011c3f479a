"""One closed card for all that a plain casino does without: stake, changes, late payouts and contexts."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import extras_in_words, switched_on
from bandit_gui.casino.sheets import SHEET_FIELDS, sheet_of
from bandit_gui.core.errors import InputError
from bandit_gui.strategies.linear import Linear
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.setup.sheet_dialog import SheetDialog
from bandit_gui.ui.widgets.cards import Face, Header
from bandit_gui.ui.widgets.controls import Button, icon_pixmap
from bandit_gui.ui.widgets.dialogs import run_dialog
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import Item, column
from bandit_gui.ui.widgets.tab_order import scroll_to
from bandit_gui.ui.widgets.text import announce, label, say, tip

_TITLE, _ALL_OFF = "House rules", "Stake, changes, delays, contexts"
_UNDRAWN = "A table needs machines that stay the same, so the random ones are now those of the first run."
_UNSEEN = (
    "No strategy here sees the context. Open one and tick “Learn each context separately”, or add LinUCB."
)


class Extras(QFrame):
    def __init__(self, document: Document[Experiment]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._document, self._is_on = document, False
        self.header, self._body = Header(Face(_TITLE, _ALL_OFF, self._paint_icon)), QWidget()
        self.forms = {
            name: Form(document.content, only=(name,), without=SHEET_FIELDS)
            for name in ("stake", "change", "feedback", "contexts", "score_last")
        }
        self.table_buttons = {
            "change": Button("Edit the changes…", partial(self._edit_table, "change")),
            "contexts": Button("Edit the table…", partial(self._edit_table, "contexts")),
        }
        self.refusal, self.note = label(role="error", wrap=True), label(role="muted", wrap=True)
        parts: list[Item] = []
        for name, form in self.forms.items():
            form.edited.connect(partial(self._take, name))
            parts += filter(None, [form, self.table_buttons.get(name)])
        self._column = column(*parts, self.refusal, self.note, on=self._body, spacing=6)
        self._column.setContentsMargins(9, 4, 9, 9)
        column(self.header, self._body, on=self, spacing=0)
        self._body.hide()
        self.header.toggled.connect(self._open)

    def refresh(self) -> None:
        experiment = self._document.content
        summary = ", ".join(extras_in_words(experiment))
        self._is_on = bool(summary)
        detail = summary[:1].upper() + summary[1:] or _ALL_OFF
        self.header.face = Face(_TITLE, detail, self._paint_icon)
        self.header.setAccessibleName(f"{_TITLE}: {detail}")
        self.header.setToolTip(tip(detail))
        self.header.update()
        for form in self.forms.values():
            form.show_settings(experiment)
        for name, button in self.table_buttons.items():
            button.setVisible(sheet_of(experiment, name) is not None)
        is_seen = any(each.separates_contexts() or isinstance(each, Linear) for each in experiment.strategies)
        say(self.note, _UNSEEN if experiment.contexts and not is_seen else "")
        self.refusal.hide()

    def _paint_icon(self, painter: QPainter, area: QRectF) -> None:
        colour = theme.colours.accent if self._is_on else theme.colours.muted
        centre = area.center().toPoint()
        painter.drawPixmap(QRect(centre.x() - 11, centre.y() - 11, 22, 22), icon_pixmap("rules", colour))

    def _open(self, is_open: bool) -> None:
        self._body.setVisible(is_open)
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        QTimer.singleShot(20, self, partial(scroll_to, self))  # once the layout has settled

    def _take(self, setting: str, edited: Experiment) -> None:
        before = self._document.content
        try:
            after = switched_on(before, edited)
        except InputError as error:
            self.refresh()
            self.refusal.setText(str(error))
            self._column.removeWidget(self.refusal)
            self._column.insertWidget(self._column.indexOf(self.forms[setting]) + 1, self.refusal)
            self.refusal.show()
            announce(self, str(error))
        else:
            if (type(after.change), type(after.contexts)) != (type(before.change), type(before.contexts)):
                after = replace(after, title="", description="")  # a preset's words describe another casino
            self._document.edit(after, "change a setting")
            if after.machines != before.machines:
                self.note.setText(f"{_UNDRAWN} {self.note.text()}".strip())
                self.note.show()
        self._keep_in_view()

    def _edit_table(self, setting: str) -> None:
        run_dialog(SheetDialog(self.window(), self._document, setting))
