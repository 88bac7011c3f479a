import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bandit_gui.casino.game.charts import Summary, progress_chart
from bandit_gui.casino.game.dealing import advice, deal_game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.experiments import presets
from bandit_gui.files.games import GAME, coins_for, difficulties, pull_rows
from bandit_gui.files.home.archive import GameArchive, Listing
from tests.casino.people import review_of
from tests.helpers import experiment, normals, spec, strategy

VERSION_1 = b"""{
  "version": 1, "id": "00112233445566ff", "started": "2027-01-02T09:30:00Z", "theme": "restaurants",
  "practice": true,
  "pulls": [{"machine": 1, "seconds": 1.25}, {"machine": 1}, {"machine": 0, "by": "=UCB"}],
  "deal": {
    "setup": {"rounds": 3, "seed": 4, "machines": [{"type": "drawn", "count": 2, "kind": "bernoulli"}],
              "strategies": [{"type": "oracle"}, {"type": "greedy"}]},
    "order": [1, 0], "means": [[0.25, 0.75]], "payouts": [[0, 1], [1, 1], [0, 0]],
    "opponents": [{"strategy": 0, "choices": [1, 1, 1]}, {"strategy": 1, "choices": [0, 1, 1]}]
  }
}"""


def test_a_version_1_game_opens_and_is_scored_from_its_choices():
    game = GAME.decode(VERSION_1)
    scores = [(place, player.name, player.totals[-1]) for place, player in game.ranking()]
    assert scores == [(1, "You", 2), (None, "Oracle", 2), (2, "Greedy", 1)]
    assert (game.practice, game.theme, game.started.hour) == (True, "restaurants", 9)
    assert pull_rows(game)[1:] == [
        [1, "B", 1, 0, 1.25, "explore", "person", 1, 0.75, 0.75, 0],
        [2, "B", 1, 0, None, "exploit", "person", 1, 0.75, 0.75, 0],
        [3, "A", 0, 0, None, "explore", "=UCB", 1, 0.25, 0.75, 0.5],
    ]


def test_the_pulls_of_an_unfinished_game_do_not_tell_the_truth():
    assert [row[-3:] for row in pull_rows(GAME.decode(VERSION_1).undo())[1:]] == [[None] * 3] * 2


@pytest.mark.parametrize("change", [None, spec("drift"), spec("switch", every=3)])
def test_a_saved_game_comes_back_whole(change):
    game = deal_game(experiment(normals(1, 2), "ucb", change=change), 9, 1).pull(1, 0.5, times=4)
    assert GAME.decode(GAME.encode(game)) == game


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"order": [1, 0]', b'"order": [1, 1]', "each machine once"),
        (b"[1, 1], [0, 0]]", b"[1, 1]]", "lacks a payout"),
        (b"[1, 1], [0, 0]]", b"[1, -7], [0, 0]]", "cannot have"),
        (b"0.75", b"1.5", "cannot have"),
        (b"0.75", b"1e99", "means"),
        (b'{"machine": 1}', b'{"machine": 2}', "not there"),
        (b'{"machine": 1}', b'{"machine": 1}, {"machine": 1}', "more pulls than rounds"),
        (b"[0, 1, 1]", b"[0, 1]", "every round"),
        (b'"strategy": 1', b'"strategy": 2', "not the strategies"),
        (b"00112233445566ff", b"../../elsewhere!", "id"),
        (b"2027-", b"0001-", "date"),
    ],
)
def test_a_game_that_contradicts_itself_is_refused(old, new, words):
    with pytest.raises(InputError, match=words):
        GAME.decode(VERSION_1.replace(old, new))


@settings(max_examples=250)
@given(
    st.data(), st.sampled_from([None, True, -1, 0, 1, 2, 99, 0.5, 1e29, 1e308, "", "x", [], [[]], [0], {}])
)
def test_a_damaged_game_is_refused_or_works(data, value):
    fields = holder = json.loads(VERSION_1)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        key = "deal" if holder is fields and data.draw(st.integers(0, 2)) else key
        if not isinstance(holder[key], dict | list) or not data.draw(st.integers(0, 6)):
            break
        holder = holder[key]
    holder[key] = value
    try:
        game = GAME.decode(json.dumps(fields).encode())
    except InputError:
        return
    assert Summary.of(game).rounds == 3 and len(pull_rows(game)) == game.played + 1
    assert advice(game.undo(), strategy("thompson"), "AB").choice in (0, 1)
    assert not game.finished or review_of(game)


def test_the_history_keeps_every_ending_and_lists_what_it_cannot_read(tmp_path):
    archive, game = GameArchive(tmp_path), deal_game(experiment(normals(1, 2, sd=0), "ucb"), 20, 1)
    best = int(game.deal.truth[0].argmax())
    archive.store(game.pull(0))
    first = finish(archive.listing(Listing()))
    assert [each.skill for each in first.games.values()] == [None]
    archive.store(game.pull(1 - best).pull(best, times=19))
    archive.store(game.pull(1 - best, times=20).as_practice())
    (archive.folder / "broken.bandit-game").write_text("{")
    listing = finish(archive.listing(first))
    assert (
        sorted(round(each.skill) for each in listing.games.values()) == [0, 1]
        and not archive.find(game.id).practice
    )
    assert len(listing.unreadable) == 1 and "broken.bandit-game" in listing.unreadable[0]
    assert progress_chart(list(listing.games.values())).series[0].y.tolist() == [1]  # practice is left out


def test_every_strategy_of_every_level_can_play():
    assert list(difficulties()) == ["easy", "medium", "hard"]
    assert not any(replace(level, rounds=100).problem() for level in difficulties().values())


@pytest.mark.parametrize("name", difficulties() | presets())
def test_a_built_in_game_pays_whole_coins(name):
    game = deal_game(replace((difficulties() | presets())[name], strategies=()), 8, 1)
    words = Wording(GAME.decode(GAME.encode(replace(game, coins=coins_for(game.deal)))).again())
    amounts = set(map(words.amount, game.deal.paid.ravel()))
    assert len(amounts) > 1 and all(re.fullmatch(r"−?[\d,]+ coins?", each) for each in amounts)


def test_machines_of_ones_own_keep_their_true_amounts():
    preset = presets()["four-machines"]
    own = replace(preset, machines=(replace(preset.machines[0], count=5),))
    assert coins_for(deal_game(preset, 3, 1).deal) == 100
    game = deal_game(own, 3, 1)
    assert Wording(replace(game, coins=coins_for(game.deal))).amount(0.00276) == "0.00276"
