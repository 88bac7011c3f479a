"""What to vary, over which range, and for whom."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from bandit_gui.core.errors import InputError
from bandit_gui.sweeping.knobs import Knob, Range
from bandit_gui.sweeping.plan import SweepPlan, plan_sweep
from bandit_gui.sweeping.subject import Subject
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import label, menu_text


class SweepControls(QFrame):
    changed = Signal()

    def __init__(self, subject: Subject[Any]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.knob_choice = Choice("Setting to vary")
        self.knob_choice.let_shrink(14)
        self.range_form = Form(Range(start=1, stop=2), in_a_row=True)
        self.strategies_button = Button(
            icon="down", tooltip="Those without the setting are drawn as level lines."
        )
        self.strategies_menu = QMenu(self)
        self.strategies_button.setMenu(self.strategies_menu)
        self._knobs: dict[str, Knob] = {}
        self._kinds: list[type] = []
        self._places: set[int] = set()
        self._subject = subject
        self._suggested: Range | None = None
        what = column(label("Vary"), self.knob_choice, STRETCH, spacing=5)
        whom = column(label(subject.words.players), self.strategies_button, STRETCH, spacing=4)
        row((what, 3), (self.range_form, 5), whom, on=self, margin=8)
        self.knob_choice.activated.connect(self._pick_knob)
        self.range_form.edited.connect(self.changed)
        self.show_setup(subject)

    @property
    def knob(self) -> Knob:
        return self._knobs[self.knob_choice.currentData()]

    def plan(self) -> SweepPlan:
        """May raise InputError."""
        if not self._knobs:
            raise InputError(self._subject.stage_problem())
        assert isinstance(self.range_form.settings, Range)
        return plan_sweep(self._subject, self.knob, self.range_form.settings, self._places)

    def show_setup(self, subject: Subject[Any]) -> None:
        """Keep the user's choices for as long as they fit the setup."""
        old, self._subject, key = self._subject, subject, self.knob_choice.currentData()
        knobs, kinds = subject.knobs(), [type(player) for player in subject.players]
        if knobs != self._knobs:
            self.knob_choice.clear()
            for knob in knobs.values():
                self.knob_choice.addItem(knob.label, knob.key)
            self.knob_choice.select(key if key in knobs else next(iter(knobs), None))
        self._knobs = knobs
        self.setEnabled(bool(knobs))
        if not knobs:  # a world without learners
            return
        # A range that the user has not touched was made for the old payouts.
        is_outgrown = self.range_form.settings == self._suggested and old.payouts() != subject.payouts()
        if key not in knobs or is_outgrown:
            self._suggest()
        is_recast = kinds != self._kinds or old.places_with(self.knob) != subject.places_with(self.knob)
        if key not in knobs or is_recast:
            self._kinds, self._places = kinds, set(subject.usual_places(self.knob))
        self._list_strategies()

    def _suggest(self) -> None:
        self._suggested = self._subject.suggested_range(self.knob)
        self.range_form.show_settings(self._suggested)

    def _pick_knob(self) -> None:
        self._suggest()
        self._places = set(self._subject.usual_places(self.knob))
        self._list_strategies()
        self.changed.emit()

    def _list_strategies(self) -> None:
        self.strategies_menu.clear()
        for place, name in enumerate(self._subject.names()):
            action = self.strategies_menu.addAction(menu_text(name))
            action.setObjectName(f"strategy_{place}")
            action.setCheckable(True)
            action.setChecked(place in self._places)
            action.triggered.connect(self._tick)
        self._count_strategies()

    def _tick(self) -> None:
        self._places = {
            place for place, action in enumerate(self.strategies_menu.actions()) if action.isChecked()
        }
        self._count_strategies()
        self.changed.emit()

    def _count_strategies(self) -> None:
        self.strategies_button.setText(f"{len(self._places)} of {len(self._subject.players)}")
        self.strategies_button.setAccessibleName(
            f"{self._subject.words.players}: {self.strategies_button.text()}"
        )
