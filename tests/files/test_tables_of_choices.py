import pytest

from bandit_gui.casino.fitting.fit import fit_people
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.knowledge import why_no_fit
from bandit_gui.core.progress import finish
from bandit_gui.files.exports import delimited
from bandit_gui.files.games import pull_rows
from bandit_gui.files.tables.options import NO_COLUMN
from tests.files.tables import answered, reading_of
from tests.helpers import experiment, normals, spec


def games_of(reading):
    assert reading.problem is None, reading.problem
    return {p.name: [(g.choices.tolist(), g.payouts.tolist()) for g in p.games] for p in reading.people}


@pytest.mark.parametrize(
    "text",
    [
        "subject,block,trial,mu,choice,reward\nAl,1,1,9,L,5\nAl,1,2,9,R,-1\nAl,2,1,9,R,0\nAl,2,2,9,L,3\nBo,1,1,9,L,2\n",
        "person,game,round,choice,payout\nAl,2,2,L,3\nAl,1,2,R,-1\nBo,1,1,L,2\nal,2,1,R,0\nAl,1,1,L,5\n",
        "subjID\ttrial\tchoice\toutcome\nAl\t1\tL\t5\nAl\t2\tR\t-1\nAl\t1\tR\t0\nAl\t2\tL\t3\nBo\t1\tL\t2\n",
        "name,game,choice,points\nAl,a,L,5\nBo,a,L,2\nAl,a,NA,NA\nAl,a,R,-1\nAl,b,R,0\nAl,b,L,3\n",
    ],
)
def test_peoples_choices_are_recognised_and_sorted_into_games(tmp_path, text):
    assert games_of(reading_of(tmp_path, text)) == {
        "Al": [([0, 1], [5, -1]), ([1, 0], [0, 3])],
        "Bo": [([0], [2])],
    }


def test_a_round_that_comes_twice_is_not_guessed_at(tmp_path):
    text = "subject,trial,choice,reward\n1,1,1,5\n1,1,2,6\n1,2,2,7\n"
    assert "Row 3, column B (trial) holds “1”" in str(reading_of(tmp_path, text).problem)
    assert games_of(reading_of(tmp_path, text, round=NO_COLUMN)) == {"1": [([0, 1, 1], [5, 6, 7])]}


@pytest.mark.parametrize("name", ["condition", "treatment", "group"])
def test_a_condition_is_not_taken_for_the_choice(tmp_path, name):
    text = f"subject,{name},key,outcome\nAl,fast,f,1\nAl,slow,f,0\nAl,fast,j,1\nAl,fast,j,0\n"
    assert games_of(answered(tmp_path, text, {"machine": 2})) == {"Al": [([0, 0, 1, 1], [1, 0, 1, 0])]}


@pytest.mark.parametrize("rounds", ["trial", "rt"])
def test_ids_that_restart_in_each_condition_are_asked_about(tmp_path, rounds):
    rows = (f"{c},{who},{t},{'LR'[t % 2]},{t}\n" for c in ("am", "pm") for who in (1, 2) for t in (1, 2, 3))
    text, game = f"when,id,{rounds},choice,reward\n" + "".join(rows), ([1, 0, 1], [1, 2, 3])
    people = dict.fromkeys(["1 (am)", "2 (am)", "1 (pm)", "2 (pm)"], [game])  # noqa: RUF024
    assert games_of(answered(tmp_path, text, {"group": 0})) == people
    assert games_of(answered(tmp_path, text, {"game": 0})) == {"1": [game, game], "2": [game, game]}


def test_a_condition_within_or_between_people_needs_no_question(tmp_path):
    rows = (f"{who},{t},{'xy'[t % 2]},{who}{who},{'LR'[t > 2]},1\n" for who in "ab" for t in range(1, 5))
    assert list(games_of(reading_of(tmp_path, "subject,trial,cue,site,choice,reward\n" + "".join(rows)))) == [
        "a",
        "b",
    ]


def with_choice(code, payouts=(0, 0)):
    return "subject,choice,reward\nAl,1,5\nAl,{0},{1}\nAl,2,3\nAl,{0},{2}\nAl,1,4\n".format(code, *payouts)


