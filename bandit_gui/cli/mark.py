"""`bandit-gui mark`: the scores of a class, from whatever holds its results."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bandit_gui.api.progress import with_progress
from bandit_gui.api.text import printable, text_table
from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.lines import MARK
from bandit_gui.casino.classroom.marking import Marked
from bandit_gui.casino.classroom.notes import Note
from bandit_gui.casino.game.judging.sentences import skill_figure
from bandit_gui.cli.output import print_json, refuse_overwriting
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, fixed, number
from bandit_gui.files.collecting.collected import collecting
from bandit_gui.files.collecting.pile import MAX_TEXT_MEGABYTES, Source
from bandit_gui.files.exports import Cell, save_table
from bandit_gui.files.home.folder import home_folder
from bandit_gui.files.home.made import MadeChallenges
from bandit_gui.files.storage import MEGABYTE

# Without luck, from which a student could work out the true averages before the word is out.
_FIELDS = ("name", "place", "winnings", "regret", "skill", "where")
_MOST_TOLD = 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a folder, a zip, a table or any text file with result lines; the lines themselves; "
        "or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--code", help="mark the challenge with this code, and not the largest")
    parser.add_argument("--out", type=Path, metavar="FILE", help="save the scores, as .xlsx or .csv")


def run(options: Namespace) -> None:
    sources = list(dict.fromkeys(map(_source, options.sources)))
    refuse_overwriting(options.out, [each for each in sources if isinstance(each, Path)])
    wanted = Challenge.typed(options.code).key if options.code else ""
    collected = with_progress(collecting(sources, wanted, MadeChallenges(home_folder())))
    marked, notes = collected.marked, collected.notes
    if marked is None or wanted not in ("", marked.challenge.key):
        raise _none_found([] if marked else notes, f" of {wanted}" * bool(wanted))
    students = _students(marked)
    if options.json:
        print_json(
            {
                "challenge": marked.challenge.key,
                "title": marked.challenge.title,
                "rounds": marked.deal.rounds,
                "students": students,
                "left_out": [_record(note) for note in notes if not note.counts],
                "to_check": [_record(note) for note in notes if note.counts],
            }
        )
    else:
        _print(marked, notes)
    if options.out:
        save_table(options.out, [list(_FIELDS), *(list(each.values()) for each in students)])


def _source(argument: str) -> Source:
    if argument == "-":
        return sys.stdin.buffer.read(MAX_TEXT_MEGABYTES * MEGABYTE * 4 + 4).decode(errors="replace")
    if os.path.lexists(argument):
        return Path(argument)
    if MARK not in argument.upper():
        raise InputError(f"Cannot open {printable(argument[:200])}: no such file or folder.")
    return os.fsencode(argument).decode(errors="replace")


def _none_found(notes: list[Note], of: str) -> InputError:
    more = [f"And {number(len(notes) - _MOST_TOLD)} more."] * (len(notes) > _MOST_TOLD)
    return InputError("\n".join([f"No result{of} was found.", *map(_said, notes[:_MOST_TOLD]), *more]))


def _students(marked: Marked) -> list[dict[str, Cell]]:
    return [
        dict(zip(_FIELDS, (s.player.name, place, s.winnings, s.regret, s.skill, s.where), strict=True))
        for place, s in zip(marked.places, marked.students, strict=True)
    ]


def _record(note: Note) -> dict[str, str]:
    return {"where": note.where, "name": note.nickname, "kind": note.kind.name.lower(), "reason": note.why}


def _said(note: Note) -> str:
    return printable(f"  {note.where}{f' ({note.nickname})' * bool(note.nickname)}: {note.why}")


def _print(marked: Marked, notes: list[Note]) -> None:
    challenge, decimals = marked.challenge, marked.decimals()
    print(printable(f"{challenge.name}: {challenge.size}, {counted(len(marked.students), 'student')}") + "\n")
    rows = (
        [
            s.player.name,
            number(at),
            fixed(s.winnings, decimals),
            fixed(s.regret, decimals),
            skill_figure(s.skill),
        ]
        for at, s in zip(marked.places, marked.students, strict=True)
    )
    print(text_table(["Student", "Place", "Winnings", "Regret", "Skill"], rows))
    for heading, counts in (("Left out:", False), ("Counted, but worth a look:", True)):
        if lines := [_said(note) for note in notes if note.counts == counts]:
            print("", heading, *lines, sep="\n")
