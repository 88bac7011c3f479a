import sys

import pytest
from installers.screen import wait_for
from installers.tools import Failure, Process, cached, draft_of, require, run


def test_a_missing_tool_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Failure, match=r"(?s)makensis is missing.*install (nsis|NSIS).*micromamba is missing"):
        require("makensis", "micromamba")


def test_a_failing_program_is_quoted():
    with pytest.raises(Failure, match=r"(?s)status 1.*\nno room"):
        run(sys.executable, "-c", "raise SystemExit('no room')")


def test_a_stuck_program_is_ended():
    stuck = Process(sys.executable, "-c", "import time; time.sleep(60)")
    with pytest.raises(Failure, match="did not end"), stuck:
        stuck.finish(seconds=0.05)
    assert not stuck.running


def test_nobody_waits_for_a_program_that_has_ended():
    with Process(sys.executable, "-c", "pass") as gone, pytest.raises(Failure, match="ended, with no sign"):
        wait_for(lambda: None, "a window", gone)


def test_a_half_made_cache_is_made_again_and_a_whole_one_is_not(tmp_path):
    def interrupted(folder):
        (folder / "half").mkdir(parents=True)
        raise Failure

    with pytest.raises(Failure):
        cached(tmp_path / "tools", interrupted)
    cached(tmp_path / "tools", lambda folder: folder.mkdir())
    assert not [*cached(tmp_path / "tools", interrupted).iterdir()]


def test_a_failed_build_leaves_the_last_installer_whole(tmp_path):
    installer = tmp_path / "Setup.exe"
    installer.write_text("whole")
    with pytest.raises(Failure), draft_of(installer) as draft:
        draft.write_text("half")
        raise Failure
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]
