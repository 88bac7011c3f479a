import runpy
import sys

import pytest
from installers.product import PACKAGING

from bandit_gui.api import progress


def test_a_long_run_works_without_a_console(tmp_path, monkeypatch):
    class SlowClock:
        monotonic = iter(range(10**6)).__next__

    results = tmp_path / "results.csv"
    arguments = ["run", "--preset", "four-machines", "--runs", "4", "--cores", "1", "--csv", str(results)]
    monkeypatch.setattr(sys, "argv", ["bandit-gui", *arguments])
    monkeypatch.setattr(progress, "time", SlowClock)
    monkeypatch.setattr(progress.Countdown, "seconds_left", lambda *_: 60)  # so that it reports progress
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(PACKAGING / "launch.py"), run_name="__main__")
    sys.stdout.close()
    sys.stderr.close()
    assert ended.value.code == 0 and "Explore(32)" in results.read_text(encoding="utf-8")
