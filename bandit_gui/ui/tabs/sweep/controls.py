"""What to vary, over which range, and for whom."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.sweep.knobs import Knob, Range, knobs_of
from bandit_gui.casino.sweep.plan import SweepPlan, plan, usual_places
from bandit_gui.casino.sweep.suggestion import suggested_range
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import label, menu_text


class SweepControls(QFrame):
    changed = Signal()

    def __init__(self, experiment: Experiment) -> None:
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
        self._experiment = experiment
        self._suggested: Range | None = None
        what = column(label("Vary"), self.knob_choice, STRETCH, spacing=5)
        whom = column(label("Strategies"), self.strategies_button, STRETCH, spacing=4)
        row((what, 3), (self.range_form, 5), whom, on=self, margin=8)
        self.knob_choice.activated.connect(self._pick_knob)
        self.range_form.edited.connect(self.changed)
        self.show_setup(experiment)

    @property
    def knob(self) -> Knob:
        return self._knobs[self.knob_choice.currentData()]

    def plan(self) -> SweepPlan:
        """May raise InputError."""
        assert isinstance(self.range_form.settings, Range)
        return plan(self._experiment, self.knob, self.range_form.settings, self._places)

    def show_setup(self, experiment: Experiment) -> None:
        """Keep the user's choices for as long as they fit the setup."""
        old, self._experiment, key = self._experiment, experiment, self.knob_choice.currentData()
        knobs, kinds = knobs_of(experiment), [type(strategy) for strategy in experiment.strategies]
        if knobs != self._knobs:
            self.knob_choice.clear()
            for knob in knobs.values():
                self.knob_choice.addItem(knob.label, knob.key)
            self.knob_choice.select(key if key in knobs else next(iter(knobs)))
        self._knobs = knobs
        # A range that the user has not touched was made for the old machines' payouts.
        is_outgrown = self.range_form.settings == self._suggested and old.machines != experiment.machines
        if key not in knobs or is_outgrown:
            self._suggest()
        if key not in knobs or kinds != self._kinds:
            self._kinds, self._places = kinds, set(usual_places(self.knob, experiment))
        self._list_strategies()

    def _suggest(self) -> None:
        self._suggested = suggested_range(self.knob, self._experiment)
        self.range_form.show_settings(self._suggested)

    def _pick_knob(self) -> None:
        self._suggest()
        self._places = set(usual_places(self.knob, self._experiment))
        self._list_strategies()
        self.changed.emit()

    def _list_strategies(self) -> None:
        self.strategies_menu.clear()
        for place, name in enumerate(self._experiment.strategy_names()):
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
        self.strategies_button.setText(f"{len(self._places)} of {len(self._experiment.strategies)}")
        self.strategies_button.setAccessibleName(f"Strategies: {self.strategies_button.text()}")
