"""What only shows in a process of its own, or while work goes on."""

import multiprocessing
import subprocess
import sys
from types import SimpleNamespace

import pytest

import bandit_gui as bg
from bandit_gui.api import progress
from bandit_gui.core import striding
from bandit_gui.core.progress import Progress


def output_of(script, tmp_path):
    (path := tmp_path / "script.py").write_text(script)
    ended = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=100)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.split()


def test_importing_loads_nothing_and_using_it_loads_no_qt(tmp_path):
    script = """
import sys
import bandit_gui as bg
print("numpy" in sys.modules)
from bandit_gui import *
repr(compare([Bernoulli(), Normal()], [UCB()], rounds=5, runs=2).trace(0))
print(any(name.startswith(("PySide", "pyqtgraph", "matplotlib", "pandas")) for name in sys.modules))
"""
    assert output_of(script, tmp_path) == ["False", "False"]


def test_a_script_without_a_guard_runs_once_and_may_define_strategies(tmp_path):
    script = """
import multiprocessing
import bandit_gui as bg
from bandit_gui.api import running
from bandit_gui.sweeping import run
from bandit_gui.core import pool, striding

striding._WARM_UP_SECONDS = striding._WORTH_A_POOL_SECONDS = 0
run._WORTH_A_POOL_SECONDS = run._JUDGING_SECONDS = 0
running.core_count, pools, start = lambda: 2, [], pool.Pool.__enter__
pool.Pool.__enter__ = lambda self: pools.append(self) or start(self)
print("top")

class Plain:
    def __init__(self, machines, rounds, rng): self.rng = rng
    def choose(self): return self.rng.integers(2)
    def update(self, machine, payout): pass

class Batched(bg.Scoring):
    def score(self, state, seen, turn): return seen.q

for players in ([bg.UCB(), bg.Thompson()], [bg.UCB(), Plain, Batched]):
    setup = bg.Experiment(machines=[bg.Normal(), bg.Normal(mean=2)], strategies=players, rounds=50, runs=5)
    print(bg.run(setup).table == bg.run(setup, cores=1).table, bool(pools))
print(len(bg.sweep(setup, "stake", 0, 1, 3).table), multiprocessing.active_children())
"""
    assert output_of(script, tmp_path) == ["top", *["True"] * 4, "3", "[]"]


def test_ctrl_c_ends_the_workers_and_shows_no_frame_of_the_simulator(monkeypatch):
    def interrupt_once_pooled(self, report):
        if multiprocessing.active_children():
            raise KeyboardInterrupt

    monkeypatch.setattr(striding, "_WARM_UP_SECONDS", 0)
    monkeypatch.setattr("bandit_gui.api.running.core_count", lambda: 2)
    monkeypatch.setattr(progress._Display, "follow", interrupt_once_pooled)
    with pytest.raises(KeyboardInterrupt) as stopped:
        bg.run(bg.preset("four-machines"), rounds=1_000_000)
    assert not multiprocessing.active_children()
    assert stopped.traceback[-1].name == "with_progress" and stopped.value.__context__ is None


@pytest.fixture
def job(monkeypatch):
    """One that takes so many seconds, on a clock of its own."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)

    def reports(seconds):
        for step in range(1, 5):
            clock.now += seconds / 4
            yield Progress(step / 4, "done" if step == 4 else None)

    return reports


def test_a_terminal_gets_a_bar_for_long_work_only_and_is_left_clean(job, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert progress.with_progress(job(0.5)) == progress.with_progress(job(8), shown=False) == "done"
    assert not capsys.readouterr().err
    progress.with_progress(job(8))
    *bars, end = filter(None, capsys.readouterr().err.split("\r"))
    assert [bar.count("#") for bar in bars] == [6, 12, 18, 24] and end == " " * len(bars[0])


def test_a_notebook_gets_one_bar_that_is_taken_away(job, monkeypatch):
    shown = []

    def display(content, raw, display_id):
        shown.append(content)
        return SimpleNamespace(update=lambda content, raw: shown.append(content))

    monkeypatch.setitem(
        sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1))
    )
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    progress.with_progress(job(8))
    assert 'value="0.500"' in shown[1]["text/html"] and shown[4:] == [{"text/plain": ""}]


@pytest.fixture
def windows(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *given, **more: started.append(start(*given, **more)) or started[-1]
    )
    yield started
    for window in started:
        window.kill()
        window.wait()


def test_a_window_opens_beside_python_or_says_why_not(windows, monkeypatch):
    results = bg.run(bg.preset("four-machines"), runs=2, rounds=10)
    results.open_in_window()
    with pytest.raises(subprocess.TimeoutExpired):
        windows[0].wait(0.3)
    monkeypatch.setenv("QT_QPA_PLATFORM", "nonsense")
    with pytest.raises(bg.InputError, match="bandit-gui run"):
        results.open_in_window()
