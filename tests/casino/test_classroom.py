import hashlib
import itertools
import json
import random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge, Result, tidy_nickname
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.codes import ALPHABET, NUMBERS, code_for, number_in
from bandit_gui.casino.classroom.editions import editions, newest_editions
from bandit_gui.casino.classroom.marking import HandedIn, challenges_in, marking
from bandit_gui.casino.classroom.notes import Kind
from bandit_gui.casino.game.deal import MAX_GAME_ROUNDS
from bandit_gui.casino.game.payouts import draw_table
from bandit_gui.cli import main
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import class_pull_rows
from bandit_gui.files.experiments import presets
from bandit_gui.files.exports import save_table
from bandit_gui.files.games import difficulties
from tests.helpers import experiment, normals

# Machines that always pay 1, 2 and 4, for a stake of 1.
STEADY = Challenge(setup=experiment(normals(1, 2, 4, sd=0), "greedy", "oracle", rounds=4, stake=1))
PLACE_OF = {int(paid): place for place, paid in enumerate(draw_table(STEADY.setup)[2][0])}


def handed_in(file, nickname, game, payouts, challenge=STEADY, practice=False):
    choices = tuple(PLACE_OF[paid] for paid in payouts)
    result = Result(
        nickname=nickname, game=f"{game:016x}", practice=practice, challenge=challenge, choices=choices
    )
    return HandedIn(file, result)


def test_a_code_pins_its_payouts():
    setup = Challenge.typed("FG9K-2GRX").game_setup
    assert (setup.title, setup.rounds) == ("Easy", 3)
    assert draw_table(setup)[2].tolist() == [
        [3.1476, 12.88601, 9.97276],
        [4.15344, 10.36348, 9.04715],
        [6.35903, 13.5114, 12.1514],
    ]


def test_the_codes_of_every_released_edition_keep_their_games():
    """Never change these digests: codes on whiteboards would change their meaning. Add editions instead."""
    lines = (RESOURCES / "editions.jsonl").read_bytes().splitlines()[:20]
    assert hashlib.sha256(b"".join(lines)).hexdigest()[:16] == "e2a80916d13e0820"
    challenges = [Challenge.of_preset(edition, 600, luck=1234, sealed=False) for edition in range(20)]
    games = [(each.code, draw_table(each.game_setup)[2].tolist()) for each in challenges]
    assert hashlib.sha256(json.dumps(games).encode()).hexdigest()[:16] == "d9f878a388cf41ff"


@pytest.mark.parametrize("name", difficulties() | presets())
def test_every_preset_has_an_edition_as_it_is_now(name):
    setup, fields = (
        (difficulties() | presets())[name],
        ("title", "stake", "change", "feedback", "contexts", "machines", "strategies"),
    )
    now = {field: getattr(setup, field) for field in fields}
    advice = (
        "Append to resources/editions.jsonl: " + msgspec.json.encode({"preset": name, "setup": now}).decode()
    )
    assert name in newest_editions(), advice
    frozen = editions()[newest_editions()[name]].setup
    assert {field: getattr(frozen, field) for field in fields} == now, advice


def test_a_code_from_a_later_release_is_refused():
    with pytest.raises(InputError, match="update the app"):
        Challenge.typed(code_for(len(editions())))


@pytest.mark.parametrize("rounds", [1, 100, MAX_GAME_ROUNDS])
def test_a_code_carries_preset_and_length(rounds):
    for name, edition in newest_editions().items():
        setup = Challenge.typed(Challenge.of_preset(edition, rounds).code).game_setup
        assert (setup.machines, setup.rounds) == (editions()[edition].setup.machines, rounds), name


def test_a_shorter_game_has_other_luck():
    short, long = (draw_table(Challenge.of_preset(0, rounds, luck=5).game_setup)[2] for rounds in (10, 20))
    assert not np.isin(short, long).any()


def test_every_wrong_character_and_every_swap_is_caught():
    for number in [0, NUMBERS - 1, *random.Random(1).sample(range(NUMBERS), 30)]:
        code = code_for(number).replace("-", "")
        assert number_in(code) == number
        slips = {code[:i] + c + code[i + 1 :] for i in range(8) for c in ALPHABET}
        for i, j in itertools.combinations(range(8), 2):
            slips.add(code[:i] + code[j] + code[i + 1 : j] + code[i] + code[j + 1 :])
        for slip in slips - {code}:
            with pytest.raises(InputError, match="slip"):
                number_in(slip)


def test_case_spaces_dashes_and_look_alikes_are_forgiven():
    number = sum(ALPHABET.index(c) * 29**power for power, c in enumerate(reversed("011258V")))
    check = code_for(number)[-1]
    for typed in (f" o i-l z – s_b u {check.lower()}\n", f"０１１２-58V{check}"):
        assert number_in(typed) == number


def test_any_text_is_a_challenge_or_a_clear_refusal():
    dice, accepted = random.Random(2), 0
    for _ in range(5000):
        text = "".join(dice.choices(ALPHABET * 3 + "oil -ßé²李\0\ud800", k=dice.choice([0, 7, 8, 8, 8, 9])))
        try:
            accepted += Challenge.typed(text).game_setup.rounds > 0
        except InputError as error:
            assert str(error).endswith(".")
    assert 0 < accepted < 50


