"""Play: the person pulls the levers, against the strategies, and then learns why they won or lost."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.game import Deal, Game
from bandit_gui.core.luck import new_seed
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.files.games import GAME, levels
from bandit_gui.ui.documents.recovery import Recovery
from bandit_gui.ui.documents.saving import add_recent
from bandit_gui.ui.documents.tab import Shell, Tab
from bandit_gui.ui.preferences import recall
from bandit_gui.ui.tabs.play.board import Board
from bandit_gui.ui.tabs.play.debrief.page import Debrief
from bandit_gui.ui.tabs.play.history import HistoryPage
from bandit_gui.ui.tabs.play.keeper import Keeper
from bandit_gui.ui.tabs.play.lobby import OWN_SETUP, Lobby, usual_rounds
from bandit_gui.ui.tabs.play.saving import SaveButton
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.challenge import HandIn, ask_for_challenge, load_challenge
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import wait_for
from bandit_gui.ui.widgets.keys import bind
from bandit_gui.ui.widgets.layouts import Pages, column
from bandit_gui.ui.widgets.task import Task

_LAST_LOOK_MILLISECONDS = 900  # at the final payout, before the debrief
_PLAYED = "This challenge has been played on this computer already. Here is that game."
_SEEN = "This challenge's luck has been seen on this computer, so this game is practice."


class PlayTab(Tab):
    title = "Play"
    opens: ClassVar[dict[str, str]] = {GAME.suffix: GAME.noun, CHALLENGE.suffix: CHALLENGE.noun}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.keeper, self.hand_in = Keeper(self), HandIn()
        self.banner, self.dealer = Banner(closable=True), Task("Your opponents are getting ready…")
        self.restart_menu = QMenu(self)
        self.restart_menu.addAction("With new luck", lambda: self._restart(self.game, same_luck=False))
        self.restart_menu.addAction("With the same luck", lambda: self._restart(self.game, same_luck=True))
        restart = Button("Restart", icon="dice", tooltip="An unfinished game is kept in your history.")
        restart.setMenu(self.restart_menu)
        self.board = Board(restart, SaveButton(lambda: self.game), *self._navigation())
        self._pages = Pages()
        self._pages.add(self.board)
        column(self.banner, self.dealer, self.hand_in, (self._pages, 1), on=self)
        self.hand_in.hide()
        self._back_buttons: list[Button] = []
        self._next: tuple[str, bool] = ("", False)  # the theme of the game being dealt, and if it is practice
        self._followed: Experiment | None = None  # the setup, if the last deal was from it
        self._last_look = QTimer(self, interval=_LAST_LOOK_MILLISECONDS, singleShot=True)
        self._recovery = Recovery(self, GAME, self._worth_recovering)
        self._last_look.timeout.connect(self.show_game)
        self.keeper.kept.connect(self._kept)
        self.keeper.failed.connect(self.banner.say)
        self.board.changed.connect(self._note_change)
        self.dealer.done.connect(self._dealt)
        self.dealer.failed.connect(self._not_dealt)
        if (game := self._recovery.adopt()) and not game.finished:
            self._begin(game)

    @property
    def game(self) -> Game | None:
        """The game on the board."""
        return self.board.game

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def start_game(
        self, setup: Experiment, rounds: int, seed: int, *, theme_key: str = "", practice: bool = False
    ) -> None:
        """Deal this game and show it. It is ready once `dealer.busy` is false; a refusal goes to `banner`.

        The same setup, rounds and seed always give the same game. An unfinished one goes to the history.
        """
        self._next = theme_key or recall("play/theme", "casino"), practice
        self._deal(partial(dealing, setup, rounds, seed))

    def join(self, challenge: Challenge) -> None:
        """Start a class challenge, or return to the game of it that was played on this computer."""
        self._deal(
            partial(self.keeper.attempts.joining, challenge, recall("play/theme", "casino"), self.game)
        )
        self.shell.show_tab(PlayTab)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == CHALLENGE.suffix:
            if challenge := load_challenge(self, path):
                add_recent(path)
                self.join(challenge)
            return
        if (
            game := wait_for(self, f"Opening {path.name}…", partial(self.keeper.load, path, self.game))
        ) is None:
            return
        if path.parent != self.keeper.history.folder:
            add_recent(path)
        self.dealer.stop()
        self.board.setEnabled(True)
        if game.finished:
            self.keeper.claimed(game)  # the debrief shows the luck
            self._review(game)
        else:
            self._begin(game)
        self.shell.show_tab(PlayTab)

    def shows_setup(self) -> bool:
        """Only when asked for, as it tells the truth about the machines."""
        return isinstance(self.page, Lobby) and self.page.setup_button.isChecked()

    def commands(self) -> dict[str, Callable[[], object]]:
        if self.page is self.board:
            return {"save": self.board.findChildren(SaveButton)[0].save, "undo": self.board.undo_button.click}
        return {"save": self.page.findChildren(SaveButton)[0].save} if isinstance(self.page, Debrief) else {}

    def shut_down(self) -> None:
        self._last_look.stop()
        self._recovery.close(keep=True)

    def showEvent(self, event: QShowEvent) -> None:
        if self.page is self.board and not self.dealer.busy:
            self.show_game()

    def show_game(self) -> None:
        """The board, or the debrief once its game is over. An untouched game keeps up with the setup."""
        setup = self.shell.setup.content
        if self.game is None:
            level = recall("play/level", OWN_SETUP)
            self._start_fresh(setup if level == OWN_SETUP else levels().get(level, setup), usual_rounds())
        elif self.game.finished:
            self._review(self.game)
        else:
            self._turn_to(self.board)
            if self._is_spare() and self._followed != setup:
                self._start_fresh(setup, self.game.deal.rounds)

    def show_lobby(self) -> None:
        self.lobby.reset()
        self._turn_to(self.lobby)

    def show_history(self) -> None:
        self._turn_to(self.history_page)
        self.history_page.reload()

    @cached_property
    def lobby(self) -> Lobby:
        lobby = Lobby(self.shell.setup, self._code_button(), self._back_button())
        lobby.chosen.connect(self._start_chosen)
        lobby.setup_button.toggled.connect(self.layout_changed)
        return self._pages.add(lobby)

    @cached_property
    def history_page(self) -> HistoryPage:
        page = HistoryPage(self.keeper.history, self._new_button(), self._code_button(), self._back_button())
        page.opened.connect(self.open_file)
        return self._pages.add(page)

    @cached_property
    def debrief(self) -> Debrief:
        def reviewed() -> Game | None:
            return self.debrief.review.game if self.debrief.review else None

        again = Button("Play again", lambda: self._restart(reviewed(), False), icon="dice", role="primary")
        same = Button("Same luck", lambda: self._restart(reviewed(), True), tooltip="Replay it, as practice")
        return self._pages.add(
            Debrief(again, same, SaveButton(reviewed), *self._navigation(), self._back_button())
        )

    def _navigation(self) -> tuple[Button, ...]:
        past = Button("History", self.show_history, icon="history", tooltip="Your games and your progress")
        return self._new_button(), past, self._code_button()

    def _new_button(self) -> Button:
        tooltip = "Choose a level, theme and length (Ctrl+N)"
        button = Button("New game", self.show_lobby, icon="add", tooltip=tooltip)
        bind("Ctrl+N", button, self.show_lobby)
        return button

    def _code_button(self) -> Button:
        button = Button("Class code", self._ask_for_code, tooltip="Join your class's challenge (Ctrl+J)")
        bind("Ctrl+J", button, self._ask_for_code)
        return button

    def _ask_for_code(self) -> None:
        if challenge := ask_for_challenge(self):
            self.join(challenge)

    def _back_button(self) -> Button:
        button = Button("Back", self.show_game, icon="left", tooltip="Back to your game (Esc)")
        bind("Esc", button, self.show_game)
        self._back_buttons.append(button)
        return button

    def _turn_to(self, page: QWidget) -> None:
        self._last_look.stop()
        reviewed = page.review.game if isinstance(page, Debrief) and page.review else None
        for button in self._back_buttons:
            button.setVisible(self.game is not None and reviewed is not self.game)
        self.hand_in.setVisible(bool(reviewed and reviewed.challenge))
        if reviewed and reviewed.challenge:
            self.hand_in.show_game(reviewed)
        if page is not self.page:
            if self.banner.text() in (_PLAYED, _SEEN):
                self.banner.say("")
            self._pages.turn_to(page)
            if self.isVisible():
                page.setFocus()
            self.layout_changed.emit()

    def _start_chosen(self) -> None:
        setup = self.lobby.setup()
        self._start_fresh(self.shell.setup.content if self.lobby.level == OWN_SETUP else setup, setup.rounds)

    def _start_fresh(self, setup: Experiment, rounds: int) -> None:
        self.start_game(setup, rounds, new_seed())
        self._followed = setup if setup is self.shell.setup.content else None

    def _restart(self, game: Game | None, same_luck: bool) -> None:
        if game and same_luck:
            self._begin(game.again())
        elif game:
            self.start_game(game.deal.setup, game.deal.rounds, new_seed(), theme_key=game.theme)

    def _deal(self, job: Callable[[], Iterable[float | Deal | Game]]) -> None:
        self._followed = None
        self._last_look.stop()
        self.banner.say("")
        self.board.setEnabled(False)
        self.dealer.start(job)

    def _dealt(self, deal: Deal | Game) -> None:
        if isinstance(deal, Game):
            self._joined(deal)
            return
        followed, (theme_key, practice) = self._followed, self._next
        self._begin(Game(deal=deal, theme=theme_key, practice=practice))
        self._followed = followed

    def _joined(self, game: Game) -> None:
        if not game.finished:
            self._begin(game)
            self.banner.say(_SEEN if game.practice else "")
            return
        self.board.setEnabled(True)
        self._review(game)
        self.banner.say(_PLAYED)

    def _not_dealt(self, why: str) -> None:
        self.board.setEnabled(True)
        self.banner.say(why and f"That game cannot be played. {why}")
        if self.game is None:
            self.show_lobby()

    def _begin(self, game: Game) -> None:
        if (old := self.game) and old.played and not old.finished:
            self.keeper.keep(old)
        self._followed = None
        self.dealer.stop()
        self.board.setEnabled(True)
        self.banner.say("")
        self.board.begin(self.keeper.claimed(game))
        self._turn_to(self.board)
        if self.isVisible():
            self.board.setFocus()
        self._recovery.touch()

    def _note_change(self) -> None:
        game = self.game
        assert game
        if (claimed := self.keeper.claimed(game)) is not game:  # another window got there first
            self.board.begin(game := claimed)
            self.banner.say(_SEEN)
        self._recovery.touch()
        if game.finished:
            self.keeper.keep(game)
            if theme.animations:
                self._last_look.start()
            else:
                self.show_game()

    def _review(self, game: Game) -> None:
        if self.debrief.review is None or self.debrief.review.game is not game:
            self.debrief.show_game(game)
        self._turn_to(self.debrief)

    def _is_spare(self) -> bool:
        """Whether the game was dealt from the setup and is untouched, so that another would do as well."""
        return self._followed is not None and not (self.game and (self.game.played or self.game.practice))

    def _worth_recovering(self) -> Game | None:
        return self.game if self.game and not self.game.finished and not self._is_spare() else None

    def _kept(self) -> None:
        if isinstance(self.page, HistoryPage):
            self.page.reload()
