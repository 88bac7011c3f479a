"""Strategies in Python files: what they hold, how they fail, and that only permission runs them."""

import json
import multiprocessing
import re
import sys

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import bandit_gui as bg
from bandit_gui.casino.classroom.challenge import Challenge, Result
from bandit_gui.casino.game.dealing import advisers, advising, deal_game, handing_over
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.replays import replaying
from bandit_gui.casino.simulate import result_of, simulate, simulation
from bandit_gui.casino.tracing import tracing
from bandit_gui.casino.trying import trying
from bandit_gui.cli import main
from bandit_gui.core.bundled import DOCS
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.engine import printout
from bandit_gui.engine.isolation import finding_strategies
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.games import GAME
from bandit_gui.strategies import python_file
from bandit_gui.strategies.python_file import allow, strategies_in
from tests.helpers import experiment, normals, strategy
from tests.python_files import has_run, setup_with, write

BATCHED = """from bandit_gui.strategies.base import Scoring
class Batched(Scoring):
    def score(self, state, seen, turn):
        return {score}
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield write(tmp_path / "work" / "mine.py")
    assert not multiprocessing.active_children()


def test_a_file_holds_its_own_plain_and_batched_classes_but_not_its_helpers(file):
    (file.parent / "beside.py").write_text("class Imported:\n    def choose(self): ...")
    more = """
from beside import Imported
from bandit_gui.strategies.optimism import UCB
from dataclasses import dataclass
@dataclass
class Helper:
    size: "int"
class Base:
    def choose(self): raise NotImplementedError
class Child(Mine, Base): pass
class _Hidden(Mine): pass
Alias = Mine
if __name__ == "__main__":
    raise SystemExit
