import os
import shutil

import pytest
from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.games import GAME
from bandit_gui.files.home.archive import Listing
from bandit_gui.files.home.keeper import GameKeeper
from bandit_gui.files.storage import NotWritten
from tests.files.disk import FULL, IN_USE, failing
from tests.helpers import experiment, normals
from tests.stored.released import KILLED, KILLED_CODE

SETUP = experiment(normals(1, 2), "ucb", rounds=4)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def join(keeper, challenge=None):
    return finish(keeper.joining(challenge or Challenge(setup=SETUP), "casino"))


def play(keeper, game, *machines):
    keeper.begin(game)
    for machine in machines:
        keeper.note(game := game.pull(machine))
    assert keeper.write() == []
    return game


def listed(keeper):
    return sorted((each.played, each.practice) for each in finish(keeper.listing(Listing())).games.values())


def test_two_windows_keep_both_games_whichever_quits_last(home):
    first, second = GameKeeper(home), GameKeeper(home)
    challenge = play(second, join(second), 0, 1)
    own = play(first, deal_game(SETUP, 4, 1), 1)
    again = GameKeeper(home)
    assert again.resume() == own and join(again) == challenge


def test_joining_twice_is_one_game_even_before_the_first_pull(home):
    first, second = GameKeeper(home), GameKeeper(home)
    untouched = play(first, join(first))
    assert play(second, join(second)) == untouched and listed(second) == []
    ahead = play(first, untouched, 0, 0)
    second.note(stale := untouched.pull(1))
    assert second.write() == [(stale, ahead)] and listed(second) == [(1, True), (2, False)]


@pytest.mark.parametrize("place", [0, 1])
def test_of_two_games_joined_at_once_the_first_stored_is_scored_even_if_its_note_is_lost(home, place):
    keepers = GameKeeper(home), GameKeeper(home)
    games = [play(keeper, game) for keeper, game in [(keeper, join(keeper)) for keeper in keepers]]
    scored = play(keepers[place], games[place], 0)
    shutil.rmtree(home / "challenges")
    keepers[1 - place].note(late := games[1 - place].pull(1))
    assert keepers[1 - place].write() == [(late, scored)] and listed(keepers[0]) == [(1, False), (1, True)]


def test_the_same_luck_is_dealt_as_practice_only_after_the_scored_game(home):
    keeper = GameKeeper(home)
    begun = play(keeper, join(keeper), 0)
    assert keeper.admit(begun.again()) == begun
    ended = play(keeper, begun, 0, 0, 0)
    assert join(keeper) == ended and keeper.admit(ended.again()).practice and keeper.resume() is None


def test_a_challenge_that_went_on_at_home_stays_scored_and_an_earlier_save_gains_nothing(home):
    keeper = GameKeeper(home)
    early = play(keeper, join(keeper), 0)
    later = play(keeper, early, 1)
    assert keeper.admit(early) == keeper.admit(early.pull(0, times=2)) == later
    assert keeper.admit(later.pull(1)) == later.pull(1)
    keeper.admit(ended := later.pull(1, times=2))
    keeper.write()
    assert join(GameKeeper(home)) == ended


def test_luck_that_was_seen_stays_seen(home):
    keeper = GameKeeper(home)
    game = play(keeper, untouched := join(keeper), 0)
    keeper.forget(next(keeper.archive.folder.iterdir()), game.id)
    assert join(keeper).practice and keeper.admit(untouched).practice
    other = Challenge(setup=replace(SETUP, seed=99))
    keeper.admit(join(GameKeeper(home / "of a friend"), other).pull(0, times=4))
    assert join(keeper, other).practice


def test_a_game_that_cannot_be_written_is_still_the_scored_one_and_is_written_later(home):
    keeper = GameKeeper(home)
    with failing(FULL), pytest.raises(NotWritten, match="disk is full"):
        play(keeper, join(keeper), 0, 1)
    assert join(GameKeeper(home)).practice  # in a window that lacks the pulls
    assert [join(keeper)] == keeper.unkept() and join(keeper).played == 2
    keeper.write()
    assert join(GameKeeper(home)).played == 2 and not keeper.unkept()


