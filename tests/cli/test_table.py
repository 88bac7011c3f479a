import csv
import json
import shlex

import numpy as np
import pytest

import bandit_gui as bg
from bandit_gui.cli import main
from bandit_gui.files.experiments import EXPERIMENT
from tests.casino.players import simulated

LOG = "userid,version,rounds,came_back\n" + "".join(
    f"{100 + 7 * i},{'ab'[i % 2]},{i % 9},{i % 10 in (0, 1, 3, 5)}\n" for i in range(200)
)


@pytest.fixture
def command(tmp_path, capsys):
    def call(verb, text, *options):
        (tmp_path / "Data.CSV").write_text(text, encoding="utf-8")
        status = main([verb, str(tmp_path / "Data.CSV"), *map(str, options)])
        out, error = capsys.readouterr()
        assert (status, bool(error)) in ((0, False), (2, True))
        return json.loads(out) if "--json" in options and not status else error or out

    return call


def test_an_ab_log_is_set_against_an_even_split(command, tmp_path):
    options = "--machine-column", "VERSION", "--payout-column", "D", "--runs", 50
    result = command("run", LOG, *options, "--json", "--csv", tmp_path / "out.csv")
    worse, better = result["machines"]
    assert [(m["name"], m["mean"], m["payouts"]) for m in (worse, better)] == [
        ("a", 0.2, 100),
        ("b", 0.6, 100),
    ]
    assert worse["mean_low"] < 0.2 < worse["mean_high"] < better["mean_low"] and better["chance_best"] > 0.999
    assert worse["expected_loss"] == pytest.approx(40 / 102, abs=1e-4)
    assert (result["table"]["differ"], result["table"]["choose"]) == (True, "b")
    assert result["rounds"] == 200 and result["even_split_earned"] == pytest.approx(80, abs=4)
    oracle = result["strategies"][-1]
    assert 20 < oracle["gain_low"] < oracle["gain_over_even_split"] < 42 < oracle["gain_high"] < 60
    assert oracle["earned"] == pytest.approx(result["even_split_earned"] + oracle["gain_over_even_split"])
    assert "gain_low" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    text = " ".join(command("run", LOG, *options).split())
    assert all(said in text for said in result["table"]["answer"].values())


def test_the_horizon_the_test_and_late_payouts_can_be_given(command):
    def run(*options):
        counts = "variant,trials,successes\na,1000,200\nb,1000,600\n"
        return command("run", counts, "--runs", 30, "--rounds", 100, *options, "--json")

    assert run()["table"]["worth"]["test"] == "Explore(10)"
    assert run("--test-rounds", 60)["table"]["worth"]["test"] == "Explore(60)"
    assert run()["strategies"][3]["gain_over_even_split"] > 12
    for option in ("--delay", "--batch"):
        assert abs(run(option, 100)["strategies"][3]["gain_over_even_split"]) < 2
    assert run("--batch", 0).startswith("--batch: must be at least 1")


def test_python_and_a_saved_experiment_give_the_same_answer(command, tmp_path, capsys):
    result = command("run", "variant,trials,successes\na,90,20\nb,90,24\n", "--runs", 9, "--json")
    results = bg.run(bg.load(tmp_path / "Data.CSV"), runs=9)
    assert results.as_json() == result and results.answer["more_pulls"] > 0
    EXPERIMENT.save(saved := tmp_path / f"Saved{EXPERIMENT.suffix}", results.experiment)
    assert main(["run", str(saved), "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert again["machines"] == result["machines"] and again["table"]["answer"] == results.answer["answer"]


def test_replay_pays_the_rows_in_order(command):
    result = command("run", "A,B\n8,1\n0,1\n0,1\n0,1\n", "--replay", "--rounds", 2, "--runs", 3, "--json")
    assert result["even_split_earned"] == 5
    assert result["strategies"][-1]["earned"] == 8 and result["strategies"][-1]["gain_over_even_split"] == 3


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LOG, [], "  --payout-column rounds\n  --payout-column came_back"),
        (LOG, ["--payout-column", "gone"], "The columns are userid, version, rounds and came_back"),
        (LOG, ["--payout-column", "version", "--machine-column", "B"], "chosen for two things"),
        (LOG, ["--payout-column", "D", "--failures-column", "C"], "Give a payout, or successes"),
        (LOG, ["--payout-column", "D", "--replay"], "Use one kind"),
        ("arm,reward\na,1\n", ["--replay"], "--replay needs a column per machine"),
        ("A;B\n1,234;5\n", [], "--decimal comma"),
        ("A,B\n1,2\n", ["--header-row", "9"], "Row 9 is empty"),
        ("A,B\n1,2\n", ["--sheet", "Two"], "There is no sheet"),
        ("subject,choice,reward\n1,1,5\n1,2,3\n", [], "`bandit-gui fit`"),
    ],
)
def test_nothing_is_guessed(command, text, options, message):
    assert message in command("run", text, *options)


def test_options_settle_what_the_preview_can(command):
    text = "Notes;x\nid;A;B\n7;1,234;5\n8;oops;6\nTotal;2;3\n"
    options = "--header-row", 2, "--machines", "a", "--decimal", "point", "--skip-text", "--keep-totals"
    result = command("run", text, *options, "--runs", 1, "--rounds", 1, "--json")
    assert result["machines"] == [{"name": "A", "mean": 618, "payouts": 2}]


