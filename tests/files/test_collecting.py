"""Whatever a teacher has, everyone in it is either counted or listed."""

import csv
import io
import json
import os
import random
import zipfile
from pathlib import Path

import pytest

import bandit_gui as bg
from bandit_gui.casino.classroom.challenge import Challenge, word_of
from bandit_gui.casino.classroom.lines import line_for
from bandit_gui.casino.classroom.notes import Kind
from bandit_gui.cli import main
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.collecting import listing, pile
from bandit_gui.files.collecting.collected import collecting
from bandit_gui.files.exports import xlsx
from bandit_gui.files.home.folder import home_folder
from bandit_gui.files.home.made import MadeChallenges
from bandit_gui.files.home.marks import Marks
from bandit_gui.files.page.carrying import challenge_tag
from tests.casino.classes import challenge_of, deal_of, result_of
from tests.helpers import normals

CODE = Challenge.typed("FG9K-2GRX")  # whose three rounds pay 3.1476, 10.36348 and 12.1514 for A, B and C
OWN = challenge_of(normals(5, 5, 5, sd=0), rounds=3, sealed=True)


def result(name, challenge=CODE, **more):
    return result_of(challenge, name, sum(name.encode()), (0, 1, 2), **more)


def line(name, challenge=CODE, **more):
    return line_for(result(name, challenge, **more))


def file(name):
    return RESULT.encode(result(name))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def collect(*sources, **options):
    """The names that count, and the notes."""
    collected = finish(collecting(sources, **options))
    return {s.player.name for s in (collected.marked.students if collected.marked else ())}, collected.notes


def kinds(notes, *whose):
    """For each clue to a person, the kind of the one note that has it."""
    assert len(notes) == len(whose)
    return [next(n.kind for n in notes if clue in n.where + n.nickname) for clue in whose]


SUBMISSIONS = {
    "a/b/c/d/e/f/deep.bandit-result": file("Deep"),
    "mailed.BANDIT-RESULT.txt": file("Mailed"),
    "renamed.json": file("Renamed"),
    ".dot.bandit-result": file("Dot"),
    "Ann Lee_7_onlinetext/onlinetext.html": f"<p>Hi</p><p>{line('Åsa').replace(' ', '&nbsp;')}</p>",
    "notepad.txt": line("李").encode("utf-16"),
    "typed in.bandit-result": line("Typed"),
    "essay.docx": zipped({"word/document.xml": f"<w:t>{line('Doc').replace('NDI', 'N</w:t><w:t>DI')}</w:t>"}),
    "mine.zip": zipped({"inner.bandit-result": file("Inner")}),
    "week 3.bandit-challenge": CHALLENGE.encode(OWN),
    "__MACOSX/._deep.bandit-result": b"\0",
    ".DS_Store": b"\0",
    "long.bandit-result": file("Long").replace(b"2\n", b"2, 2\n"),
    "empty.bandit-result": b"",
    ".cloud.bandit-result.icloud": b"bplist00",
    "game.bandit-game": b"",
    "broken.zip": b"PK\x03\x04",
    "photo.png": b"\x89PNG",
    "Bob Roe_8_onlinetext/onlinetext.html": "<p>My phone died</p>",
    "cut.txt": line("Cut")[:-3],
}


@pytest.mark.parametrize("is_zip", [False, True])
def test_a_course_sites_submissions_are_all_accounted_for(folder, is_zip):
    if is_zip:
        put(folder, {"all.zip": zipped({**SUBMISSIONS, "Cy Idle/": "", "a/": ""})})
    else:
        (put(folder, SUBMISSIONS) / "Cy Idle").mkdir()
    before = set(folder.parent.rglob("*"))
    names, notes = collect(folder / "all.zip" if is_zip else folder)
    assert names == {"Deep", "Mailed", "Renamed", "Dot", "Åsa", "李", "Typed", "Doc", "Inner"}
    assert kinds(notes, "long", "empty", "broken", "Cut", "cloud", "game", "photo", "Bob Roe", "Cy Idle") == [
        *[Kind.DAMAGED] * 4,
        *(Kind.PLACEHOLDER, Kind.SAVED_GAME, Kind.UNREADABLE, Kind.NO_LINE, Kind.NO_LINE),
    ]
    assert set(folder.parent.rglob("*")) == before


@pytest.mark.skipif(os.name == "nt", reason="it needs links and pipes")
def test_what_cannot_be_opened_is_listed_and_stops_nothing(folder, monkeypatch):
    put(folder, {name: file(name[:3]) for name in ("Ann.bandit-result", "locked/Bob", ".hidden/Eve")})
    (folder / "loop").symlink_to(folder)
    (folder / "dangling").symlink_to(folder / "gone")
    os.mkfifo(folder / "pipe")
    iterdir = Path.iterdir

    def locked(path):  # permissions do not bind an administrator
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", locked)
    names, notes = collect(folder, folder / "missing")
    assert names == {"Ann"}
    assert kinds(notes, "locked", "hidden", "dangling", "pipe", "missing") == [Kind.UNREADABLE] * 5


