"""A list of settings shown as cards, one of which opens into its form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from bandit_gui.core.settings import Settings
from bandit_gui.core.words import number
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button, icon_pixmap
from bandit_gui.ui.widgets.dialogs import tell
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.keys import DELETE_KEYS, ENTER_KEYS
from bandit_gui.ui.widgets.layouts import STRETCH, column, discard, row
from bandit_gui.ui.widgets.painting import draw_hover_and_focus, draw_swatch, draw_text, smooth_painter
from bandit_gui.ui.widgets.tab_order import scroll_to
from bandit_gui.ui.widgets.text import label, say, tip

_PAGE = 10  # cards are built only for one page, so a thousand machines cost no more than ten


@dataclass(frozen=True)
class Face:
    """What a card says."""

    title: str
    detail: str
    picture: Callable[[QPainter, QRectF], None]
    formula: str = ""
    footnote: str = ""
    objection: str = ""
    left_out: frozenset[str] = frozenset()  # settings that mean nothing in this setup


def player_face(
    name: str, style: int | None, detail: str, formula: str, symbols: str, objection: str | None
) -> Face:
    """A strategy's or a learner's card, pictured by its line."""
    swatch = partial(draw_swatch, style=style)
    return Face(name, detail, swatch, formula, symbols, f"It {objection}" if objection else "")


class Header(QAbstractButton):
    delete_pressed = Signal()

    def __init__(self, face: Face) -> None:
        super().__init__()
        self.face = face
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(120, 2 * self.fontMetrics().height() + 9)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS:
            self.delete_pressed.emit()
        elif event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        face, colours, line = self.face, theme.colours, self.fontMetrics().height()
        with smooth_painter(self) as painter:
            draw_hover_and_focus(painter, self, 7)
            face.picture(painter, QRectF(8, 7, 48, self.height() - 13))
            arrow = icon_pixmap("down" if self.isChecked() else "right", colours.muted)
            painter.drawPixmap(QRect(self.width() - 20, self.height() // 2 - 7, 14, 14), arrow)
            area = QRectF(64, 4, self.width() - 86, line)
            detail = f"⚠ {face.objection}" if face.objection else face.detail
            draw_text(
                painter, area.translated(0, line), detail, colours.bad if face.objection else colours.muted
            )
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            draw_text(painter, area, face.title, colours.text)


class Card(QFrame):
    edited = Signal(object)
    duplicated = Signal()
    removed = Signal()

    def __init__(self, settings: Settings, face: Face) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.settings = settings
        self.header = Header(face)
        self.header.delete_pressed.connect(self.removed)
        self.form: Form | None = None
        self._body: QWidget | None = None
        self._column = column(self.header, on=self, spacing=0)

    def present(self, settings: Settings, face: Face, is_open: bool) -> None:
        if self._body and not (is_open and type(settings) is type(self.settings)):
            discard(self._body)
            self._body = self.form = None
        self.settings, self.header.face = settings, face
        self.header.setChecked(is_open)
        self.header.setAccessibleName(f"{face.title}: {face.objection or face.detail}")
        self.header.setToolTip(tip("\n".join(filter(None, [face.title, settings.summary, face.detail]))))
        self.header.update()
        if is_open and self._body is None:
            self._build_body()
        if self.form:
            self.form.leave_out(face.left_out)
            self.form.show_settings(settings)
            for widget, text in zip(self._notes, (face.formula, face.footnote, face.objection), strict=True):
                say(widget, text)

    def _build_body(self) -> None:
        self._body, self.form = QWidget(), Form(self.settings)
        self.form.edited.connect(self.edited)
        self._notes = [label(role=role, wrap=True) for role in ("formula", "muted", "error")]
        self.duplicate_button = Button("Duplicate", self.duplicated.emit, icon="duplicate", role="quiet")
        self.remove_button = Button("Remove", self.removed.emit, icon="remove", role="quiet")
        buttons = row(STRETCH, self.duplicate_button, self.remove_button, spacing=2)
        summary = label(self.settings.summary, wrap=True)
        column(summary, *self._notes, self.form, buttons, on=self._body, spacing=6).setContentsMargins(
            9, 4, 9, 6
        )
        self._column.addWidget(self._body)


class CardList(QWidget):
    """`faces` is asked only about the places on the current page."""

    # The new tuple; what was done, for Undo; and the place that each item came from, or None if it is new.
    edited = Signal(object, str, object)

    def __init__(
        self,
        noun: str,
        most: int,
        faces: Callable[[range], list[Face]],
        copy_of: Callable[[Settings], Settings] = lambda settings: settings,
    ) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.items: tuple[Settings, ...] = ()
        self.add_button = Button("Add", icon="add", role="quiet", tooltip=f"Add a {noun}")
        self.add_button.setAccessibleName(f"Add a {noun}")
        self._noun, self._most, self._faces, self._copy_of = noun, most, faces, copy_of
        self._first, self._open = 0, -1
        self._list = column(spacing=4)
        self._empty = label(f"Press Add to choose a {noun}.", role="muted")
        self._pager, self._page_text = QWidget(), label(role="muted")
        self.previous_button = Button(
            action=lambda: self._turn(-1), icon="left", role="quiet", tooltip="Previous page"
        )
        self.next_button = Button(
            action=lambda: self._turn(1), icon="right", role="quiet", tooltip="Next page"
        )
        row(self.previous_button, STRETCH, self._page_text, STRETCH, self.next_button, on=self._pager)
        self._plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
        self._top = row(label(self._plural.capitalize(), role="heading"), STRETCH, self.add_button)
        column(self._top, self._pager, self._empty, self._list, on=self, spacing=3)

    def show_items(self, items: Sequence[Settings]) -> None:
        self.items = tuple(items)
        self._first = min(self._first, max(len(items) - 1, 0) // _PAGE * _PAGE)
        places = range(self._first, min(self._first + _PAGE, len(items)))
        while len(self.cards) > len(places):
            discard(self.cards.pop())
        for slot, (place, face) in enumerate(zip(places, self._faces(places), strict=True)):
            if slot == len(self.cards):
                self._add_card(Card(items[place], face))
            self.cards[slot].present(items[place], face, place == self._open)
        self._empty.setVisible(not items)
        self._pager.setVisible(len(items) > _PAGE)
        self._page_text.setText(
            f"{number(places.start + 1)} to {number(places.stop)} of {number(len(items))}"
        )

    def append(self, settings: Settings) -> None:
        self._insert(len(self.items), settings, f"add a {self._noun}")

    def add_tool(self, button: Button) -> None:
        """Beside Add."""
        self._top.insertWidget(self._top.count() - 1, button)

    def close_card(self) -> None:
        self._open = -1

    def _add_card(self, card: Card) -> None:
        slot = len(self.cards)
        card.header.clicked.connect(lambda: self._toggle(slot))
        card.edited.connect(partial(self._replace, slot))
        card.duplicated.connect(partial(self._duplicate, slot))
        card.removed.connect(partial(self._remove, slot))
        self.cards.append(card)
        self._list.addWidget(card)

    def _turn(self, pages: int) -> None:
        self._first = (self._first // _PAGE + pages) % -(-len(self.items) // _PAGE) * _PAGE
        self._open = -1
        self.show_items(self.items)

    def _toggle(self, slot: int) -> None:
        self._open = -1 if self._open == self._first + slot else self._first + slot
        self.show_items(self.items)
        QTimer.singleShot(20, self, self._scroll_to_open_card)  # once the layout has settled

    def _replace(self, slot: int, settings: Settings) -> None:
        place = self._first + slot
        items = (*self.items[:place], settings, *self.items[place + 1 :])
        self.edited.emit(items, f"edit a {self._noun}", range(len(items)))

    def _duplicate(self, slot: int) -> None:
        place = self._first + slot
        self._insert(place + 1, self._copy_of(self.items[place]), f"duplicate a {self._noun}", place)

    def _insert(self, place: int, settings: Settings, deed: str, origin: int | None = None) -> None:
        if len(self.items) >= self._most:
            tell(self, f"The limit is {number(self._most)} {self._plural}.")
            return
        self._first, self._open = place // _PAGE * _PAGE, place
        origins = [*range(place), origin, *range(place, len(self.items))]
        self.edited.emit((*self.items[:place], settings, *self.items[place:]), deed, origins)
        self._focus(place)
        QTimer.singleShot(20, self, self._scroll_to_open_card)

    def _remove(self, slot: int) -> None:
        place, self._open = self._first + slot, -1
        origins = [at for at in range(len(self.items)) if at != place]
        self.edited.emit(tuple(self.items[at] for at in origins), f"remove a {self._noun}", origins)
        self._focus(place)

    def _focus(self, place: int) -> None:
        slot = min(place - self._first, len(self.cards) - 1)
        (self.cards[slot].header if self.cards else self.add_button).setFocus()

    def _scroll_to_open_card(self) -> None:
        if 0 <= (slot := self._open - self._first) < len(self.cards):
            scroll_to(self.cards[slot])
            scroll_to(self.cards[slot].header)
