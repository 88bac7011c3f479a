"""The panel beside the views: presets, the world's rules, the learners, and length and luck."""

from msgspec.structs import replace

from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.exploring import symbols_in
from bandit_gui.gridworld.learners import LEARNER_GROUPS
from bandit_gui.gridworld.setup import MAX_LEARNERS, WorldSetup
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.views.document_panel import DocumentPanel, pinned
from bandit_gui.ui.widgets.cards import CardList, Face, player_face
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.picker import pick_kind
from bandit_gui.ui.widgets.text import label


class WorldPanel(DocumentPanel):
    def __init__(self, document: Document[WorldSetup]) -> None:
        super().__init__(document, world_presets())
        self.world_form = Form(document.content.world)
        self.trips_form = Form(document.content, only=("trips",))
        self.learners = CardList("learner", MAX_LEARNERS, self._faces, lambda old: replace(old, style=None))
        self.learners.add_button.clicked.connect(self._add_learner)
        self.learners.edited.connect(lambda learners, deed: self.edit(deed, learners=learners))
        self.world_form.edited.connect(lambda world: self.edit("change a rule", world=world))
        self.trips_form.edited.connect(lambda setup: self.edit("change a setting", trips=setup.trips))
        document.replaced.connect(self.learners.close_card)
        self.lay_out(
            self.learners, label("Rules of the world", role="heading"), self.world_form, self.trips_form
        )

    def refresh(self) -> None:
        super().refresh()
        setup = self._document.content
        self.learners.show_items(pinned(setup.learners, setup.learner_styles()))
        self.world_form.show_settings(setup.world)
        self.trips_form.show_settings(setup)

    def _faces(self, places: range) -> list[Face]:
        setup = self._document.content
        names, styles, faces = setup.learner_names(), setup.learner_styles(), []
        for place in places:
            learner = setup.learners[place]
            formula, objection = learner.formula(), learner.objection(setup.world)
            detail = learner.default_name() if learner.name else formula
            faces.append(
                player_face(names[place], styles[place], detail, formula, symbols_in(formula), objection)
            )
        return faces

    def _add_learner(self) -> None:
        if learner := pick_kind(self, "Add a learner", LEARNER_GROUPS):
            self.learners.append(learner)
