"""Where a student joins a challenge, and a teacher makes one or opens its results."""

from functools import cache

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from bandit_gui.casino.classroom.challenge import Challenge, tidy_nickname, without_code
from bandit_gui.casino.classroom.editions import editions, newest_editions
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import game_problem
from bandit_gui.casino.game.payouts import draw_table
from bandit_gui.core.words import counted, listed
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.tabs.classroom.podium import EmptyPodium
from bandit_gui.ui.views.challenge import JoinBox
from bandit_gui.ui.views.game_choices import OWN_SETUP, Length, cautions, length_of
from bandit_gui.ui.views.machines.row import MachineRow
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button, Choice
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row, scrolling
from bandit_gui.ui.widgets.text import label

_NO_CODE = "A challenge never carries code, so your Python strategies are left out."
_FRACTIONS = " Students see payouts with decimals here; the games at the top of the list pay whole amounts."
_RESULTS = (
    "Paste the students' lines, or bring a form's export, a zip or a folder. Then show the class the truth, "
    "how it found the best machine, and who won."
)
_SAMPLED_ROUNDS = 20


@cache
def pays_whole_amounts(edition: int) -> bool:
    *_, payouts = draw_table(replace(editions()[edition].setup, rounds=_SAMPLED_ROUNDS))
    return bool((payouts == payouts.round()).all())


class Maker(QFrame):
    made = Signal(object)  # the Challenge

    def __init__(self, setup: Document[Experiment]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._setup = setup
        whole_first = sorted(newest_editions().items(), key=lambda each: not pays_whole_amounts(each[1]))
        titles = {name: editions()[place].setup.title for name, place in whole_first}
        self.game = Choice("Game", titles | {OWN_SETUP: "Your setup"})
        self.game.let_shrink()
        self._suggested = length_of(self.game.currentData())
        self.length, self.problem, self.preview = Form(self._suggested), Banner(), MachineRow()
        self.title = QLineEdit(maxLength=60)
        self.title.setAccessibleName("The title of the challenge")
        self.about = label(role="muted", wrap=True)
        self.make_button = Button("Make a challenge", self._make, icon="dice", role="primary")
        self.setup_button = Button("Edit your setup", tooltip="The setup shows what its machines truly pay.")
        self.setup_button.setCheckable(True)
        self.again_button = Button("Your earlier ones")
        column(
            label("Teachers: set a challenge", "title", wrap=True),
            label(
                "Everyone gets the same machines and the same luck, on a phone or in this app.", "muted", True
            ),
            row(label("Game"), (self.game, 1), self.setup_button),
            self.title,
            self.length,
            (self.preview, 1),
            self.about,
            self.problem,
            row(self.make_button, self.again_button, STRETCH),
            on=self,
            margin=16,
        )
        self.game.currentIndexChanged.connect(self._choose_game)
        self.length.edited.connect(self._refresh)
        setup.changed.connect(self._refresh)
        self._refresh()

    @property
    def _edition(self) -> int | None:
        return newest_editions().get(self.game.currentData())

    def _chosen(self) -> Experiment:
        assert isinstance(self.length.settings, Length)
        setup = self._setup.content if self._edition is None else editions()[self._edition].setup
        return replace(setup, rounds=self.length.settings.rounds)

    def _choose_game(self) -> None:
        if self.length.settings == self._suggested:  # one that the teacher typed stays
            self._suggested = length_of(self.game.currentData())
            self.length.show_settings(self._suggested)
        self._refresh()

    def _refresh(self) -> None:
        chosen, is_own = self._chosen(), self._edition is None
        setup = without_code(chosen)
        self.setup_button.setVisible(is_own)
        self.title.setVisible(is_own)
        self.title.setPlaceholderText(setup.title or "A title for the class to see, such as Week 3")
        self.setup_button.setChecked(is_own and self.setup_button.isChecked())
        against = f", against {listed(setup.strategy_names(), 6)}" if setup.strategies else ""
        has_fractions = self._edition is not None and not pays_whole_amounts(self._edition)
        self.about.setText(
            f"{counted(setup.machine_count(), 'machine')}{against}." + _FRACTIONS * has_fractions
        )
        self.preview.show_machines(setup.machine_count())
        problem = game_problem(setup)
        left_out = _NO_CODE if setup.strategies != chosen.strategies else ""
        self.problem.say(problem or f"{left_out} {cautions(setup)}".strip())
        self.make_button.setEnabled(not problem)

    def _make(self) -> None:
        commit_typing()
        setup = self._chosen()
        if not self.length.error.isHidden() or game_problem(setup):
            return
        if self._edition is None:
            setup = replace(setup, title=tidy_nickname(self.title.text()) or setup.title)
            self.made.emit(Challenge.of_setup(setup, setup.rounds))
        else:
            self.made.emit(Challenge.of_preset(self._edition, setup.rounds))


class Home(QWidget):
    def __init__(self, setup: Document[Experiment]) -> None:
        super().__init__()
        self.join_box, self.maker = JoinBox(), Maker(setup)
        self.results_button = Button("Collect the results")
        join = card(
            label("Students: join a challenge", "title", wrap=True), self.join_box, STRETCH, margin=16
        )
        results = card(
            label("Teachers: collect and reveal", "title", wrap=True),
            label(_RESULTS, wrap=True),
            (EmptyPodium(), 1),
            row(self.results_button, STRETCH),
            margin=16,
        )
        self._beside = QWidget()
        column(join, (results, 1), on=self._beside, spacing=10)
        column(scrolling(row((self._beside, 1), (self.maker, 1), spacing=10)), on=self)
        self.setFocusProxy(self.join_box)
        self.maker.setup_button.toggled.connect(self._beside.setHidden)  # the setup panel needs the room
