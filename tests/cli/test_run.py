import csv
import json
import os
import subprocess
import sys

import pytest
from python_calamine import CalamineWorkbook

from bandit_gui.cli import main
from tests.helpers import matches, normals, spec


@pytest.fixture
def sure_things(tmp_path):
    path = tmp_path / "sure.bandit"
    strategies = [spec("explore_then_commit", pulls_per_machine=2, name="=1+1\x1b[2J"), spec("oracle")]
    path.write_text(
        json.dumps({"version": 1, "rounds": 10, "machines": normals(1, 4, sd=0), "strategies": strategies})
    )
    return str(path)


def printed_json(capsys, *arguments):
    assert main(["run", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_documented_fields_in_file_order(capsys, sure_things):
    result = printed_json(capsys, sure_things, "--rounds", "20", "--runs", "3")
    assert result["machines"] == [{"name": "A", "mean": 1}, {"name": "B", "mean": 4}]
    figures = [(row["payoff_per_round"], row["regret"], row["regret_se"]) for row in result["strategies"]]
    assert figures == [(3.7, 6, 0), (4, 0, 0)]


def test_a_seed_reproduces_a_preset(capsys):
    first, again, other = (
        printed_json(capsys, "--preset", "four-machines", "--runs", "300", "--seed", seed) for seed in "556"
    )
    assert first == again and first["strategies"] != other["strategies"]
    assert matches(first["strategies"][3]["regret"], first["strategies"][3]["regret_se"], 102.0, 0.3)


def test_the_table_and_csv_files(capsys, sure_things, tmp_path):
    table, curves = tmp_path / "table.csv", tmp_path / "curves.csv"
    assert main(["run", sure_things, "--csv", str(table), "--curves", str(curves), "--plot", "regret"]) == 0
    assert "\x1b" not in (out := capsys.readouterr().out) and "Oracle" in out
    row = next(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert row["name"].startswith("'=1+1") and float(row["regret"]) == 6
    assert curves.read_text("utf-8-sig").splitlines()[-1].startswith("10,6.0,6.0,6.0,0.0")


def test_a_file_named_xlsx_is_a_workbook(sure_things, tmp_path):
    table = tmp_path / "table.xlsx"
    assert main(["run", sure_things, "--out", str(table)]) == 0
    with CalamineWorkbook.from_path(table) as book:
        header, first, *_ = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert first[header.index("name")].startswith("=1+1") and first[header.index("regret")] == 6


def test_a_sweep(capsys, sure_things):
    (swept,) = printed_json(capsys, sure_things, "--sweep", "pulls_per_machine=1:3:3")["strategies"]
    assert (swept["values"], swept["means"], swept["best_value"]) == ([1, 2, 3], [3, 6, 9], 1)


def test_a_gridworld_preset(capsys):
    result = printed_json(capsys, "--preset", "two-treasures", "--runs", "4", "--rounds", "300")
    assert result["optimal_value"] == pytest.approx(10 * 0.95**11)
    assert all(
        row["name"] and row["policy_value"] <= result["optimal_value"] + 1e-9 for row in result["strategies"]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "required"),
        (["run", "--preset", "nope"], "four-machines"),
        (["run", "missing.bandit"], "missing.bandit"),
        (["missing.bandit"], "missing.bandit"),
        (["run", "FILE", "--runs", "0"], "--runs: must be at least 1"),
        (["run", "FILE", "--rounds", "many"], "--rounds"),
        (["run", "FILE", "--seed", "-1"], "--seed"),
        (["run", "FILE", "--csv", "FILE"], "overwrite"),
        (["run", "--preset", "cliff", "--csv", "FILE", "--curves", "FILE"], "a file each"),
        (["run", "FILE", "--sweep", "luck"], "pulls_per_machine"),
        (["run", "FILE", "--sweep", "rounds=9:2"], "end above its start"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, sure_things, arguments, cause):
    assert main([sure_things if word == "FILE" else word for word in arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_run_needs_no_qt(sure_things):
    program = "import sys; sys.modules['PySide6'] = None; from bandit_gui.cli import main; sys.exit(main())"
    ended = subprocess.run([sys.executable, "-c", program, "run", sure_things], capture_output=True)
    assert ended.returncode == 0 and b"Oracle" in ended.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_user_is_told_what_to_do():
    unset = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"}
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    ended = subprocess.run(
        [sys.executable, "-m", "bandit_gui"], env=environment, capture_output=True, timeout=60
    )
    assert ended.returncode == 2 and ended.stderr.startswith(b"There is no display")


def test_the_self_test_passes_and_saves_each_tab(tmp_path):
    command = [sys.executable, "-m", "bandit_gui", "self-test", tmp_path / "shots"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=150)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    saved = {path.stem for path in (tmp_path / "shots").glob("*.png")}
    assert saved >= {
        "play",
        "ladder",
        "debrief",
        "compare",
        "sweep",
        "gridworld",
        "model",
        "class",
        "lessons",
        "task",
    }
    assert not (tmp_path / "home").exists()  # the user's own folder is left alone