@pytest.mark.parametrize("code", ["0", "-1", "999"])
def test_a_code_that_could_be_a_missed_trial_is_asked_about(tmp_path, code):
    assert games_of(answered(tmp_path, with_choice(code), {"missed": (code,)})) == {
        "Al": [([0, 1, 0], [5, 3, 4])]
    }
    assert len(answered(tmp_path, with_choice(code), {"missed": ()}).machines) == 3


@pytest.mark.parametrize("word", ["None", "timeout", "NA"])
def test_a_word_for_a_missed_trial_is_no_machine(tmp_path, word):
    reading = reading_of(tmp_path, with_choice(word))
    assert games_of(reading) == {"Al": [([0, 1, 0], [5, 3, 4])]} and "Rows 3 and 5" in reading.notes[0]


def test_a_machine_can_be_called_0_or_minus_1(tmp_path):
    assert len(reading_of(tmp_path, with_choice(0, (2, 6))).machines) == 3
    for code in (0, -1):
        assert len(reading_of(tmp_path, with_choice(code).replace(",2,", ",1,")).machines) == 2


def test_correct_is_a_win_and_other_words_are_asked_about(tmp_path):
    text, games = "subject,choice,feedback\nAl,L,{0}\nAl,R,{1}\nAl,L,{0}\n", {"Al": [([0, 1, 0], [1, 0, 1])]}
    reading = reading_of(tmp_path, text.format("correct", "incorrect"))
    assert games_of(reading) == games and any("incorrect" in note for note in reading.notes)
    assert games_of(answered(tmp_path, text.format("gold", "rock"), {"win": "gold"})) == games


@pytest.mark.parametrize("nicknames", [["NA", "Bo"], ["null", "NaN", "N/A", "None", "7"], ["NA"]])
def test_a_nickname_that_looks_like_a_missing_value_is_a_person(tmp_path, nicknames):
    pulls = [(1, "A", 2.5, "explore"), (2, "B", 4, "explore"), (3, "B", 1, "exploit")]
    rows = [["person", "round", "choice", "payout", "move"], *([n, *p] for n in nicknames for p in pulls)]
    games = games_of(reading_of(tmp_path, delimited(rows)))
    assert games == {name: [([0, 1, 1], [2.5, 4, 1])] for name in nicknames}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({}, None),
        ({"feedback": {"delay": 2}}, "late payouts"),
        (
            {"contexts": spec("named", rows=[{"name": n, "means": [9, 1]} for n in ("Sun", "Fog")])},
            "contexts",
        ),
    ],
)
def test_exported_pulls_are_fitted_only_if_their_game_is(tmp_path, rules, cause):
    game = deal_game(experiment(normals(1, 2), "ucb", **rules), 30, 5).pull(0, times=10).pull(1, times=20)
    reading = reading_of(tmp_path, delimited(pull_rows(game)), layout="people")
    assert bool(reading.people) == (not why_no_fit(game.deal)) == (cause is None)
    assert cause is None or cause in str(reading.problem)


def test_a_strategys_pulls_in_an_export_are_not_the_persons(tmp_path):
    game = deal_game(experiment(normals(1, 2), "ucb"), 40, 5).pull(0, times=25)
    reading = reading_of(tmp_path, delimited(pull_rows(game.pulled_by("UCB", [1] * 15))), layout="people")
    ((_, fit),) = finish(fit_people(reading.people, 2))
    assert fit.pulls == 25 and reading.pulls == 40 and any("15" in note for note in reading.notes)


def test_a_column_called_context_in_a_study_is_no_obstacle(tmp_path):
    text = "subject,trial,context,choice,reward\nAl,1,lab,L,5\nAl,2,lab,R,3\n"
    assert games_of(reading_of(tmp_path, text)) == {"Al": [([0, 1], [5, 3])]}


def test_a_missing_subject_in_a_study_is_nobody(tmp_path):
    text = "subject,choice,reward\n1,L,5\nNA,R,2\n1,R,3\n"
    assert games_of(reading_of(tmp_path, text)) == {"1": [([0, 1], [5, 3])]}