def test_table_options_are_refused_elsewhere(capsys):
    assert main(["run", "--preset", "four-machines", "--header-row", "0"]) == 2
    assert "--header-row is for a table" in capsys.readouterr().err


def test_fit_prints_and_saves_everyone(command, tmp_path):
    games = {"=Al": simulated("win_stay", 1, 200)[0], "Bo": simulated("epsilon_greedy", 1, 200)[0]}
    text = "who,choice,reward\n" + "".join(
        f"{name},{choice},{paid}\n"
        for name, game in games.items()
        for choice, paid in zip(*game, strict=True)
    )
    assert "all rows are read as one person's" in command("fit", text)
    result = command("fit", text, "--person-column", "who", "--json", "--csv", tmp_path / "fits.csv")
    assert [(p["person"], p["best"]) for p in result["people"]] == [
        ("=Al", "win_stay"),
        ("Bo", "epsilon_greedy"),
    ]
    saved = list(csv.DictReader((tmp_path / "fits.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert saved[0]["person"] == "'=Al"
    assert float(saved[1]["epsilon_greedy_epsilon"]) == result["people"][1]["epsilon_greedy_epsilon"]
    assert "would overwrite" in command("fit", text, "--csv", tmp_path / "Data.CSV")


def test_fit_judges_each_person_among_their_own_machines_and_can_find_nothing(command):
    guesses = np.random.default_rng(1).integers(2, size=60)
    played = {"Al": np.array(["x", "y"])[guesses], "Bo": ["left", "mid", "right"] * 20, "Cy": ["x", "y", "x"]}
    rows = (f"{name},{c},{t % 5 // 3 * 20 - 10}\n" for name in played for t, c in enumerate(played[name]))
    result = command("fit", "subject,choice,reward\n" + "".join(rows), "--json")
    assert [(p["machines"], p["best"], p["evidence"]) for p in result["people"]] == [
        (2, "random", "weak"),
        (3, None, "none fits"),
        (2, None, "too few to tell"),
    ]
    assert "Al, Bo and Cy" in result["notes"][-1]


def test_fit_takes_the_kalman_learners_prior(command):
    ((choices, paid),) = simulated("kalman", 1, 100)
    text = "choice,reward\n" + "".join(f"{c},{p}\n" for c, p in zip(choices, paid, strict=True))
    (own,) = command("fit", text, "--json")["people"]
    prior = [own[f"kalman_prior_{name}"] for name in ("mean", "variance", "noise")]
    (same,) = command("fit", text, "--json", "--kalman-prior", *prior)["people"]
    (other,) = command("fit", text, "--json", "--kalman-prior", -3, 100, 10)["people"]
    assert same["kalman_directed"] == pytest.approx(own["kalman_directed"])
    assert other["kalman_log_likelihood"] < own["kalman_log_likelihood"] - 1
    assert "above 0" in command("fit", text, "--kalman-prior", 0, 0, 1)


def test_counts_by_their_columns(command):
    text, options = "Seite,Besuche,Käufe\nalt,8000,160\nneu,500,50\n", ("--runs", 2, "--rounds", 9, "--json")
    result = command("run", text, "--successes-column", "Käufe", "--trials-column", "Besuche", *options)
    assert [(m["name"], m["mean"], m["payouts"]) for m in result["machines"]] == [
        ("alt", pytest.approx(0.02), 8000),
        ("neu", pytest.approx(0.1), 500),
    ]
    assert "more successes" in command("run", text, "--successes-column", "B", "--trials-column", "C")


@pytest.mark.parametrize(
    ("verb", "text"),
    [
        ("run", ",Cured,Not cured\nPill,8,2\nTea,5,5\n"),
        ("run", "Mail,Read,Count\nx,Read it,8\nx,Didn't $,2\ny,Read it,5\ny,Didn't $,5\n"),
        ("run", "Jahr,Red,Red\n2020,1.5,7\n2021,3.5,2\n2022,0.5,4\n"),
        ("run", "A;B\n1,234;5\n7;1\n"),
        ("run", "arm,users,rate\na,100,2\nb,100,3\n"),
        ("run", "Red,Blue\n1,5,7\n2,3,4\n"),
        ("fit", "id,choice,gain,loss\n1,1,5,0\n1,-1,0,0\n1,2,3,-4\n1,1,2,0\n"),
        ("fit", "c,id,trial,choice,reward\nx,1,1,L,1\nx,1,2,R,0\ny,1,1,L,1\ny,1,2,L,0\n"),
    ],
)
def test_the_answers_to_a_question_work_as_they_are_printed(command, verb, text):
    def results(options, depth=0):
        said = command(verb, text, *options, "--json")
        if isinstance(said, dict):
            return [said]
        answers = [shlex.split(line.partition("  (")[0]) for line in said.splitlines()[1:]]
        assert depth < 4 and said.startswith("Cannot read"), said
        return [each for answer in answers for each in results(options + answer, depth + 1)]

    size = ["--runs", 1, "--rounds", 2] if verb == "run" else []
    assert isinstance(command(verb, text, *size, "--json"), str) and results(size)


def test_an_encoding_can_be_given(command):
    result = command("run", "Café,B\n1,2\n", "--encoding", "latin-1", "--runs", 1, "--rounds", 1, "--json")
    assert result["machines"][0]["name"] == "CafÃ©"