def test_scores_and_curves_match_a_class_worked_on_paper():
    entries = [handed_in("a", "Ann", 1, [1, 4, 4, 4]), handed_in("b", "Bo", 2, [1, 2, 1, 2])]
    marked = finish(marking(STEADY, [*entries, handed_in("c", "Cy", 3, [4, 4, 4, 1])]))
    ranked = [(place, s.player.name, s.winnings, s.regret) for place, s in marked.leaderboard() if place]
    assert ranked == [(1, "Ann", 9, 3), (1, "Cy", 9, 3), (3, "Bo", 2, 10)]
    winnings, regret, best, exploring = (chart.series[0].y for chart in class_charts(marked))
    assert winnings == pytest.approx([1, 5 / 3, 16 / 9, 5 / 3])
    assert regret == pytest.approx([2, 8 / 3, 11 / 3, 16 / 3])
    assert best == pytest.approx([1 / 3, 2 / 3, 2 / 3, 1 / 3])
    assert exploring == pytest.approx([1, 2 / 3, 1 / 3, 1 / 3])


def test_which_files_count():
    other = Challenge(setup=replace(STEADY.setup, seed=2))
    entries = [
        handed_in("other", "Di", 4, [4] * 4, challenge=other),
        handed_in("sam", "Sam", 1, [1, 4, 4, 4]),
        handed_in("copy", "Sam", 1, [1, 4, 4, 4]),
        handed_in("renamed copy", "Eve", 1, [1, 4, 4, 4]),
        handed_in("namesake", "Sam", 2, [1, 4, 4, 4]),
        handed_in("better ending", "Bo", 3, [1, 4, 4, 4]),
        handed_in("bo", "Bo", 3, [1, 2, 2, 2]),
        handed_in("early", "Bo", 3, [1]),
        handed_in("practice", "Bo", 5, [4] * 4, practice=True),
    ]
    entries += [
        handed_in("altered copy", "Mal", 1, [1, 1, 1, 1]),
        handed_in("chose alike", "Twin", 6, [1, 4, 4, 4]),
        HandedIn("lab", replace(handed_in("", "Lab", 7, [4] * 4).result, students_before=1)),
    ]
    assert challenges_in(entries) == [STEADY, other]
    marked = finish(marking(STEADY, entries))
    assert {s.player.name: s.where for s in marked.students} == {
        **{"Eve / Sam": "sam; renamed copy", "Sam (2)": "namesake", "Bo": "bo"},
        **{"Mal": "altered copy", "Twin": "chose alike", "Lab": "lab"},
    }
    assert {(note.where, note.kind) for note in marked.notes if not note.counts} == {
        ("other", Kind.OTHER_CHALLENGE),
        ("copy", Kind.COPY),
        ("better ending", Kind.SECOND_ENDING),
        ("early", Kind.UNFINISHED),
        ("practice", Kind.SECOND_TRY),
    }
    assert {(note.where, note.kind) for note in marked.notes if note.counts} == {
        *((where, Kind.SAME_GAME) for where in ("sam", "renamed copy", "altered copy")),
        *(("namesake", Kind.SHARED_NICKNAME), ("lab", Kind.SHARED_COMPUTER)),
        *(("bo", Kind.PLAIN), ("chose alike", Kind.PLAIN)),
    }
    assert sorted(note.where for note in marked.notes) == sorted(entry.where for entry in entries)


def test_one_game_holds_one_place_until_the_teacher_says_whose_it_is():
    sam, eve = (handed_in(name, name, 1, [4] * 4) for name in ("Sam", "Eve"))
    entries = [sam, eve, eve._replace(where="again"), handed_in("Bo", "Bo", 2, [2] * 4)]
    for order in (entries, entries[::-1]):
        marked = finish(marking(STEADY, order))
        assert [s.player.name for s in marked.students] == ["Eve / Sam", "Bo"] and marked.places == [1, 2]
    marked = finish(marking(STEADY, entries, {eve.key}))
    assert [s.player.name for s in marked.students] == ["Sam", "Bo"]
    assert [(n.where, n.kind) for n in marked.notes if not n.counts] == [
        *(("Eve", Kind.UNTICKED), ("again", Kind.COPY))
    ]


def test_nicknames_that_differ_only_in_case_stay_two_people_in_the_export(tmp_path, capsys):
    names = ["Sam", "sam", "SAM.", "sam (2)", "Bo"]
    marked = finish(marking(STEADY, [handed_in(n, n, game, [1, 2, 4, 4]) for game, n in enumerate(names)]))
    save_table(tmp_path / "pulls.csv", list(class_pull_rows(marked)))
    assert main(["fit", str(tmp_path / "pulls.csv"), "--json"]) == 0
    read = {person["person"]: person["pulls"] for person in json.loads(capsys.readouterr().out)["people"]}
    assert len(read) == len(names) and read == {each.player.name: 4 for each in marked.students}


def test_a_nickname_is_one_visible_line():
    assert tidy_nickname(" Åsa\n\u202e<b>李\0 ") == "Åsa <b>李"
    assert tidy_nickname("\u200d \u200b") == ""