"""
    allow(write(file, more=more + BATCHED.format(score="seen.q")), here=True)
    assert [each.class_name for each in strategies_in(file)] == ["Mine", "Child", "Batched"]


def test_in_a_child_it_plays_as_the_built_in_rule_does_at_the_pace_that_is_asked(file):
    allow(write(file, more=BATCHED.format(score="seen.q + 2 / seen.n")))
    setup = setup_with(file, "Batched", rounds=40)
    setup = replace(setup, strategies=(strategy("formula", expression="q + 2/n"), setup.strategies[1]))
    snapshots = list(simulate(setup, pace=lambda: 1, cores=2))
    assert [each.round for each in snapshots] == list(range(1, 41))
    theirs, ours = snapshots[-1].regrets.tolist()
    assert ours == theirs and min(ours) > 0
    assert f"<{file}>" not in sys.modules


@pytest.mark.parametrize(
    ("choice", "more", "name", "message"),
    [
        ("0 +", "", "Mine", "mine.py, line 6: SyntaxError"),
        ("0", "import no_such_module", "Mine", "mine.py, line 9: ModuleNotFoundError"),
        ("0", "import sys; sys.exit(3)", "Mine", "mine.py, line 9: .*exit"),
        ("1 // (4 - self.round) * 0", "", "Mine", "mine.py, line 6, round 4: ZeroDivisionError"),
        ("0", BATCHED.format(score="seen.q if seen.t < 7 else seen.x"), "Batched", "line 12, round 7: Attr"),
        ("0", BATCHED.format(score="seen.q.__iadd__(1)"), "Batched", "line 12, round 4: .*read-only"),
        ("0", "del Mine.update", "Mine", r"update\(self, machine, payout\)"),
        ("0", "del Mine", "Mine", "mine.py holds no strategy"),
        ("0", "", "open", "no strategy called open. It has Mine"),
    ],
)
def test_a_slip_is_named_with_its_place(file, choice, more, name, message):
    allow(write(file, choice, more), here=True)
    with pytest.raises(InputError, match=message):
        result_of(setup_with(file, name))


@pytest.mark.parametrize(
    ("more", "message"),
    [("import os; os._exit(0)", "crashed.*mine.py"), ("input()", "line 9: EOFError")],
)
def test_the_program_outlives_a_file_that_ends_python_or_waits_for_keys(file, more, message):
    allow(write(file, more=more))
    with pytest.raises(InputError, match=message):
        result_of(setup_with(file))


@pytest.mark.parametrize("loop", ["while True: print('on')", "print('on'); 9**9**9**9"])
def test_an_endless_loop_at_import_leaves_chances_to_stop_and_is_killed(file, loop):
    allow(write(file, more=loop))
    job, heard = simulation(setup_with(file)), 0
    for _ in job:
        if (heard := heard + ("mine.py, line 9: on" in printout.lines)) > printout.MOST_LINES * (
            "while" in loop
        ) + 5:
            break
    assert multiprocessing.active_children() and len(printout.lines) <= printout.MOST_LINES + 2
    job.close()


def test_only_the_first_run_prints_and_each_line_has_its_round(file):
    allow(write(file, "print('in', self.round) or 0"))
    result_of(setup_with(file, rounds=3, runs=50))
    assert printout.lines == [f"mine.py, line 6, round {t}: in {t}" for t in (1, 2, 3)]


def test_a_trace_of_edited_code_does_not_pass_for_the_result(file):
    allow(file, here=True)
    shown = result_of(setup := setup_with(file))
    assert finish(tracing(setup, rounds=2, shown=shown))[1].choices.tolist() == [0, 0]
    allow(write(file, "int(self.round == 9)"), here=True)
    with pytest.raises(InputError, match="Mine no longer plays"):
        finish(tracing(setup, rounds=2, shown=shown))


def test_a_trial_follows_a_renamed_class_and_keeps_each_files_fault_apart(file):
    other = write(file.with_name("other.py"), "7 if self.round == 5 else 0")
    for each in (file, other):
        allow(each, here=True)
    setup = setup_with(file, "OldName", rounds=10**6)
    tried = finish(trying(replace(setup, strategies=(*setup.strategies, setup_with(other).strategies[1]))))
    assert tried.followed(setup.strategies[1]).class_name == "Mine"
    assert list(tried.faults) == [other] and "round 5" in tried.faults[other]


def test_in_a_game_it_is_an_opponent_an_adviser_a_stand_in_and_is_replayed(file):
    allow(write(file, "self.round % 3"))
    game = deal_game(setup_with(file), 6, seed=1).pull(0, times=4)
    assert game.deal.opponents[1].choices == (1, 2, 0, 1, 2, 0)
    mine = advisers(game.deal)["Mine"]
    hint = finish(advising(game, mine, "ABC"))
    assert (hint.choice, hint.chances) == (2, None)
    assert finish(handing_over(game, "Mine", mine)).you.choices.tolist() == [0, 0, 0, 0, 2, 0]
    assert finish(replaying(game.deal, 5))[1].regrets.tolist() == [6] * 5


def test_a_saved_experiment_moves_with_its_file_and_does_not_run_it(file, tmp_path):
    allow(file)
    EXPERIMENT.save(file.with_name("race.bandit"), setup_with(file))
    moved = file.parent.rename(tmp_path / "elsewhere")
    assert tmp_path.name not in (moved / "race.bandit").read_text()
    setup = EXPERIMENT.load(moved / "race.bandit")
    assert setup == setup_with(moved / "mine.py")
    for run in (lambda: result_of(setup), lambda: finish(finding_strategies(moved / "mine.py"))):
        with pytest.raises(InputError, match="allowed"):
            run()
    with pytest.raises(InputError, match="allowed"):
        setup.strategies[1].start(setup.situation())
    assert len(deal_game(setup, 5, 1).deal.opponents) == 1 and not finish(trying(setup)).faults
    assert not has_run(moved / "mine.py")


@pytest.mark.parametrize("claim", [{"allowed": True}, {"source": "print(1)"}, {"file": "mine\0.py"}])
def test_nothing_in_an_experiment_grants_permission(file, claim):
    data = to_builtins(setup_with(file)) | {"version": 1}
    data["strategies"][1].update(claim)
    with pytest.raises(InputError, match=next(iter(claim))):
        EXPERIMENT.decode(json.dumps(data).encode())


@pytest.mark.parametrize("file_is_there", [True, False])
def test_a_stored_game_opens_whole_and_neither_needs_nor_runs_the_file(file, file_is_there):
    allow(file, here=True)
    played = deal_game(setup_with(file), 6, seed=1).pull(0, times=6)
    assert has_run(file)
    python_file._allowed.clear()  # as at the next launch
    if not file_is_there:
        file.unlink()
    game = GAME.decode(GAME.encode(played))
    assert game == played and "Mine" in [player.name for _, player in game.ranking()]
    assert "Mine" not in advisers(game.deal)
    assert [each.rival.name for each in finish(replaying(game.deal, 5))] == [game.deal.rivals[0].name]
    assert not has_run(file)


def test_challenges_and_results_carry_neither_code_nor_a_path(file):
    allow(file)
    challenge = Challenge.of_setup(setup_with(file), 5)
    deal = deal_game(challenge.game_setup, 5, challenge.game_setup.seed).deal
    result = Result.of(Game(deal=deal, challenge=challenge.key).pull(0, times=5), "Ann")
    assert len(deal.opponents) == 1
    assert not re.search(b"(?i)mine|python", CHALLENGE.encode(challenge) + RESULT.encode(result))
    forged = {"setup": to_builtins(setup_with(file))}
    for file_format, data in ((CHALLENGE, forged), (RESULT, to_builtins(result) | {"challenge": forged})):
        with pytest.raises(InputError, match="Python file"):
            file_format.decode(json.dumps(data | {"version": 1}).encode())
    assert not has_run(file)


def test_the_command_line_adds_a_files_strategies_and_keeps_its_prints_out_of_the_json(file, capsys):
    saved = file.with_name("race.bandit")
    EXPERIMENT.save(saved, experiment(normals(1, 2, 3), "oracle", rounds=10, runs=2))
    write(file, more="print('hello', end='')\nclass Second(Mine):\n    def choose(self): return 1")
    assert main(["run", str(saved), "--strategy", str(file), "--json"]) == 0
    out, err = capsys.readouterr()
    rows = [(row["name"], row["regret"]) for row in json.loads(out)["strategies"]]
    assert rows == [("Oracle", 0), ("Mine", 20), ("Second", 10)] and "mine.py, line 9: hello" in err


def test_the_command_line_runs_a_remembered_file_only_if_it_is_named(file, capsys, monkeypatch):
    monkeypatch.chdir(file.parent)
    EXPERIMENT.save(file.with_name("race.bandit"), setup_with(file))
    other = write(file.with_name("other.py"))
    for options in ([], ["--sweep", "rounds=5:10:2"], ["--strategy", "other.py"]):
        assert main(["run", "race.bandit", *options]) == 2
        assert "--allow" in capsys.readouterr().err and not has_run(file) and not has_run(other)
    assert main(["run", "race.bandit", "--allow", "mine.py", "--sweep", "rounds=5:10:2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["strategies"][1]["means"] == [10, 20]


def test_from_python_a_loaded_experiment_runs_its_file_only_once_that_is_named(file):
    bg.save(setup_with(file), saved := file.with_name("race.bandit"))
    setup = bg.load(saved)
    for attempt in (bg.run, lambda setup: bg.sweep(setup, "rounds", 5, 10)):
        with pytest.raises(InputError, match=r"mine\.py"):
            attempt(setup)
    assert "mine.py" in repr(setup) and not has_run(file)
    bg.load_strategies(file)
    assert has_run(file) and bg.run(setup).table[1]["regret"] == 20


def test_the_manuals_strategies_learn(file):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "own-strategy.md").read_text("utf-8"), re.DOTALL)
    file.write_text("\n".join(blocks), "utf-8")
    allow(file, here=True)
    setup = replace(setup_with(file, rounds=300, runs=10), strategies=tuple(strategies_in(file)))
    plain, batched = result_of(setup).regrets.mean(axis=1)
    assert max(plain, batched) < 300 / 5  # pulling by lot would cost 300
