import csv
import html
import io
import random
import re
import textwrap

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.classroom.challenge import Challenge, Result, word_of
from bandit_gui.casino.classroom.editions import editions, newest_editions
from bandit_gui.casino.classroom.lines import DIGITS, MARK, Damaged, Line, find_lines, line_for
from bandit_gui.casino.classroom.marking import HandedIn, marking
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.casino.game.judging.rating import rate_person
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.home.made import MadeChallenges
from bandit_gui.files.page.carrying import challenge_in_page, challenge_tag
from tests.helpers import experiment, normals

CODED = Challenge.of_preset(0, 40, luck=7, sealed=True)
FILED = Challenge(setup=experiment(normals(1, 2, 4), "greedy", rounds=40), sealed=True)


def result(nickname="Sam O'Neil", challenge=CODED, game=0xABCDEF, **more):
    choices = (0, 1, 2, 0, 1, 2, 2, 2, 1, 1, *[2] * 25, 0, 2, 2, 2, 2)
    fields = {"practice": False, "choices": choices} | more
    return Result(nickname=nickname, game=f"{game:016x}", challenge=challenge, **fields)


def read(text):
    return [each.result({FILED.key: FILED}) if isinstance(each, Line) else each for each in find_lines(text)]


def test_a_line_and_a_word_never_change():
    """Pages that are already on course sites write these lines, and wait for these words."""
    assert (
        line_for(result())
        == "BANDIT/1 Sam O Neil / 00MR-A71H / 00000000NF6YYH99P2V909WKMWSB9DH1CQ9EDA1JC8PPKYW"
    )
    assert (word_of(CODED), word_of(Challenge.of_preset(0, 40, luck=7, sealed=False))) == ("TURTLE 79", "")


def test_any_result_comes_back_from_its_line():
    dice = random.Random(1)
    names = [
        "李",
        "=cmd|' /C calc'!A0",
        "*_`<b>[x](y)~#",
        "😀" * 40,
        "bandit/1 Bo / TXND-TNQ0 / 1",
        "-",
        "José",
    ]
    wide = Challenge.of_preset(newest_editions()["hundred-machines"], 10_000, luck=1)
    results = [result(name, dice.choice([CODED, FILED]), dice.getrandbits(64)) for name in names]
    results += [result(choices=(), practice=True, students_before=999)]
    results += [result(challenge=wide, choices=tuple(dice.choices(range(100), k=10_000)))]
    lines = list(map(line_for, results))
    assert read("\n".join(lines)) == read(" ".join(lines)) == results
    assert all(re.fullmatch(r"B[\w /-]+", line) and "_" not in line for line in lines)
    assert not any(each.renamed for each in find_lines("\n".join(lines)))


def in_a_spreadsheet(line):
    csv.writer(text := io.StringIO()).writerows([["Time", "Your line"], ["1/2/2027", line, "Thanks"]])
    return text.getvalue()


@pytest.mark.parametrize("challenge", [CODED, FILED])
@pytest.mark.parametrize(
    "carry",
    [
        str.lower,
        str.title,
        in_a_spreadsheet,
        lambda line: f"Dear Dr Ito, here is my bandit game:“{line.replace('-', '–')}”.Best wishes, Sam",
        lambda line: line.replace(" ", "\u00a0").replace("-", "\u2011"),
        lambda line: f"<p>{html.escape(line[:-20])}<wbr>{line[-20:-9]}<br />&gt; {line[-9:]}</p>",
        lambda line: line[1:],
        *(lambda line, w=w: textwrap.indent(textwrap.fill(line, w), "> > ") for w in (7, 20, 33)),
    ],
)
def test_a_line_survives_the_journey(carry, challenge):
    sent = result(challenge=challenge)
    assert read(carry(line_for(sent))) == [sent]
    assert not next(find_lines(carry(line_for(sent)))).renamed


def test_every_slip_is_reported_under_its_nickname_and_spares_the_neighbours():
    line, other = line_for(result("Sam")), line_for(result("Bo"))
    places = [i for i in range(line.index(" / ") + 3, len(line)) if line[i] in DIGITS]
    slips = {line[:i] + digit + line[i + 1 :] for i in places for digit in "07XU"}
    slips |= {line[:i] + line[i + 1 :] for i in places} | {line[:i] for i in places}
    slips |= {line[:i] + line[i + 1] + line[i] + line[i + 2 :] for i in places if i + 1 in places}
    for slip in slips - {line, line.replace("V", "U", 1)}:
        first, damaged, last = find_lines(f"{other}\n{slip}\n{other}")
        assert isinstance(damaged, Damaged) and (damaged.row, damaged.nickname) == (2, "Sam"), slip
        assert (first.nickname, last.nickname, last.row) == ("Bo", "Bo", 3)


def test_other_text_holds_no_lines():
    assert read("My bandit: 1/2. See https://example.org/teaching/week3abc/0123456789ABCDEFGH/" * 50) == []
    assert [each.nickname for each in read(f"{MARK} Sam\nSent from my phone {MARK} Bo")] == ["Sam", "Bo"]


def test_a_copy_under_another_name_still_names_its_author():
    (copy,) = find_lines(line_for(result("Sam")).replace("Sam", "Eve"))
    (alike,) = find_lines(line_for(result("Eve", game=5)))
    assert (copy.nickname, copy.renamed, copy.game) == ("Sam", "Eve", result().game)
    assert alike.choices == copy.choices and alike.game != copy.game


def test_a_challenge_without_a_code_is_found_at_home_or_in_its_page(tmp_path):
    (line,) = find_lines(line_for(sent := result(challenge=FILED)))
    with pytest.raises(InputError, match="file or web page"):
        line.result(MadeChallenges(tmp_path))
    MadeChallenges(tmp_path).keep(FILED)
    assert line.result(MadeChallenges(tmp_path)) == sent
    page = f"<html>{challenge_tag(FILED)}".encode()
    assert challenge_in_page(page) == FILED and challenge_in_page(b"<html>") is None
    with pytest.raises(InputError, match="damaged"):
        challenge_in_page(page[:50] + page[58:])


def test_sealing_makes_another_challenge():
    assert replace(FILED, sealed=False).key != FILED.key
    assert Challenge.typed(CODED.code).is_sealed and not Challenge.typed("FG9K-2GRX").is_sealed
    assert len(editions()) <= 100, "A code has room for no more."


@pytest.mark.parametrize("preset", ["hard", "swapping", "two-signs", "nightly-batches", "iowa"])
def test_each_student_has_an_order_of_their_own_on_the_same_luck(preset):
    challenge = Challenge.of_preset(newest_editions()[preset], 12, luck=3, sealed=True)
    deal = finish(dealing(challenge.game_setup, 12, challenge.game_setup.seed))
    games = [challenge.new_game(deal, "casino") for _ in range(40)]
    assert len({game.deal.order for game in games}) > 1
    game = next(game for game in games if game.deal.order != deal.order)
    for machine in random.Random(1).choices(range(deal.machines), k=12):
        game = game.pull(machine)
    (score,) = finish(marking(challenge, [HandedIn("", *read(line_for(Result.of(game, "Sam"))))])).students
    assert np.array_equal(score.player.paid, game.you.paid)
    assert score.regret == pytest.approx(game.deal.regret(game.you.choices))
    assert score.skill == pytest.approx(rate_person(game).skill)
    assert [r.totals[-1] for r in game.deal.rivals] == [r.totals[-1] for r in deal.rivals]