FORM = [
    ["Timestamp", "Email", "Your line", "Comments"],
    ["10:01", "ann@uni.example", line("Åsa"), 'Fun,\nand "quick"'],
    ["10:02", "bob@uni.example", "it crashed", ""],
    ["", "", "", ""],
    ["10:03", "cy@uni.example", line("Cy")[:-1], ""],
    ["10:04", "di@uni.example", "", line("=Di()")],
    ["10:05", "eve@uni.example", line("Åsa"), ""],
    ["10:06", "fay@uni.example", line("Fay", practice=True), ""],
]


def written(delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(FORM)
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("form.csv", written(",").encode("utf-8-sig")),
        ("form.csv", written(";").encode("cp1252")),
        ("form.csv", written(",").replace("Fun", "F\0un")),
        ("form.tsv", written("\t").encode("utf-16")),
        ("form.xlsx", xlsx({"Summary": [["Answers"], [6]], "Answers": FORM})),
        ("form.zip", zipped({"form.csv": written(",")})),
        ("", written("\t").partition("\n")[2]),
    ],
    ids=["csv", "excel csv", "stray byte", "utf-16", "xlsx", "zipped", "pasted"],
)
def test_a_form_names_whoever_is_left_out(folder, name, content):
    names, notes = collect(put(folder, {name: content}) / name if name else content)
    assert names == {"Åsa", "=Di()"}
    expected = [Kind.NO_LINE, Kind.DAMAGED, Kind.COPY, Kind.SECOND_TRY]
    assert kinds(notes, "bob@", "cy@", "eve@", "fay@") == expected
    assert not name or "row 3" in next(note.where for note in notes if "bob@" in note.where)


def test_a_stray_quotation_mark_costs_nobody_a_result(folder):
    put(folder, {"form.csv": f'Name,Line\n"Ann,{line("Ann")}\nBob,\nCy,{line("Cy")}\n'})
    names, notes = collect(folder)
    assert names == {"Ann", "Cy"} and kinds(notes, "Bob") == [Kind.NO_LINE]


def test_a_chat_names_the_sender_and_a_list_its_gaps():
    chat = f"Ann Lee:\n{line('Ann')}\nTeacher:\nthanks\nBob Roe:\n{line('B')[:-2]}\nCy Poe: {line('C')[:-2]}"
    names, notes = collect(chat)
    assert names == {"Ann"} and kinds(notes, "Bob Roe", "Cy Poe") == [Kind.DAMAGED] * 2
    names, notes = collect("\r".join([line("Ann"), "Bob: no luck", line("Cy"), "", line("Di")]))
    assert names == {"Ann", "Cy", "Di"} and kinds(notes, "Bob") == [Kind.NO_LINE]


def test_sources_add_up_and_a_file_and_its_line_are_one_result(folder):
    names, notes = collect(
        put(folder, {"Ann.bandit-result": file("Ann")}), line("Ann"), line("Late"), "hello"
    )
    assert names == {"Ann", "Late"} and kinds(notes, "Ann", "3") == [Kind.COPY, Kind.NO_LINE]


def test_another_name_in_front_of_a_line_takes_nothing_from_its_author():
    names, notes = collect(line("Ann").replace("Ann", "Eve"), line("Ann"))
    assert names == {"Ann"} and [(n.kind, n.counts) for n in notes] == [(Kind.RENAMED, False)]
    assert "Eve" in notes[0].why and notes[0].where == "Paste 1"
    names, notes = collect(line("Ann").replace("Ann", "Eve"))
    assert names == {"Ann"} and [(n.kind, n.counts) for n in notes] == [(Kind.RENAMED, True)]


def test_a_line_of_a_file_challenge_waits_for_that_challenge(folder):
    names, notes = collect(line("Ann", OWN))
    assert not names and kinds(notes, "Ann") == [Kind.NO_CHALLENGE]
    assert collect(line("Ann", OWN), known={OWN.key: OWN}) == ({"Ann"}, [])
    put(folder, {"a.bandit-challenge": CHALLENGE.encode(OWN), "page.html": challenge_tag(OWN)})
    for path in folder.iterdir():
        assert collect(line("Ann", OWN), path) == ({"Ann"}, [])


def test_the_largest_challenge_goes_by_players_and_not_by_copies():
    other = Challenge.of_preset(0, 3, luck=2)
    text = "\n".join([*[line("Ann", other)] * 3, line("Bob"), line("Cy")])
    names, notes = collect(text)
    assert names == {"Bob", "Cy"} and {(n.nickname, n.kind) for n in notes} == {("Ann", Kind.OTHER_CHALLENGE)}
    assert collect(text, wanted=other.key)[0] == {"Ann"}


