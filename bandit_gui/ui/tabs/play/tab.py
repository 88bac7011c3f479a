"""Play: which of its pages is on screen. The person pulls the levers, then learns why they won or lost."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.ladder import first_unplayed, ladder
from bandit_gui.engine.isolation import files_for_child
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.files.games import GAME
from bandit_gui.files.home.keeper import Overtaken, is_scored_challenge
from bandit_gui.ui.documents.saving import add_recent
from bandit_gui.ui.documents.tab import Command, Commands, Shell, Tab
from bandit_gui.ui.tabs.play import notices
from bandit_gui.ui.tabs.play.board import Board
from bandit_gui.ui.tabs.play.dealer import Dealer, on_the_ladder, restart_button, usual_theme
from bandit_gui.ui.tabs.play.debrief.page import Debrief
from bandit_gui.ui.tabs.play.history import HistoryPage
from bandit_gui.ui.tabs.play.keeping import Keeping
from bandit_gui.ui.tabs.play.ladder.page import LadderPage
from bandit_gui.ui.tabs.play.ladder.result import ResultPage
from bandit_gui.ui.tabs.play.lobby import Lobby, usual_rounds
from bandit_gui.ui.tabs.play.navigation import Navigation
from bandit_gui.ui.tabs.play.next_student import NextStudent
from bandit_gui.ui.tabs.play.saving import SaveButton
from bandit_gui.ui.tabs.play.sealed import SealedPage
from bandit_gui.ui.tabs.play.state import PlayState, View
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.challenge import HandIn, ask_for_challenge, load_challenge, to_show
from bandit_gui.ui.views.game_choices import OWN_SETUP, length_notice
from bandit_gui.ui.widgets.banner import Banner
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import wait_for
from bandit_gui.ui.widgets.layouts import Pages, column

_LAST_LOOK_MILLISECONDS = 900


def _ending(game: Game) -> View:
    if to_show(game).sealed:
        return View.SEALED
    return View.RESULT if game.level in ladder() else View.DEBRIEF


class PlayTab(Tab):
    """What is on screen follows from `state`, which only `_enter` changes."""

    title = "Play"
    opens: ClassVar[dict[str, str]] = {GAME.suffix: GAME.noun, CHALLENGE.suffix: CHALLENGE.noun}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.state = PlayState()
        self.keeping, self.hand_in = Keeping(self), HandIn()
        self.banner, self.dealer = Banner(closable=True), Dealer(shell.setup, self.keeping.keeper)
        # Each shows its game once `dealer.busy` is false, or a refusal in `banner`.
        self.start_game, self.start_level = self.dealer.start_game, self.dealer.start_level
        self.restart_button, self.restart_menu = restart_button(lambda same: self._restart(self.game, same))
        self._ways = Navigation(
            self.show_ladder, self.show_lobby, self.show_history, self._ask_for_code, self.show_game
        )
        self.board = Board(self.restart_button, SaveButton(lambda: self.game), *self._ways.usual())
        self.next_student = NextStudent(self.keeping.keeper)
        self.next_student.started.connect(self._present)
        self._pages = Pages()
        self._pages.add(self.board)
        column(self.banner, self.next_student, self.dealer, self.hand_in, (self._pages, 1), on=self)
        self.hand_in.hide()
        self._last_look = QTimer(self, interval=_LAST_LOOK_MILLISECONDS, singleShot=True)
        self._last_look.timeout.connect(self.show_game)
        self.keeping.written.connect(self._written)
        self.board.changed.connect(self._note_change)
        self.dealer.began.connect(self._await_game)
        self.dealer.resumed.connect(self._present)
        self.dealer.done.connect(self._dealt)
        self.dealer.failed.connect(self._not_dealt)
        shell.warn_of(self.keeping.autosave)
        shell.warn_of(self.keeping.stars_autosave)
        if game := self.keeping.keeper.resume():
            self._present(game)
        self.keeping.write()

    @property
    def game(self) -> Game | None:
        """The game on the board."""
        return self.board.game

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def join(self, challenge: Challenge) -> None:
        """Start a class challenge, or return to the game of it that was played on this computer."""
        self.dealer.deal(partial(self.keeping.keeper.joining, challenge, usual_theme()))
        self.shell.show_tab(PlayTab)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == CHALLENGE.suffix:
            if challenge := load_challenge(self, path):
                add_recent(path)
                self.join(challenge)
        elif self._admit(f"Opening {path.name}…", partial(GAME.load, path)):
            if path.parent != self.keeping.keeper.archive.folder:
                add_recent(path)
            self.shell.show_tab(PlayTab)

    def shows_setup(self) -> bool:
        """Only when asked for, as it tells the truth about the machines."""
        return isinstance(self.page, Lobby) and self.page.setup_button.isChecked()

    def commands(self) -> Commands:
        if self.page is self.board:
            return {
                Command.SAVE: self.board.findChildren(SaveButton)[0].save,
                Command.UNDO: self.board.undo_button.click,
            }
        return (
            {Command.SAVE: self.page.findChildren(SaveButton)[0].save}
            if isinstance(self.page, Debrief | SealedPage)
            else {}
        )

    def may_close(self) -> bool:
        return self.keeping.may_close(self)

    def shut_down(self) -> None:
        self.keeping.close()
        self._last_look.stop()

    def showEvent(self, event: QShowEvent) -> None:
        if self.page is self.board and not self.state.dealing:
            self.show_game()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.game and not self.game.finished:
            self.keeping.note(self.game)  # which finds out if another window has played on meanwhile
        return super().event(event)

    def show_game(self) -> None:
        """The board, or the debrief once its game is over. An untouched game keeps up with the setup."""
        setup, game = self.shell.setup.content, self.game
        if game is None and on_the_ladder():
            self._climb(first_unplayed(self.keeping.stars.best()))
        elif game is None:
            self.dealer.start_usual()
        elif game.finished:
            self._turn_to(_ending(game), game)
        else:
            self._turn_to(View.BOARD)
            if self.state.follows not in (None, setup) and not (game.played or game.practice):
                self.dealer.start_free(setup)

    def show_lobby(self) -> None:
        self.lobby.reset()
        self._turn_to(View.LOBBY)

    def show_ladder(self) -> None:
        self.ladder_page.show_stars(self.keeping.stars.best())
        self._turn_to(View.LADDER)

    def open_level(self, name: str) -> None:
        """Go on with its game, if one was left unfinished."""
        self.dealer.resume_level(name, self.game)

    def _climb(self, level: str | None) -> None:
        if level:
            self.start_level(level)
        else:
            self.show_ladder()
            self.ladder_page.celebrate()

    def show_history(self) -> None:
        self._turn_to(View.HISTORY)
        self.history_page.reload()

    @cached_property
    def ladder_page(self) -> LadderPage:
        page = LadderPage(
            self._ways.new_game(), self._ways.history(), self._ways.class_code(), self._ways.back()
        )
        page.chosen.connect(self.open_level)
        return self._pages.add(page)

    @cached_property
    def result(self) -> ResultPage:
        page = ResultPage(*self._ways.usual(), self._ways.back())
        page.level_chosen.connect(self._climb)
        page.lesson_chosen.connect(self.shell.open_lesson)
        page.review_wanted.connect(lambda: self._turn_to(View.DEBRIEF, page.game))
        return self._pages.add(page)

    @cached_property
    def lobby(self) -> Lobby:
        lobby = Lobby(self.shell.setup, self._ways.levels(), self._ways.class_code(), self._ways.back())
        lobby.chosen.connect(self._start_chosen)
        lobby.setup_button.toggled.connect(self.layout_changed)
        return self._pages.add(lobby)

    @cached_property
    def history_page(self) -> HistoryPage:
        page = HistoryPage(
            self.keeping.keeper, self._ways.new_game(), self._ways.class_code(), self._ways.back()
        )
        page.opened.connect(self.open_file)
        page.deleted.connect(self._clear_board_of)
        return self._pages.add(page)

    @cached_property
    def sealed_page(self) -> SealedPage:
        page = SealedPage(SaveButton(lambda: self.state.reviewed), *self._ways.usual(), self._ways.back())
        page.word_box.unlocked.connect(lambda: self._turn_to(View.DEBRIEF, page.game))
        return self._pages.add(page)

    @cached_property
    def debrief(self) -> Debrief:
        def reviewed() -> Game | None:
            return self.state.reviewed

        again = Button(
            "Play again",
            lambda: self._restart(reviewed(), False),
            icon="dice",
            role="primary",
            name="play_again",
        )
        same = Button(
            "Same luck",
            lambda: self._restart(reviewed(), True),
            tooltip="Replay it, as practice",
            name="same_luck",
        )
        return self._pages.add(
            Debrief(again, same, SaveButton(reviewed), *self._ways.usual(), self._ways.back())
        )

    def _ask_for_code(self) -> None:
        if challenge := ask_for_challenge(self):
            self.join(challenge)

    def _enter(self, state: PlayState, notice: str | None = None) -> None:
        """Without a `notice`, the old one stays until the view changes."""
        before, self.state, reviewed = self.state, state, state.reviewed
        page = self._page_of(state.view)
        if reviewed and isinstance(page, Debrief | ResultPage | SealedPage) and page.game is not reviewed:
            page.show_game(reviewed)
        if notice is not None or state.view is not before.view:
            self.banner.say(notice or "")
            self.next_student.hide()
        if state.view is View.LAST_LOOK:
            self._last_look.start()
        else:
            self._last_look.stop()
        if not state.dealing:
            self.dealer.stop()
        self.board.setEnabled(not state.dealing)
        has_way_back = (
            reviewed is not self.game or state.view is not _ending(reviewed)
            if reviewed
            else bool(self.game or state.view is View.HISTORY)
        )
        for button in self._ways.back_buttons:
            button.setVisible(has_way_back)
        self.hand_in.setVisible(bool(reviewed and reviewed.challenge))
        if reviewed and reviewed.challenge:
            self.hand_in.show_game(reviewed)
        if page is not self.page:
            self._pages.turn_to(page)
            if self.isVisible():
                page.setFocus()
            self.layout_changed.emit()

    def _page_of(self, view: View) -> QWidget:
        match view:
            case View.BOARD | View.LAST_LOOK:
                return self.board
            case View.DEBRIEF:
                return self.debrief
            case View.SEALED:
                return self.sealed_page
            case View.RESULT:
                return self.result
            case View.LADDER:
                return self.ladder_page
            case View.LOBBY:
                return self.lobby
            case View.HISTORY:
                return self.history_page

    def _turn_to(self, view: View, reviewed: Game | None = None) -> None:
        self._enter(replace(self.state, view=view, reviewed=reviewed))

    def _present(self, game: Game, notice: str = "", follows: Experiment | None = None) -> None:
        """An unfinished game goes on the board. A finished one is reviewed, and leaves the board's alone."""
        if game.finished:
            if self.game and self.game.id == game.id and not self.game.finished:
                self.board.begin(game)
            self._enter(PlayState(_ending(game), game, follows=self.state.follows), notice)
            self.next_student.offer_after(game)
            self.keeping.write()
            return
        notice = notices.about_challenge(game, self.game, self.keeping.keeper) or notice
        self.restart_button.setVisible(not is_scored_challenge(game))  # it has one luck, and one try
        self.board.begin(game)
        self.keeping.begin(game)
        self._enter(PlayState(follows=follows), notice)
        if game.played or notice in (notices.SEEN, notices.PULLS_LOST):
            self.next_student.offer_after(game)
        if self.isVisible():
            self.board.setFocus()

    def _admit(self, doing: str, get: Callable[[], Game]) -> bool:
        """Show a game whose luck may have been seen, as far as the rules allow."""
        keeper = self.keeping.keeper
        if (games := wait_for(self, doing, lambda: (game := get(), keeper.admit(game)))) is None:
            return False
        asked, given = games
        if given.challenge and given.id != asked.id and not given.practice:
            self._present(given, notices.PLAYED if given.finished else notices.COUNTS)
        else:
            self._present(given, "" if given.id == asked.id else notices.WENT_BACK)
        return True

    def _start_chosen(self) -> None:
        setup = self.lobby.setup()
        own = self.lobby.level == OWN_SETUP
        self.dealer.start_free(self.shell.setup.content if own else setup, setup.rounds)

    def _restart(self, game: Game | None, same_luck: bool) -> None:
        if game and same_luck and files_for_child(game.deal.setup.strategies):
            self.dealer.with_same_luck(game)
        elif game and same_luck:
            self._admit("Dealing the same luck…", game.again)
        elif game:
            self.dealer.with_new_luck(game)

    def _await_game(self, follows: Experiment | None) -> None:
        view = View.BOARD if self.state.view is View.LAST_LOOK else self.state.view
        self._enter(replace(self.state, view=view, dealing=True, follows=follows), "")

    def _dealt(self, game: Game) -> None:
        notice = notices.PLAYED if game.finished else notices.SEEN if game.challenge and game.practice else ""
        if self.state.follows:
            notice = length_notice(game.deal.setup, usual_rounds())
        self._present(game, notice, self.state.follows)

    def _not_dealt(self, why: str) -> None:
        if self.game is None:
            self.show_lobby()
        self._enter(replace(self.state, dealing=False), why and f"That game cannot be played. {why}")

    def _note_change(self) -> None:
        assert self.game
        self.keeping.note(self.game)
        self.next_student.hide()
        if self.game.finished and theme.animations:
            self._turn_to(View.LAST_LOOK)
        elif self.game.finished:
            self.show_game()

    def _written(self, overtaken: list[Overtaken]) -> None:
        for game, by in overtaken:
            if game is self.game:
                self.board.begin(by)
                self._present(
                    by, notices.ELSEWHERE if by.id == game.id and by.pulls != game.pulls else notices.why(by)
                )

    def _clear_board_of(self, game_id: str) -> None:
        if self.game and self.game.id == game_id:
            self.board.game = None  # going back to the board deals another
