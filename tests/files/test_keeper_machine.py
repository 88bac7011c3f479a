"""Windows that pull, quit and are killed in any order, on one data folder whose writes can fail."""

import os
import random
import secrets
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.game import Game
from bandit_gui.core.errors import InputError
from bandit_gui.files.games import GAME
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.files.home.locks import remove_leftovers
from tests.files.disk import FULL, IN_USE, Killed, failing
from tests.helpers import experiment, normals

CHALLENGE = Challenge(setup=experiment(normals(1, 2), "greedy", rounds=5))
DEAL = deal_game(CHALLENGE.game_setup, 5, 1).deal
WINDOW = st.integers(0, 1)
FAULTS = {
    "none": lambda after: failing(FULL, times=0),
    "held for a moment": lambda after: failing(IN_USE, after, times=2),
    "fails once": lambda after: failing(FULL, after, times=1),
    "full": lambda after: failing(FULL, after),
    "killed": lambda after: failing(Killed(), after),
}
FAULT = st.tuples(st.sampled_from(["none", *FAULTS]), st.integers(0, 2))


def joined(keeper):
    return keeper.admit(Game(deal=DEAL, challenge=CHALLENGE.key))


class Window:
    def __init__(self, home):
        self.keeper, self.unwritten = GameKeeper(home), set()
        self.show(self.keeper.resume() or Game(deal=DEAL))

    def show(self, game):
        self.game = game
        if not game.finished:
            self.keeper.begin(game)


class Windows(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scope, dice = ExitStack(), random.Random(1)
        self.scope.enter_context(patch.object(os, "fsync"))  # for speed
        self.scope.enter_context(patch.object(secrets, "token_hex", lambda size: dice.randbytes(size).hex()))
        self.home = Path(self.scope.enter_context(tempfile.TemporaryDirectory()))
        self.windows = [Window(self.home), Window(self.home)]
        self.promised = set()  # lines of play that were written without a warning
        self.scored = None  # the challenge's game, as last seen on the disk
        self.failed_at = 0  # the furthest round of the challenge whose write failed
        self.forfeited = False
        self.clock = 0  # gives each pull a reaction time of its own

    def teardown(self):
        self.scope.close()

    def stored(self):
        return [GAME.load(path) for path in self.home.glob(f"games/*{GAME.suffix}")]

    def relaunch(self, place):
        remove_leftovers(self.home)
        assert not list(self.home.rglob(".saving-*"))
        self.windows[place] = Window(self.home)

    def write(self, place, fault):
        window, (kind, after) = self.windows[place], fault
        furthest = max((game.played for game in window.keeper.unkept() if game.challenge), default=0)
        try:
            with FAULTS[kind](after):
                overtaken = window.keeper.write()
        except Killed:
            self.relaunch(place)
        except InputError:
            assert kind in ("full", "fails once")
            self.failed_at = max(self.failed_at, furthest)
        else:
            assert not window.keeper.unkept()
            self.promised |= window.unwritten
            window.unwritten = set()
            for game, by in overtaken:
                if game is window.game:
                    window.show(by)

    @initialize(joins=st.tuples(st.booleans(), st.booleans()))
    def begin(self, joins):
        for window, does in zip(self.windows, joins, strict=True):
            if does:
                window.show(joined(window.keeper))

    @rule(place=WINDOW, machine=st.integers(0, 1), times=st.sampled_from([1, 1, 3]), fault=FAULT)
    def pull(self, place, machine, times, fault):
        if not (window := self.windows[place]).game.finished:
            self.clock += 1
            window.game = window.game.pull(machine, float(self.clock), times)
            window.keeper.note(window.game)
            window.unwritten.add(window.game.pulls)
            self.write(place, fault)

    @rule(place=WINDOW, fault=FAULT)
    def undo(self, place, fault):
        window = self.windows[place]
        if (game := window.game).played and not game.finished and (game.practice or not game.challenge):
            window.game = game.undo()
            window.keeper.note(window.game)
            for lines in (self.promised, *(each.unwritten for each in self.windows)):
                lines.discard(game.pulls)
            self.write(place, fault)

    @rule(place=WINDOW, way=st.sampled_from(["join", "join", "same luck", "new game"]), fault=FAULT)
    def turn_to_another_game(self, place, way, fault):
        window = self.windows[place]
        if way == "new game":
            window.show(Game(deal=DEAL))
        else:
            window.show(joined(window.keeper) if way == "join" else window.keeper.admit(window.game.again()))
        if window.game.challenge and self.scored and self.failed_at <= self.scored.played < DEAL.rounds:
            assert (window.game.id, window.game.practice) == (self.scored.id, False)
        self.write(place, fault)

    @rule(place=WINDOW, fault=FAULT)
    def quit(self, place, fault):
        window = self.windows[place]
        self.write(place, fault)
        if window is self.windows[place] and not window.keeper.unkept():  # or the user is asked, and stays
            self.promised |= window.unwritten
            self.relaunch(place)

    @rule(place=WINDOW)
    def kill(self, place):
        self.relaunch(place)

    @rule(name=st.sampled_from(["last-game", f"challenges/{CHALLENGE.key}"]), length=st.sampled_from([0, 7]))
    def cut_a_note_short(self, name, length):
        with suppress(FileNotFoundError):
            os.truncate(self.home / name, length)

    @invariant()
    def nothing_is_lost_and_the_challenge_is_scored_exactly_once(self):
        games = self.stored()
        for line in self.promised:
            assert any(game.pulls[: len(line)] == line for game in games)
        scored = [game for game in games if game.challenge and game.played and not game.practice]
        assert len({game.id for game in scored}) <= 1
        found = joined(GameKeeper(self.home))
        if found.practice:  # only pulls that could not be written may cost the score
            assert self.failed_at > (self.scored.played if self.scored else 0) or self.forfeited
            self.forfeited, self.scored = True, None
            return
        if self.scored:
            assert found.id == self.scored.id and found.pulls[: self.scored.played] == self.scored.pulls
        self.scored = found if scored else None


TestWindows = Windows.TestCase
TestWindows.settings = settings(max_examples=50, stateful_step_count=25)