def outrun(home, kept, unkept):
    """A challenge whose last pulls fall on a full disk, as its window had it before it ended."""
    keeper = GameKeeper(home)
    game = play(keeper, join(keeper), *kept) if kept else join(keeper)
    keeper.begin(game)
    for machine in unkept:
        keeper.note(game := game.pull(machine))
        with failing(FULL), pytest.raises(NotWritten):
            keeper.write()
    return game


@pytest.mark.parametrize(("kept", "unkept"), [([0], [1, 1, 1]), ([0], [1]), ([], [0, 1])])
def test_pulls_that_a_full_disk_lost_are_not_scored_again(home, kept, unkept):
    outrun(home, kept, unkept)
    keeper = GameKeeper(home)
    game = keeper.resume() or join(keeper)
    assert game.practice and game.played == len(kept) and keeper.lacks_pulls(game)
    assert play(keeper, game, 0).practice and GameKeeper(home).resume() == keeper.archive.find(game.id)
    assert join(keeper).practice and not any(not practice for _, practice in listed(keeper))


@pytest.mark.parametrize("kept", [[], [0]])
@pytest.mark.parametrize("practises", ["no", "with room", "on a full disk"])
def test_a_copy_with_the_lost_pulls_is_scored_unless_its_luck_was_practised_on(home, kept, practises):
    copy, keeper = outrun(home, kept, [1, 1]), GameKeeper(home)
    behind = play(keeper, keeper.resume() or join(keeper))
    if practises == "with room":
        play(keeper, behind, 0)
    elif practises == "on a full disk":
        with failing(FULL), pytest.raises(NotWritten):
            play(keeper, behind, 0, 0, 0)
    keeper = GameKeeper(home)
    assert play(keeper, keeper.admit(copy)).practice == (practises != "no")
    if practises == "no":
        assert join(GameKeeper(home)) == copy and not list(home.glob("seen.*"))


def test_the_unfinished_game_goes_only_when_its_ending_is_safe(home):
    keeper = GameKeeper(home)
    game = play(keeper, join(keeper), 0, 0, 0)
    with failing(IN_USE), pytest.raises(NotWritten, match="another program"):
        play(keeper, game, 1)
    assert keeper.archive.find(game.id) == game
    with failing(IN_USE, times=3):
        keeper.write()
    assert join(GameKeeper(home)).finished and len(os.listdir(keeper.archive.folder)) == 1  # noqa: PTH208


def test_a_game_that_cannot_be_read_just_now_is_not_taken_for_lost(home, monkeypatch):
    play(keeper := GameKeeper(home), join(keeper), 0)
    real = type(home).read_bytes

    def held(path):
        if path.suffix == GAME.suffix:
            raise IN_USE
        return real(path)

    with (
        failing(FULL, times=0),
        monkeypatch.context() as patched,
        pytest.raises(InputError, match="Cannot open"),
    ):
        patched.setattr(type(home), "read_bytes", held)
        join(GameKeeper(home))
    assert not join(GameKeeper(home)).practice


@pytest.mark.parametrize("lock", [b"", b"4242\nbandit-gui\nanother-computer\n"])
def test_every_copy_that_the_last_release_left_is_adopted_whatever_its_lock(home, lock):
    shutil.copytree(KILLED, home)
    copies = list(home.glob(f"recovery/*{GAME.suffix}"))
    for copy in copies:
        copy.with_name(f"{copy.name}.lock").write_bytes(lock)
    keeper = GameKeeper(home)
    assert keeper.resume() == join(keeper, Challenge.typed(KILLED_CODE))
    with failing(FULL, after=1), pytest.raises(NotWritten):
        keeper.write()
    assert all(copy.exists() for copy in copies)
    (keeper := GameKeeper(home)).resume()
    assert listed(keeper) == [(3, False), (10, False)] and not any(copy.exists() for copy in copies)
