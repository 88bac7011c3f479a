"""Choosing a kind of machine, strategy or learner, with a sentence on each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QWidget

from bandit_gui.core.settings import Settings
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import run_dialog
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.painting import draw_text

_SENTENCE, _IS_OBJECTION = Qt.ItemDataRole.AccessibleDescriptionRole, Qt.ItemDataRole.UserRole


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: Any, index: Any) -> QSize:
        return QSize(100, (2 if index.data(_SENTENCE) else 1) * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        colours, line, sentence = theme.colours, option.fontMetrics.height(), index.data(_SENTENCE)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.accent_wash))
            painter.fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), QColor(colours.accent))
        area = QRectF(
            option.rect.left() + (20 if sentence else 8),
            option.rect.top() + 6,
            option.rect.width() - 26,
            line,
        )
        if sentence:
            draw_text(
                painter,
                area.translated(0, line),
                sentence,
                colours.bad if index.data(_IS_OBJECTION) else colours.muted,
            )
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        draw_text(painter, area, index.data(), colours.text if sentence else colours.accent)
        painter.restore()


def pick_kind(
    parent: QWidget,
    title: str,
    groups: Mapping[str, Sequence[type[Settings]]],
    objection: Callable[[Any], str | None] = lambda settings: None,
) -> Any:
    """The default settings of the kind that was picked, or None."""
    dialog, choices = QDialog(parent), QListWidget()
    dialog.setWindowTitle(title)
    choices.setAccessibleName(title)
    choices.setItemDelegate(_TwoLines(choices))
    choices.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    defaults: dict[int, Settings] = {}
    for group, kinds in groups.items():
        QListWidgetItem(group, choices).setFlags(Qt.ItemFlag.NoItemFlags)
        for kind in kinds:
            settings = defaults[choices.count()] = kind()
            item, unsuited = QListWidgetItem(kind.heading, choices), objection(settings)
            item.setData(_SENTENCE, f"⚠ It {unsuited}" if unsuited else kind.summary)
            item.setData(_IS_OBJECTION, bool(unsuited))
            item.setToolTip(item.data(_SENTENCE))
    choices.setCurrentRow(1)
    choices.itemActivated.connect(dialog.accept)
    add = Button("Add", dialog.accept, role="primary", name="accept")
    column(choices, row(STRETCH, Button("Cancel", dialog.reject, name="cancel"), add), on=dialog, margin=12)
    wanted = QSize(50, 33) * parent.fontMetrics().height()
    dialog.resize(wanted.boundedTo(parent.window().size() * 0.92))
    return defaults.get(choices.currentRow()) if run_dialog(dialog) else None
