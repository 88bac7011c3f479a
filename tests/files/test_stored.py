"""What released versions stored opens whole, and gives the numbers that it gave then."""

import json

import pytest

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.marking import marking
from bandit_gui.cli import main
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.collecting.pile import piling
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.games import GAME
from bandit_gui.files.worlds import WORLD
from tests.stored.released import EXPECTED, RELEASED

FORMATS = {each.suffix: each for each in (EXPERIMENT, WORLD, GAME, CHALLENGE, RESULT)}
FILES = sorted(
    path.relative_to(RELEASED).as_posix() for path in RELEASED.rglob("*") if path.suffix in FORMATS
)


def leaves(value, place=()):
    if isinstance(value, dict | list) and value:
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*place, key))
    else:
        yield place, value


def run(capsys, name, *options):
    assert main(["run", str(RELEASED / name), "--json", "--cores", "1", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_every_format_is_among_them():
    assert {(RELEASED / name).suffix for name in FILES} == set(FORMATS)


@pytest.mark.parametrize("name", FILES)
def test_saving_it_again_keeps_every_stored_value(name):
    path = RELEASED / name
    file_format = FORMATS[path.suffix]
    stored = dict(leaves(json.loads(path.read_bytes())))
    again = dict(leaves(json.loads(file_format.encode(file_format.load(path)))))
    del stored["version",]
    assert {place: again.get(place, "lost") for place in stored} == stored


def test_typed_settings_give_the_same_regrets(capsys):
    regrets = {row["name"]: row["regret"] for row in run(capsys, "typed-settings.bandit")["strategies"]}
    assert regrets == pytest.approx(EXPECTED["typed-settings.bandit"], rel=1e-9)


def test_automatic_settings_still_play(capsys):
    stored = json.loads((RELEASED / "automatic-settings.bandit").read_bytes())
    assert len(run(capsys, "automatic-settings.bandit")["strategies"]) == len(stored["strategies"])


def test_the_world_has_the_same_optimum(capsys):
    just_past_the_change = "--runs", "1", "--rounds", "3100"
    found = run(capsys, "changing.bandit-world", *just_past_the_change)["optimal_value"]
    assert found == pytest.approx(EXPECTED["changing.bandit-world"]["optimal_value"])


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(GAME.suffix)])
def test_a_game_has_the_same_score(name):
    game = GAME.load(RELEASED / name)
    found = {
        "pulls": game.played,
        "winnings": game.you.totals[-1],
        "regret": game.deal.regret(game.you.choices),
    }
    assert found == pytest.approx(EXPECTED[name], rel=1e-9)


@pytest.mark.parametrize("folder", sorted(path.name for path in (RELEASED / "results").iterdir()))
def test_a_class_code_or_challenge_file_gives_its_results_the_same_marks(folder):
    is_file = folder == "from-file"
    challenge = CHALLENGE.load(RELEASED / "setup.bandit-challenge") if is_file else Challenge.typed(folder)
    pile = finish(piling([RELEASED / "results" / folder]))
    students = finish(marking(challenge, pile.handed_in)).students
    assert len(students) == 1 + is_file and not pile.notes
    for score in students:
        expected = EXPECTED[f"results/{score.where}"]
        assert {"winnings": score.winnings, "regret": score.regret} == pytest.approx(expected, rel=1e-9)


def test_a_challenge_file_keeps_its_key():
    """Games and the record of first attempts name it by this digest, which a new setting must not alter."""
    assert CHALLENGE.load(RELEASED / "setup.bandit-challenge").key == "0ad5e2772403d2e5"
