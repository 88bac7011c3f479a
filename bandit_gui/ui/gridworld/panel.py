"""The panel beside the views: presets, the world's rules, the learners, and length and luck."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import new_seed
from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.exploring import symbols_in
from bandit_gui.gridworld.learners import LEARNER_GROUPS
from bandit_gui.gridworld.setup import MAX_LEARNERS, WorldSetup
from bandit_gui.gridworld.world import World
from bandit_gui.ui.shell.document import Document
from bandit_gui.ui.widgets.basics import STRETCH, Button, column, label, row, scrolling
from bandit_gui.ui.widgets.cards import CardList, Face
from bandit_gui.ui.widgets.dialogs import refusals_told
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.painting import draw_swatch
from bandit_gui.ui.widgets.picker import pick_kind
from bandit_gui.ui.widgets.presets import PresetBar


class WorldPanel(QWidget):
    def __init__(self, document: Document[WorldSetup]) -> None:
        super().__init__()
        self._document = document
        self.presets = PresetBar(document, world_presets())
        self.world_form = Form(document.content.world)
        self.learners = CardList("learner", self._faces, lambda old: replace(old, style=None))
        self.size_form = Form(document.content, only=("rounds", "runs", "seed"), in_a_row=True)
        self.luck_button = Button("New luck", self._new_luck, icon="dice", tooltip="Pick another seed")
        self._description = label(role="muted", wrap=True)
        rules = label("Rules of the world", role="heading")
        lists = scrolling(self._description, self.learners, rules, self.world_form, STRETCH)
        sizes = row((self.size_form, 1), column(STRETCH, self.luck_button), spacing=5)
        column(self.presets, (lists, 1), sizes, on=self, spacing=6)
        self.learners.add_button.clicked.connect(self._add_learner)
        self.learners.edited.connect(self._set_learners)
        self.world_form.edited.connect(self._set_world)
        self.size_form.edited.connect(partial(document.edit, deed="change a setting"))
        document.replaced.connect(self.learners.close_card)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        setup = self._document.content
        self._description.setText(setup.description)
        self._description.setVisible(bool(setup.description))
        styled = zip(setup.learners, setup.learner_styles(), strict=True)
        self.learners.show_items([replace(learner, style=style) for learner, style in styled])
        self.world_form.show_settings(setup.world)
        self.size_form.show_settings(setup)

    def _faces(self, places: range) -> list[Face]:
        setup = self._document.content
        names, styles, faces = setup.learner_names(), setup.learner_styles(), []
        for place in places:
            learner = setup.learners[place]
            formula, objection = learner.formula(), learner.objection(setup.world.layout)
            detail = learner.default_name() if learner.name else formula
            swatch = partial(draw_swatch, style=styles[place])
            faces.append(
                Face(
                    names[place],
                    detail,
                    swatch,
                    formula,
                    symbols_in(formula),
                    f"It {objection}" if objection else "",
                )
            )
        return faces

    def _add_learner(self) -> None:
        if learner := pick_kind(self, "Add a learner", LEARNER_GROUPS):
            self.learners.append(learner)

    def _set_learners(self, learners: Any, deed: str) -> None:
        with refusals_told(self):
            if len(learners) > MAX_LEARNERS:
                raise InputError(f"The limit is {MAX_LEARNERS} learners.")
            self._document.edit(replace(self._document.content, learners=learners), deed)

    def _set_world(self, world: World) -> None:
        self._document.edit(replace(self._document.content, world=world), "change a rule")

    def _new_luck(self) -> None:
        self._document.edit(replace(self._document.content, seed=new_seed()), "draw new luck")