@pytest.mark.parametrize(
    ("module", "limit", "value", "content"),
    [
        (listing, "MAX_FILES", 2, zipped(dict.fromkeys("abc", ""))),
        (listing, "MAX_FILE_MEGABYTES", 1, zipped({"big": bytes(1_000_001)})),
        (pile, "MAX_TOTAL_MEGABYTES", 1, zipped({"big": bytes(999_999)})),
        (pile, "MAX_TEXT_MEGABYTES", 1, zipped({"big": "a" * 1_000_001})),
        (pile, "MAX_ZIPS_DEEP", 1, zipped({"inner.zip": zipped({"a": file("Deep")})})),
        (pile, "MAX_ENTRIES", 1, zipped({"a": file("Bob")})),
    ],
    ids=["files", "file", "total", "text", "depth", "entries"],
)
def test_what_is_past_a_limit_is_listed(folder, monkeypatch, module, limit, value, content):
    monkeypatch.setattr(module, limit, value)
    names, notes = collect(put(folder, {"Ann.txt": line("Ann"), "big.zip": content}))
    assert names == {"Ann"} and [note.kind for note in notes] == [Kind.PAST_LIMIT]


def test_a_huge_folder_is_refused_before_any_file_is_read(folder, monkeypatch):
    monkeypatch.setattr(listing, "MAX_FILES", 2)
    names, notes = collect(put(folder, {name: file(name) for name in "abc"}))
    assert not names and [note.kind for note in notes] == [Kind.PAST_LIMIT]


def test_a_zip_gives_no_more_than_it_declares_and_names_what_it_cannot_give(folder):
    liar = bytearray(zipped({"liar": bytes(100_000), "Ann": file("Ann")}))
    at = liar.index(b"PK\x01\x02")
    locked = liar[: at + 8] + b"\x01" + liar[at + 9 :]
    liar[at + 24 : at + 28] = (10).to_bytes(4, "little")
    odd = zipped({"odd": file("Odd")}, zipfile.ZIP_BZIP2)
    names, notes = collect(put(folder, {"1.zip": bytes(liar), "2.zip": bytes(locked), "3.zip": odd}))
    expected = [*[Kind.UNREADABLE] * 3, Kind.COPY]
    assert names == {"Ann"} and kinds(notes, "1.zip/liar", "2.zip/liar", "odd", "Ann") == expected


def test_a_mangled_zip_or_workbook_never_passes_in_silence(folder):
    dice = random.Random(1)
    whole = {"a.zip": zipped({"x/Ann": file("Ann"), "f.csv": written(",")}), "a.xlsx": xlsx({"A": FORM})}
    for _ in range(150):
        name, data = dice.choice(list(whole.items()))
        at = dice.randrange(len(data))
        put(folder, {name: data[:at] + dice.randbytes(2) + data[at + dice.choice([2, 2, 2, 900]) :]})
        assert finish(pile.piling([folder / name])).notes


def mark(capsys, *arguments):
    status = main(["mark", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_the_command_marks_a_folder_a_text_or_its_input(folder, capsys, monkeypatch):
    put(folder, {"form.csv": written(",")})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line("Piped").encode())))
    out = folder.parent / "scores.csv"
    status, printed, _ = mark(capsys, folder, line("Typed"), "-", "--json", "--out", out)
    found = json.loads(printed)
    assert status == 0 and {each["name"] for each in found["students"]} == {"Åsa", "=Di()", "Typed", "Piped"}
    assert found["students"][0]["winnings"] == pytest.approx(3.1476 + 10.36348 + 12.1514)
    assert [each["kind"] for each in found["left_out"]] == ["damaged", "no_line", "second_try", "copy"]
    assert '"\'=Di()"' in out.read_text("utf-8")
    assert "bob@uni.example" in mark(capsys, folder)[1]


def test_the_command_refuses_what_has_no_result_and_says_why(folder, capsys):
    put(folder, {"cut.txt": line("Cut")[:-3]})
    for arguments, clue in [
        ([folder], "cut.txt"),
        ([folder / "gone"], "gone"),
        ([line("Ann"), "--code", (code := Challenge.of_preset(0, 3, luck=2).code)], code),
        ([folder / "cut.txt", "--out", folder / "cut.txt"], "overwrite"),
    ]:
        status, printed, said = mark(capsys, *arguments)
        assert status == 2 and not printed and clue in said


def test_the_command_knows_the_challenges_made_here_and_tells_no_truth(capsys):
    assert mark(capsys, line("Ann", OWN))[0] == 2
    MadeChallenges(home_folder()).keep(OWN)
    status, printed, _ = mark(capsys, line("Ann", OWN), "--json")
    (student,) = json.loads(printed)["students"]
    assert status == 0 and set(student) == {"name", "place", "winnings", "regret", "skill", "where"}
    assert word_of(OWN) not in printed + mark(capsys, line("Ann", OWN))[1]


@pytest.mark.parametrize("is_teacher", [False, True])
def test_load_gives_no_word_and_a_sealed_game_only_once_it_is_unlocked(folder, is_teacher):
    bg.save(result("Ann", OWN), folder / "a.bandit-result")
    challenge = bg.load(folder / "a.bandit-result").challenge
    assert word_of(OWN) not in [str(getattr(challenge, name)) for name in dir(challenge)]
    bg.save(game := OWN.new_game(deal_of(OWN), "casino"), path := folder / "a.bandit-game")
    with pytest.raises(bg.InputError):
        bg.load(path)
    home_folder().mkdir()
    if is_teacher:
        MadeChallenges(home_folder()).keep(OWN)
    else:
        Marks(home_folder()).note_unlocked(OWN.key)
    assert bg.load(path) == game
