"""The setup panel: presets, machines, strategies, and the experiment's length and luck."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.casino.extras import (
    MEAN_FIELDS,
    ignores_own_means,
    machines_in_words,
    table_means,
    with_machines,
)
from bandit_gui.casino.machines import MACHINE_GROUPS, MAX_MACHINES, Drawn, Machine
from bandit_gui.engine.isolation import finding_strategies
from bandit_gui.files.experiments import presets
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import GROUPS
from bandit_gui.strategies.gists import gist
from bandit_gui.strategies.python_file import PythonFile, not_among
from bandit_gui.strategies.symbols import symbols_in
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.document_panel import DocumentPanel, pinned
from bandit_gui.ui.views.setup.extras import Extras
from bandit_gui.ui.views.setup.pictures import MeansPicture, PayoutPicture, means_pictures, payout_pictures
from bandit_gui.ui.views.setup.python_dialogs import pick_python_file
from bandit_gui.ui.views.setup.python_files import PythonFiles
from bandit_gui.ui.widgets.cards import CardList, Face, player_face
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import refusals_told, wait_for_steps
from bandit_gui.ui.widgets.picker import pick_kind


class SetupPanel(DocumentPanel):
    def __init__(self, document: Document[Experiment]) -> None:
        super().__init__(document, presets())
        self.machines = CardList("machine", MAX_MACHINES, self._machine_faces)
        self.strategies = CardList(
            "strategy", MAX_STRATEGIES, self._strategy_faces, lambda old: replace(old, style=None)
        )
        self.extras = Extras(document)
        self.machines.add_button.clicked.connect(self._add_machine)
        self.strategies.add_button.clicked.connect(self._add_strategy)
        self.machines.edited.connect(self._edit_machines)
        self.strategies.edited.connect(lambda new, deed: self.edit(deed, strategies=new))
        document.replaced.connect(self.machines.close_card)
        document.replaced.connect(self.strategies.close_card)
        self.python_files = PythonFiles(document)
        self.lay_out(self.machines, self.extras, self.strategies, in_sight=[self.python_files])

    def offer_data(self, actions: list[QAction]) -> None:
        """Put the ways to bring in a table beside the machines."""
        self.data_button = Button(
            "Your data",
            icon="down",
            role="quiet",
            tooltip="Machines from a spreadsheet, or people's choices to fit",
        )
        self.data_menu = QMenu(self)
        self.data_menu.addActions(actions)
        self.data_button.setMenu(self.data_menu)
        self.machines.add_tool(self.data_button)

    def refresh(self) -> None:
        super().refresh()
        experiment = self._document.content
        self.machines.show_items(experiment.machines)
        self.strategies.show_items(pinned(experiment.strategies, experiment.strategy_styles()))
        self.extras.refresh()
        self._problem.say("" if self.python_files.waiting() else experiment.problem() or "")

    def _edit_machines(
        self, machines: Sequence[Machine | Drawn], deed: str, origins: Sequence[int | None]
    ) -> None:
        """A preset's words describe its machines, so they go with the first change to those."""
        with refusals_told(self):
            new = with_machines(self._document.content, machines, origins)
            self._document.edit(replace(new, title="", description=""), deed)
            return
        self.refresh()

    def _machine_faces(self, places: range) -> list[Face]:
        experiment = self._document.content
        names, entries = experiment.entry_names(), [experiment.machines[place] for place in places]
        machines = [entry.typical() if isinstance(entry, Drawn) else entry for entry in entries]
        details, moving = machines_in_words(experiment, places), table_means(experiment)
        pictures: list[PayoutPicture | MeansPicture]
        if moving:
            pictures = [*means_pictures([moving[place] for place in places])]
        else:
            pictures = [
                PayoutPicture(picture.heights, None) if isinstance(entry, Drawn) else picture
                for entry, picture in zip(entries, payout_pictures(machines), strict=True)
            ]
        is_replaced = bool(moving) and ignores_own_means(experiment)
        return [
            Face(
                f"{names[place]} · {machine.heading.partition(' (')[0]}",
                detail,
                picture.paint,
                footnote="Its mean comes from the table under House rules." * is_replaced,
                left_out=MEAN_FIELDS if is_replaced else frozenset(),
            )
            for place, machine, detail, picture in zip(places, machines, details, pictures, strict=True)
        ]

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
            formula = strategy.formula()
            objection = strategy.objection(situation) if experiment.machines else None
            footnote = strategy.file if isinstance(strategy, PythonFile) else symbols_in(formula)
            face = player_face(names[place], styles[place], gist(strategy), formula, footnote, objection)
            faces.append(
                face if experiment.contexts else dataclasses.replace(face, left_out=frozenset({"by_context"}))
            )
        return faces

    def _add_machine(self) -> None:
        if machine := pick_kind(self, "Add a machine", MACHINE_GROUPS):
            self.machines.append(machine)

    def _add_strategy(self) -> None:
        situation = self._document.content.situation()

        def objection(kind: Strategy) -> str | None:
            return None if isinstance(kind, PythonFile) else kind.objection(situation)

        strategy = pick_kind(self, "Add a strategy", GROUPS, objection)
        if isinstance(strategy, PythonFile):
            self._add_python_file()
        elif strategy:
            self.strategies.append(strategy)

    def _add_python_file(self) -> None:
        """Add those of its strategies that are not here yet."""
        if (path := pick_python_file(self)) is None:
            return
        self._document.outdate()  # the setup may name this file already, which is now allowed
        found = wait_for_steps(self, f"Running {path.name}…", lambda pace: finding_strategies(path))
        here = self._document.content.strategies
        for strategy in not_among(here, found or ())[: max(MAX_STRATEGIES - len(here), 1)]:
            self.strategies.append(strategy)
        if found:
            self.python_files.try_out()
