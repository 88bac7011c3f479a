import errno
import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.standings import standings, verdict, written
from bandit_gui.core.errors import InputError
from bandit_gui.files.experiments import EXPERIMENT, presets
from bandit_gui.files.storage import write_bytes

VERSION_1 = """{"version": 1, "rounds": 1000, "runs": 2000, "seed": 1, "stake": 0.25,
 "change": {"type": "switch", "every": 3},
 "machines": [{"type": "exponential", "mean": 0.4, "name": "Café"}, {"type": "bernoulli", "p": 0.3},
              {"type": "normal", "mean": 1.0, "sd": 1.0}, {"type": "uniform", "low": 1, "high": 2},
              {"type": "lognormal", "mean": 2, "sigma": 1}, {"type": "poisson", "mean": 3},
              {"type": "pay_table", "prizes": [{"amount": 8, "chance": 0.5}]},
              {"type": "recorded", "values": [4, 6], "order": "replay"},
              {"type": "drawn", "count": 1, "kind": "normal", "centre": 6, "variety": 0, "sd": 1}],
 "strategies": [{"type": "oracle"}, {"type": "explore_then_commit", "pulls_per_machine": 8},
                {"type": "epsilon_greedy", "epsilon": 0.1}, {"type": "ucb", "c": 1.4142}, {"type": "ucb"},
                {"type": "boltzmann", "temperature": 2, "schedule": "linear", "decay_rounds": 50, "style": 9},
                {"type": "thompson"}, {"type": "gittins"}]}"""


def test_a_version_written_with_a_decimal_point_is_the_same_version():
    as_float = VERSION_1.replace('"version": 1', '"version": 1.0')
    assert EXPERIMENT.decode(as_float.encode()) == EXPERIMENT.decode(VERSION_1.encode())


def test_a_version_1_file_opens_whole():
    setup = EXPERIMENT.decode(VERSION_1.encode())
    assert [machine.expected() for machine in setup.each_machine()] == [0.4, 0.3, 1, 1.5, 2, 3, 4, 5, 6]
    assert (setup.stake, setup.change.every, setup.strategies[3].c, setup.strategies[4].c) == (
        0.25,
        3,
        1.4142,
        None,
    )
    assert EXPERIMENT.decode(EXPERIMENT.encode(setup)) == setup


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(encoding):
    assert EXPERIMENT.decode(VERSION_1.replace("\n", "\r\n").encode(encoding)) == EXPERIMENT.decode(
        VERSION_1.encode()
    )


@pytest.mark.parametrize("name", presets())
def test_presets_survive_saving(name, tmp_path):
    EXPERIMENT.save(tmp_path / "a.bandit", presets()[name])
    assert EXPERIMENT.load(tmp_path / "a.bandit") == presets()[name]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"p": 0.3', '"p": 1.3', "machines, entry 2, p: must be at most 1"),
        ('"p": 0.3', '"p": NaN', "line 3"),
        ('"p": 0.3', '"p": "nan"', "machines, entry 2, p"),
        ('"mean": 0.4', '"mean": 1e99', "at most 1e15"),
        ('"mean": 0.4', '"mean": 1e999', "out of range"),
        ('"epsilon": 0.1', '"epsilom": 0.1', 'no setting called "epsilom"'),
        ('"oracle"', '"psychic"', "'psychic' is not one of the known choices"),
        ('"runs": 2000', '"runs": 2.5', "runs: must be a whole number"),
        ('"runs": 2000', '"runs": true', "runs: must be a whole number, not true or false"),
        ('"runs": 2000', '"runs": ' + "9" * 5000, "out of range"),
        ('"version": 1', '"version": 2', "newer"),
        ('"version": 1,', "", 'no "version"'),
        *(
            ('"version": 1', f'"version": {odd}', "must be a whole number")
            for odd in ("1.5", '"1"', "true", "0")
        ),
        ("Café", r"\ud800", "damaged"),
        ('"count": 1', '"count": 1999', "limit is 2,000"),
        ("[4, 6]", "[" * 100_000, "nested too deeply"),
        ('"sd": 1.0}', '"sd": 1.0', "line 4"),
    ],
    ids=lambda text: text[:20],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(InputError) as refusal:
        EXPERIMENT.decode(VERSION_1.replace(old, new).encode())
    assert cause in str(refusal.value)


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.bandit").open("wb") as file:
        file.truncate(129_000_000)
    for path, cause in (
        (tmp_path / "huge.bandit", "128 MB"),
        (tmp_path, "not a file"),
        (tmp_path / "x", "Cannot open"),
    ):
        with pytest.raises(InputError, match=cause):
            EXPERIMENT.load(path)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


ODD = (
    st.sampled_from([None, True, -1, 0, 1, 1e-320, 1e15, -1e15, 2**80, "", "nan", "ucb", [], {}])
    | st.floats()
)


@settings(max_examples=400)
@given(st.data())
def test_a_mangled_file_is_refused_or_runs_to_finite_figures(data):
    fields = json.loads(EXPERIMENT.encode(EXPERIMENT.decode(VERSION_1.encode())))
    for _ in range(data.draw(st.integers(1, 2))):
        spots = list(places(fields))
        node, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        node[key] = data.draw(ODD)
    with suppress(InputError):
        result = result_of(replace(EXPERIMENT.decode(json.dumps(fields).encode()), rounds=14, runs=2))
        assert all(row.regret >= 0 for row in standings(result))
        assert "nan" not in str(written(standings(result))).replace("'nan", "") and verdict(result)


@given(st.binary(max_size=60) | st.integers(0, len(VERSION_1) - 1).map(lambda end: VERSION_1.encode()[:end]))
def test_junk_and_cut_off_files_are_refused(data):
    with pytest.raises(InputError):
        EXPERIMENT.decode(data)


@pytest.mark.parametrize(
    ("call", "code", "cause"),
    [("fsync", errno.ENOSPC, "disk is full"), ("replace", errno.EROFS, "read-only")],
)
def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, call, code, cause):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    (tmp_path / "work").write_bytes(b"old")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(InputError, match=cause):
        write_bytes(tmp_path / "work", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_kill_during_a_save_leaves_the_old_file(tmp_path):
    (tmp_path / "work").write_bytes(b"old")
    program = (
        "import os, sys, pathlib; from bandit_gui.files.storage import write_bytes;"
        "os.fsync = lambda _: os._exit(9); write_bytes(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "work"]).returncode == 9
    assert (tmp_path / "work").read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes")
def test_saving_keeps_links_and_privacy(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_bytes(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new" and (tmp_path / "real").stat().st_mode & 0o777 == 0o600
