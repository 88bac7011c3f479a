"""Which game comes next, and dealing it in the background."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.dealing import dealing, dealing_again
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.core.luck import new_seed
from bandit_gui.core.progress import Progress, Reports, mapped
from bandit_gui.files.games import coins_for, difficulties
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.preferences import recall, remember
from bandit_gui.ui.tabs.play.lobby import usual_rounds
from bandit_gui.ui.views.game_choices import OWN_SETUP, telling_rounds
from bandit_gui.ui.widgets.controls import Button, add_action
from bandit_gui.ui.widgets.job_strip import JobStrip

_LADDER = "ladder"  # as the kind of game that was last chosen


def usual_theme() -> str:
    return recall("play/theme", "casino")


def on_the_ladder() -> bool:
    """Whether the last game that was chosen is a level. A newcomer starts there."""
    return recall("play/level", _LADDER) == _LADDER


def _new_game(
    setup: Experiment, rounds: int, seed: int, look: str, practice: bool = False, level: str = ""
) -> Reports[Game]:
    def begun(deal: Deal) -> Game:
        return Game(deal=deal, theme=look, practice=practice, level=level, coins=coins_for(deal))

    return mapped(dealing(setup, rounds, seed), begun)


def _new_level(name: str, seed: int) -> Reports[Game]:
    level = ladder()[name]
    return _new_game(level.setup_for(seed), level.setup.rounds, seed, level.theme, level=name)


class Dealer(JobStrip):
    """`done` carries the game."""

    began = Signal(object)  # the user's setup, if the game is dealt from it
    resumed = Signal(object)  # a game that needed no dealing

    def __init__(self, setup: Document[Experiment], keeper: GameKeeper) -> None:
        super().__init__("Your opponents are getting ready…")
        self._setup, self._keeper = setup, keeper

    def deal(self, job: Callable[[], Reports[Game]], follows: Experiment | None = None) -> None:
        self.began.emit(follows)
        self.start(job)

    def start_game(
        self, setup: Experiment, rounds: int, seed: int, *, theme_key: str = "", practice: bool = False
    ) -> None:
        """The same setup, rounds and seed always give the same game."""
        self.deal(partial(_new_game, setup, rounds, seed, theme_key or usual_theme(), practice))

    def start_level(self, name: str, seed: int | None = None) -> None:
        """Without a seed, the luck is new."""
        remember("play/level", _LADDER)
        self.deal(partial(_new_level, name, new_seed() if seed is None else seed))

    def resume_level(self, name: str, on_board: Game | None) -> None:
        """Go on with its game, if one was left unfinished."""

        def opening() -> Reports[Game]:
            if game := self._keeper.left_unfinished(name):
                yield Progress(1.0, game)
            else:
                yield from _new_level(name, new_seed())

        remember("play/level", _LADDER)
        if on_board and on_board.level == name and not on_board.finished:
            self.resumed.emit(on_board)
        else:
            self.deal(opening)

    def start_free(self, setup: Experiment, rounds: int | None = None) -> None:
        """With new luck, and of the usual length unless one is given."""
        rounds = rounds or telling_rounds(setup, usual_rounds())
        follows = setup if setup is self._setup.content else None
        self.deal(partial(_new_game, setup, rounds, new_seed(), usual_theme()), follows)

    def start_usual(self) -> None:
        """The free game that was last chosen."""
        if (kind := recall("play/level", OWN_SETUP)) in difficulties():
            self.start_free(difficulties()[kind], usual_rounds(kind))
        else:
            self.start_free(self._setup.content)

    def with_new_luck(self, game: Game) -> None:
        if game.level in ladder():
            self.start_level(game.level)
        else:
            self.start_game(game.deal.setup, game.deal.rounds, new_seed(), theme_key=game.theme)

    def with_same_luck(self, game: Game) -> None:
        self.deal(partial(dealing_again, game))


def restart_button(restart: Callable[[bool], object]) -> tuple[Button, QMenu]:
    """`restart` is told whether to keep the luck."""
    button = Button("Restart", icon="dice", tooltip="An unfinished game is kept in your history.")
    menu = QMenu(button)
    add_action(menu, "new_luck", "With new luck", lambda: restart(False))
    add_action(menu, "same_luck", "With the same luck", lambda: restart(True))
    button.setMenu(menu)
    return button, menu
