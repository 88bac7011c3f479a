import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bandit_gui.cli import main
from bandit_gui.core.errors import InputError
from bandit_gui.files.worlds import WORLD, world_presets
from tests.gridworld.worlds import result_of

VERSION_1 = """{"version": 1, "title": "Old", "description": "", "rounds": 4, "runs": 2, "seed": 7,
 "world": {"layout": {"rows": ["S.E", "#C."], "rewards": [{"cell": "C1", "amount": 2}]},
  "slip": 0.1, "step_cost": 0.5, "cliff_cost": 9, "discount": 0.9, "change_after": 2,
  "later": {"rows": ["S.E", "..."], "rewards": []}},
 "learners": [
  {"type": "q_learning", "name": "A", "style": 3, "start_value": 1, "alpha": 0.2, "alpha_falls_after": 5,
   "bonus_in_backup": true, "strategy": {"type": "bonus", "name": "", "style": null, "k": 2}},
  {"type": "sarsa", "strategy": {"type": "epsilon_greedy", "start_value": null, "step_size": null,
   "schedule": "linear", "decay_rounds": 9, "epsilon": 0.3}},
  {"type": "model_based", "sweeps": 2, "memory": 4, "told_rewards": "C1", "told_moves": "all",
   "strategy": {"type": "formula", "expression": "q + 1/n", "try_each_first": false}},
  {"type": "uct", "simulations": 4, "depth": 2, "c": 3}]}"""


def test_a_version_1_file_opens():
    setup = WORLD.decode(VERSION_1.encode())
    assert setup.world.layout.tiles()[0, 2] == ("E", 2) and setup.world.later.rows == ("S.E", "...")
    first, sarsa, model, uct = setup.learners
    assert (first.strategy.k, sarsa.strategy.epsilon, model.told_rewards, uct.depth) == (2, 0.3, "C1", 2)
    assert WORLD.decode(WORLD.encode(setup)) == setup


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"#C."', '"#C"', "equally long"),
        ('"#C."', '"#S."', "exactly one start"),
        ('"#C."', '"#x."', "not 'x'"),
        ('"#C."', f'"{"." * 31}"', "at most 30"),
        ('"cell": "C1"', '"cell": "A2"', "neither a floor nor an exit"),
        ('"S.E", "..."', '"S.E"', "same size"),
        ('"discount": 0.9', '"discount": 1.1', "discount: must be at most 1"),
    ],
)
def test_faults_are_named(old, new, words):
    with pytest.raises(InputError, match=words):
        WORLD.decode(VERSION_1.replace(old, new).encode())


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


ODD = [None, True, 0, 1, -1, 1e-320, 1e9, 1e300, float("nan"), "", "S", "SE.", "ß1", "A1:AD30", [], {}, ["S"]]


@settings(max_examples=200)
@given(st.data())
def test_a_damaged_file_runs_or_is_refused_clearly(data):
    fields = json.loads(VERSION_1)
    node, key = data.draw(st.sampled_from(list(slots(fields))))
    node[key] = data.draw(st.sampled_from(ODD))
    with suppress(InputError):
        assert result_of(WORLD.decode(json.dumps(fields).encode())).finished


@pytest.mark.parametrize("name", world_presets())
def test_presets_can_run(name):
    setup = world_presets()[name]
    assert setup.title and setup.description and not setup.problem()
    assert result_of(replace(setup, rounds=2, runs=2)).finished


def test_the_command_prints_json_or_a_table_and_saves_csv(tmp_path, capsys):
    setup = replace(world_presets()["two-treasures"], rounds=1500, runs=4)
    files = {"out": tmp_path / "table.csv", "curves": tmp_path / "curves.csv"}
    WORLD.save(file := tmp_path / "a.bandit-world", setup)
    assert main(["run", str(file), "--json", *(f"--{name}={path}" for name, path in files.items())]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["optimal_value"] == pytest.approx(5.688, abs=1e-3)
    assert [row["name"] for row in printed["strategies"]] == setup.learner_names()
    assert printed["strategies"][0]["policy_value"] == pytest.approx(0.95)
    table, curves = (
        list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in files.values()
    )
    assert float(table[0]["policy_value"]) == float(curves[-1]["ε-greedy 0.1"]) == pytest.approx(0.95)
    assert main(["run", str(file), "--rounds", "5", "--runs", "1"]) == 0
    assert "Policy value" in capsys.readouterr().out
