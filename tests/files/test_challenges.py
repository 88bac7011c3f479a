import json
import os
import random

import pytest

from bandit_gui.casino.classroom.challenge import Result
from bandit_gui.casino.classroom.charts import class_charts
from bandit_gui.casino.classroom.marking import challenges_in, marking
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files import challenges
from bandit_gui.files.challenges import CHALLENGE, RESULT, reading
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
    pile = finish(reading(folder))
    return finish(marking(challenges_in(pile.handed_in)[0][0], pile.handed_in))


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
    assert {note.file[0]: note.kind for note in marks(tmp_path).notes} == {
        "b": "Duplicate",
        "c": "Another challenge",
    }


def test_an_untidy_folder_is_read_to_the_end(tmp_path):
    files = {
        "Ann_123/upload/z.bandit-result": CODED,
        "mailed.BANDIT-RESULT.txt": CODED,
        "scored.bandit-result": CODED.replace(b'"practice"', b'"score": 999, "practice"'),
        "long.bandit-result": CODED.replace(b"[0, 1, 2]", b"[0, 1, 2, 2]"),
        "wide.bandit-result": CODED.replace(b"[0, 1, 2]", b"[0, 1, 3]"),
        "empty.bandit-result": b"",
        "mine.bandit-game": b"",
        "all.zip": b"",
        "week 3.bandit-challenge": SETUP,
        "._z.bandit-result": b"\0",
    }
    for age, (name, data) in enumerate(files.items()):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
        os.utime(tmp_path / name, (1e9, 1e9 + 10 * age))
    pile = finish(reading(tmp_path))
    assert [entry.file for entry in pile.handed_in] == list(files)[:2]
    assert [note.kind for note in pile.unread] == ["Damaged"] * 4 + ["Saved game", "Not a result"]


def test_a_missing_or_huge_folder_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not a folder"):
        finish(reading(tmp_path / "gone"))
    monkeypatch.setattr(challenges, "MAX_FILES", 2)
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(InputError, match="more than 2 files"):
        finish(reading(tmp_path))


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
            marked = finish(marking(content.challenge, [challenges.HandedIn("a", content)]))
            outcomes.add("marked" if marked.students and class_charts(marked) else "left out")
    assert outcomes >= {"refused", "marked"}
