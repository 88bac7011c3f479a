"""The legend: a toggle for each series."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from bandit_gui.core.chart import Series
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.layouts import STRETCH, column, discard, scrolling
from bandit_gui.ui.widgets.painting import draw_hover_and_focus, draw_swatch, draw_text, smooth_painter
from bandit_gui.ui.widgets.text import tip

_TEXT_LEFT = 42


class LegendEntry(QAbstractButton):
    def __init__(self, name: str, style: int | None) -> None:
        super().__init__()
        self.name, self._style = name, style
        self.setCheckable(True)
        self.setAccessibleName(f"Show {name}")
        self.setToolTip(tip(f"Show or hide {name}"))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(_TEXT_LEFT, self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            draw_hover_and_focus(painter, self)
            painter.setOpacity(1 if self.isChecked() else 0.45)
            draw_swatch(painter, QRectF(6, 0, 30, self.height()), self._style)
            font = painter.font()
            font.setStrikeOut(not self.isChecked())
            painter.setFont(font)
            draw_text(
                painter, QRectF(self.rect()).adjusted(_TEXT_LEFT, 0, -2, 0), self.name, theme.colours.text
            )


class Legend(QWidget):
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hidden: set[str] = set()
        self.entries: list[LegendEntry] = []
        self._keys: list[tuple[str, int | None]] = []
        self._list = column(spacing=0)
        column(scrolling(self._list, STRETCH), on=self)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        theme.changed.connect(self._fit)

    def show_series(self, series: Sequence[Series]) -> None:
        keys = [(each.name, each.style) for each in series]
        if keys == self._keys:
            return
        self._keys = keys
        for entry in self.entries:
            discard(entry)
        self.entries = [LegendEntry(*key) for key in keys]
        for entry in self.entries:
            entry.setChecked(entry.name not in self.hidden)
            entry.clicked.connect(self._toggle)
            self._list.addWidget(entry)
        self._fit()

    def _toggle(self) -> None:
        self.hidden = {entry.name for entry in self.entries if not entry.isChecked()}
        self.toggled.emit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(name) for name, _ in self._keys), default=0)
        self.setFixedWidth(_TEXT_LEFT + 16 + min(widest, 12 * metrics.height()))
