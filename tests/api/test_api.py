"""`import bandit_gui as bg`, as its users write it."""

import ast
import inspect
import json
import shutil
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import bandit_gui as bg
from bandit_gui.api import names
from bandit_gui.casino.charts import CHARTS
from bandit_gui.cli import main
from tests.api import homework

STORED = Path(__file__).parents[1] / "stored" / "0d40b87"
SURE = [bg.Normal(mean=1, sd=0), bg.Normal(mean=3, sd=0)]
NASTY = "<img src=x> $\\frac$ \x1b[2J"


def printed_json(capsys, *arguments):
    assert main(["run", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_type_checkers_are_told_of_every_name():
    """Each addition to a catalogue needs `from … import X as X` in api/names.py."""
    tree = list(ast.walk(ast.parse(inspect.getsource(names))))
    told = {node.asname for node in tree if isinstance(node, ast.alias)}
    told |= {node.targets[0].id for node in tree if isinstance(node, ast.Assign)}
    assert set(bg.__all__) - told == set() and {"UCB", "Bernoulli", "QLearning", "Seen"} <= set(dir(bg))
    assert not hasattr(bg, "Nonsense")


def test_a_result_has_the_numbers_that_follow_from_the_rules():
    results = bg.compare(SURE, [bg.Greedy, bg.Oracle(), homework.CommitInTurns], rounds=20, runs=3, stake=0.5)
    assert results.regrets.tolist() == [[2] * 3, [0] * 3, [10] * 3]
    assert results.pulls.tolist() == [[1, 19], [0, 20], [5, 15]]
    frame = pd.DataFrame(results.table).set_index("name")
    assert frame["payoff_per_round"].to_dict() == pytest.approx(
        {"Greedy": 2.4, "Oracle": 2.5, "CommitInTurns": 2}
    )
    curve = results.curves("regret")["CommitInTurns"]
    assert curve.x.tolist() == list(range(1, 21)) and curve.y[:5].tolist() == [2, 2, 4, 4, 6]


def test_it_gives_what_the_command_line_gives(capsys, tmp_path):
    small = ["--runs", 5, "--rounds", 40]
    for name in ("four-machines", "cliff"):
        results = bg.run(bg.preset(name), runs=5, rounds=40)
        assert results.as_json() == printed_json(capsys, "--preset", name, *small)
    swept = bg.sweep(bg.preset("testbed"), "epsilon", 0.1, 0.3, 3, runs=5, rounds=40)
    assert (
        swept.table
        == printed_json(capsys, "--preset", "testbed", "--sweep", "epsilon=0.1:0.3:3", *small)["strategies"]
    )
    assert swept.table[0]["values"] == [0.1, 0.2, 0.3]
    (table := tmp_path / "t.csv").write_text("Old,New\n1,2\n3,6\n2,4.5\n")
    assert bg.run(table, runs=5, rounds=40).as_json() == printed_json(capsys, table, *small)


def test_a_python_file_runs_only_once_it_is_named_and_then_like_any_strategy(tmp_path):
    (code := tmp_path / "mine.py").write_text(
        "import math\n" + "".join(map(inspect.getsource, [homework.Averages, homework.UCB1]))
    )
    stored = {"version": 1, "machines": [{"type": "normal"}] * 2, "rounds": 9, "runs": 2}
    stored["strategies"] = [{"type": "python", "file": "mine.py", "class_name": "UCB1"}]
    (file := tmp_path / "a.bandit").write_text(json.dumps(stored))
    with pytest.raises(bg.InputError, match="load_strategies"):
        bg.run(file)
    _, mine = bg.load_strategies(code)
    results = bg.run(file)
    assert results.trace(0).table == bg.run(file, strategies=[homework.UCB1]).trace(0).table
    assert bg.check_strategy(mine, like=bg.UCB(), rounds=5).passed
    bg.save(results.experiment, file)
    assert bg.load(file).strategies == (mine,)


def test_a_sweep_finds_the_best_value_of_a_range_of_its_own():
    setup = bg.Experiment(machines=SURE, strategies=[bg.EpsilonGreedy(), homework.UCB1], rounds=50, runs=30)
    swept = bg.sweep(setup, "epsilon", points=4)
    curve, level = swept.curves().values()
    assert len(set(level.y)) == 1  # a user's own is there to be compared with
    assert len(curve.x) == 4 and list(swept.best.values()) == [curve.x[0]]
    assert not bg.sweep(setup, "rounds", 10, 20, 2).best


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [
        (".bandit", bg.Experiment),
        (".bandit-world", bg.WorldSetup),
        (".bandit-game", bg.Game),
        (".bandit-challenge", bg.Challenge),
        (".bandit-result", bg.ChallengeResult),
    ],
)
def test_all_five_formats_load_and_save(suffix, kind, tmp_path):
    content = bg.load(str(shutil.copy(min(STORED.rglob(f"*{suffix}")), tmp_path / f"A{suffix.upper()}")))
    assert type(content) is kind
    bg.save(content, tmp_path / f"b{suffix}")
    assert bg.load(tmp_path / f"b{suffix}") == content


def test_a_doubt_about_a_table_is_settled_by_the_keyword_that_it_offers(tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "offer,visits,takings\n" + "x,3,1.5\ny,4,7.5\nx,5,2.5\ny,9,8.5\n" * 5
    )
    with pytest.raises(bg.InputError, match="payout='takings'"):
        bg.load(path, machine="offer")
    with pytest.raises(bg.InputError, match="trials=-1"):  # the takings could be a total over the visits
        bg.load(path, machine="offer", payout="takings")
    loaded = bg.load(path, machine="offer", payout="takings", trials=-1)
    assert [machine.expected() for machine in loaded.machines] == [2, 8]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("bg.compare(SURE, [bg.UCB()], round=5)", '"round"'),
        ("bg.compare(SURE, [])", "no strategies"),
        ("bg.compare(SURE, bg.UCB())", "list"),
        ("bg.compare(SURE, ['ucb'])", "'ucb'"),
        ("bg.compare(SURE, [bg.UCB()] * 65)", "64"),
        ("bg.compare([0.3, 0.5], [bg.UCB()])", "Bernoulli"),
        ("bg.compare(SURE, [bg.UCB()], cores=0)", "cores"),
        ("bg.compare(SURE, [bg.UCB()], runs=2, rounds=2).curves('regrets')", "each-best"),
        ("bg.run(bg.UCB())", "UCB"),
        ("bg.run('nowhere.bandit')", "nowhere"),
        ("bg.load('a.bandit', payout='x')", "table"),
        ("bg.load('a.csv', payout_column='x')", "payout_column"),
        ("bg.load(5)", "int"),
        ("bg.preset('x')", "cliff"),
        ("bg.save(bg.preset('cliff'), 'a.bandit')", ".bandit-world"),
        ("bg.save(bg.Experiment(machines=SURE, strategies=[homework.UCB1]), 'a.bandit')", "UCB1"),
        ("bg.save(bg.Experiment(machines=SURE, strategies=[homework.BatchedUCB]), 'a.bandit')", "BatchedUCB"),
        ("bg.sweep(bg.preset('cliff'), 'kappa')", "epsilon"),
        ("bg.sweep(bg.preset('testbed'), 'eps')", "epsilon"),
        ("bg.replace(bg.UCB(), c=-1)", "c must be at least 0"),
    ],
)
def test_bad_input_is_refused_with_its_cause(code, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(bg.InputError, match=cause):
        eval(code)
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def nasty():
    return bg.compare(
        [bg.Normal(name=NASTY), bg.Normal()], [bg.UCB(name=NASTY), bg.Oracle()], rounds=30, runs=5
    )


def test_users_text_stays_text_in_a_notebook_and_a_terminal(nasty):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag != "img"

        def handle_data(self, data):
            texts.append(data)

    for shown in (nasty, nasty.trace(0), bg.sweep(nasty.experiment, "c", 1, 2, 2)):
        texts = []
        Page().feed(shown._repr_html_())
        assert any(NASTY in text for text in texts) and "\x1b" not in repr(shown) and "<img" in repr(shown)


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("plot", CHARTS)
def test_each_plot_draws_the_charts_numbers(plot, nasty):
    ax, curves = nasty.plot(plot), nasty.curves(plot)
    ax.figure.draw_without_rendering()  # a name that was taken for a formula would fail here
    assert len(ax.get_legend().get_texts()) == 2
    drawn = [bar.get_height() for bar in ax.patches[:2]] if plot == "pulls" else ax.lines[0].get_ydata()
    assert np.array_equal(drawn, curves[NASTY].y)


def test_plots_of_worlds_and_sweeps_and_on_given_axes(nasty):
    ax = bg.sweep(nasty.experiment, "c", 0.1, 10, 3, "log").plot("payoff")
    assert ax.get_xscale() == "log" and ax.lines[0].get_xdata().tolist() == [0.1, 1, 10]
    assert bg.run(bg.preset("cliff"), runs=1, rounds=30).plot(ax=ax) is ax


def test_without_matplotlib_a_plot_says_what_to_install(nasty, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(bg.InputError, match="pip install matplotlib"):
        nasty.plot()


class Hopeful(bg.Scoring):
    c: float = 2.0

    def score(self, state, seen, turn):
        return seen.q + self.c * np.sqrt(np.log(seen.t) / seen.n)


def test_a_plain_field_of_ones_own_class_is_swept_beside_the_built_in_one():
    machines = [bg.Normal(mean=0), bg.Normal(mean=1)]
    setup = bg.Experiment(machines=machines, strategies=[Hopeful(), bg.UCB(c=1)], rounds=30, runs=1)
    curves = bg.sweep(setup, "c", 0.1, 9, points=3).curves()
    assert curves["Hopeful"].y == pytest.approx(curves["UCB"].y) and np.ptp(curves["Hopeful"].y) > 0
    assert len(bg.sweep(bg.replace(setup, strategies=[Hopeful()], rounds=3), "c").curves()["Hopeful"].x) > 2


def test_a_json_name_gets_json_and_a_python_file_is_sent_to_load_strategies(tmp_path):
    results = bg.compare([bg.Bernoulli()] * 2, [bg.UCB()], rounds=5, runs=3)
    results.save(path := tmp_path / "out.json")
    assert json.loads(path.read_bytes()) == results.as_json()
    results.trace(0).save(path)
    assert json.loads(path.read_bytes()) == results.trace(0).table
    with pytest.raises(bg.InputError, match="load_strategies"):
        bg.load(tmp_path / "mine.py")
