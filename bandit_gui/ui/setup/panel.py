"""The setup panel: presets, machines, strategies, and the experiment's length and luck."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.casino.machines import MACHINE_GROUPS, Drawn
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import new_seed
from bandit_gui.files.experiments import presets
from bandit_gui.strategies.catalogue import GROUPS
from bandit_gui.strategies.symbols import symbols_in
from bandit_gui.ui.setup.pictures import PayoutPicture, payout_pictures
from bandit_gui.ui.shell.document import Document
from bandit_gui.ui.widgets.basics import STRETCH, Banner, Button, column, label, row, scrolling
from bandit_gui.ui.widgets.cards import CardList, Face
from bandit_gui.ui.widgets.dialogs import refusals_told
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.painting import draw_swatch
from bandit_gui.ui.widgets.picker import pick_kind
from bandit_gui.ui.widgets.presets import PresetBar


class SetupPanel(QWidget):
    def __init__(self, document: Document[Experiment]) -> None:
        super().__init__()
        self._document = document
        self.presets = PresetBar(document, presets())
        self.machines = CardList("machine", self._machine_faces)
        self.data_menu = QMenu(self)  # the window fills it
        self.data_button = Button(
            "Your data",
            icon="down",
            role="quiet",
            tooltip="Machines from a spreadsheet, or people's choices to fit",
        )
        self.data_button.setMenu(self.data_menu)
        for heading in self.machines.findChildren(QHBoxLayout):
            if (place := heading.indexOf(self.machines.add_button)) >= 0:
                heading.insertWidget(place, self.data_button)
        self.strategies = CardList("strategy", self._strategy_faces, lambda old: replace(old, style=None))
        self.casino_form = Form(document.content, only=("stake", "change"))
        self.size_form = Form(document.content, only=("rounds", "runs", "seed"), in_a_row=True)
        self.luck_button = Button("New luck", self._new_luck, icon="dice", tooltip="Pick another seed")
        self._description, self._problem = label(role="muted", wrap=True), Banner()
        lists = scrolling(
            self._description, self.machines, self.casino_form, self.strategies, STRETCH, spacing=6
        )
        bottom = row((self.size_form, 1), column(STRETCH, self.luck_button), spacing=5)
        column(self.presets, (lists, 1), self._problem, bottom, on=self, spacing=6)
        self.machines.add_button.clicked.connect(self._add_machine)
        self.strategies.add_button.clicked.connect(self._add_strategy)
        self.machines.edited.connect(self._set_machines)
        self.strategies.edited.connect(self._set_strategies)
        for form in (self.casino_form, self.size_form):
            form.edited.connect(partial(document.edit, deed="change a setting"))
        document.replaced.connect(self.machines.close_card)
        document.replaced.connect(self.strategies.close_card)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        experiment = self._document.content
        self._description.setText(experiment.description)
        self._description.setVisible(bool(experiment.description))
        self.machines.show_items(experiment.machines)
        # Pinned, so that each keeps its colour when its neighbours come and go.
        styled = zip(experiment.strategies, experiment.strategy_styles(), strict=True)
        self.strategies.show_items([replace(strategy, style=style) for strategy, style in styled])
        self.casino_form.show_settings(experiment)
        self.size_form.show_settings(experiment)
        self._problem.say(experiment.problem() or "")

    def _machine_faces(self, places: range) -> list[Face]:
        experiment = self._document.content
        names, entries = experiment.entry_names(), [experiment.machines[place] for place in places]
        machines = [entry.typical() if isinstance(entry, Drawn) else entry for entry in entries]
        faces = []
        for place, entry, machine, picture in zip(
            places, entries, machines, payout_pictures(machines), strict=True
        ):
            detail = entry.describe()
            if isinstance(entry, Drawn):
                picture = PayoutPicture(picture.heights, None)
            elif experiment.stake and machine.expected() <= experiment.stake:
                detail += "; not worth the stake"
            faces.append(
                Face(f"{names[place]} · {machine.heading.partition(' (')[0]}", detail, picture.paint)
            )
        return faces

    def _strategy_faces(self, places: range) -> list[Face]:
        experiment = self._document.content
        names, styles, situation = (
            experiment.strategy_names(),
            experiment.strategy_styles(),
            experiment.situation(),
        )
        faces = []
        for place in places:
            strategy = experiment.strategies[place]
            formula, swatch = strategy.formula(), partial(draw_swatch, style=styles[place])
            objection = strategy.objection(situation) if experiment.machines else None
            faces.append(
                Face(
                    names[place],
                    formula,
                    swatch,
                    formula,
                    symbols_in(formula),
                    f"It {objection}" if objection else "",
                )
            )
        return faces

    def _add_machine(self) -> None:
        if machine := pick_kind(self, "Add a machine", MACHINE_GROUPS):
            self.machines.append(machine)

    def _add_strategy(self) -> None:
        situation = self._document.content.situation()
        if strategy := pick_kind(self, "Add a strategy", GROUPS, lambda each: each.objection(situation)):
            self.strategies.append(strategy)

    def _set_machines(self, machines: Any, deed: str) -> None:
        with refusals_told(self):
            # The preset's words describe machines that are no longer these.
            self._document.edit(
                replace(self._document.content, machines=machines, title="", description=""), deed
            )
        if self._document.content.machines is not machines:
            self._refresh()

    def _set_strategies(self, strategies: Any, deed: str) -> None:
        with refusals_told(self):
            if len(strategies) > MAX_STRATEGIES:
                raise InputError(f"The limit is {MAX_STRATEGIES} strategies.")
            self._document.edit(replace(self._document.content, strategies=strategies), deed)

    def _new_luck(self) -> None:
        self._document.edit(replace(self._document.content, seed=new_seed()), "draw new luck")
