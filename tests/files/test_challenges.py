import json
import random
from pathlib import Path

import pytest

from bandit_gui.casino.classroom.challenge import Result
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.marking import HandedIn, marking
from bandit_gui.casino.classroom.notes import Kind
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.collecting.collected import collecting
from bandit_gui.files.home.keeper import GameKeeper

CODED = b"""{"version": 1, "nickname": "Ann", "game": "0123456789abcdef", "practice": false,
 "challenge": {"code": "FG9K-2GRX", "setup": null}, "choices": [0, 1, 2]}"""
SETUP = b"""{"version": 1, "code": "", "setup": {"title": "Week 3", "rounds": 3, "seed": 7, "stake": 1,
 "machines": [{"type": "normal", "mean": 5, "sd": 0}, {"type": "normal", "mean": 5, "sd": 0}],
 "strategies": [{"type": "ucb"}]}}"""


@pytest.fixture
def keeper(tmp_path):
    return GameKeeper(tmp_path / "home")


def join(keeper):
    return finish(keeper.joining(CHALLENGE.decode(SETUP), "casino"))


def marks(folder):
    return finish(collecting([folder])).marked


def test_a_version_1_result_is_scored_on_its_code(tmp_path):
    (tmp_path / "a.bandit-result").write_bytes(CODED)
    assert marks(tmp_path).students[0].winnings == pytest.approx(3.1476 + 10.36348 + 12.1514)


def test_a_version_1_challenge_file_is_played_and_marked_without_it(tmp_path, keeper):
    game = join(keeper).pull(0, seconds=1.5, times=3)
    RESULT.save(tmp_path / "a.bandit-result", Result.of(game, "Ann"))
    marked = marks(tmp_path)
    assert marked.challenge.key == CHALLENGE.decode(SETUP).key and marked.students[0].winnings == 12
    saved = json.loads((tmp_path / "a.bandit-result").read_bytes())
    assert set(saved) == {
        "version",
        "nickname",
        "game",
        "practice",
        "challenge",
        "choices",
        "students_before",
    }
    assert saved["choices"] == [0, 0, 0]


def test_richer_machines_in_a_result_make_it_another_challenge(tmp_path, keeper):
    honest = RESULT.encode(Result.of(join(keeper).pull(0, times=3), "Ann"))
    for name, data in (("a", honest), ("b", honest), ("c", honest.replace(b'"mean": 5', b'"mean": 9'))):
        (tmp_path / f"{name}.bandit-result").write_bytes(data)
    kinds = {Path(note.where).stem: note.kind for note in marks(tmp_path).notes}
    assert kinds == {"a": Kind.PLAIN, "b": Kind.COPY, "c": Kind.OTHER_CHALLENGE}


def test_a_result_with_a_score_of_its_own_or_impossible_pulls_is_damaged(tmp_path):
    files = {
        "scored": CODED.replace(b'"practice"', b'"score": 999, "practice"'),
        "long": CODED.replace(b"[0, 1, 2]", b"[0, 1, 2, 2]"),
        "wide": CODED.replace(b"[0, 1, 2]", b"[0, 1, 3]"),
    }
    for name, data in files.items():
        (tmp_path / f"{name}.bandit-result").write_bytes(data)
    assert [note.kind for note in finish(collecting([tmp_path])).notes] == [Kind.DAMAGED] * 3


def test_mangled_files_are_marked_or_clearly_refused(keeper):
    dice, outcomes = random.Random(1), set()
    with_setup = RESULT.encode(Result.of(join(keeper).pull(0, times=3), "Ann"))
    pieces = [b"", b"0", b"9", b"-1", b"1e999", b"null", b'"', b"[]", b"{}", b"\xff", b"true", b" "]
    for _ in range(1500):
        file_format, data = dice.choice([(RESULT, CODED), (RESULT, with_setup), (CHALLENGE, SETUP)])
        at = dice.randrange(len(data))
        try:
            content = file_format.decode(data[:at] + dice.choice(pieces) + data[at + dice.randrange(4) :])
        except InputError:
            outcomes.add("refused")
            continue
        if isinstance(content, Result) and content.challenge.game_setup.rounds < 50:
            marked = finish(marking(content.challenge, [HandedIn("a", content)]))
            outcomes.add("marked" if marked.students and class_charts(marked) else "left out")
    assert outcomes >= {"refused", "marked"}
