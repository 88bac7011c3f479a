"""Recovery copies, the hand-over between launches, and what a kill leaves behind."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from msgspec.structs import replace

from bandit_gui.files.experiments import EXPERIMENT, preset
from bandit_gui.files.home.inbox import Inbox
from bandit_gui.files.home.locks import Lock, remove_leftovers
from bandit_gui.files.home.recovery import RecoveryCopy
from bandit_gui.files.storage import NotWritten, write_bytes
from tests.files.disk import FULL, failing

WORK = replace(preset("three-coins"), rounds=77)
FILE = Path("week 3 ε.bandit-challenge")


@pytest.fixture
def opened(tmp_path):
    """Makes an Inbox or a RecoveryCopy in one data folder, and closes it after the test."""
    made = []
    yield lambda kind, *more: made.append(kind(tmp_path, *more)) or made[-1]
    for each in made:
        each.close()


def test_a_copy_is_adopted_once_its_window_is_gone_and_goes_once_its_successor_is_safe(opened):
    first, second, third = (opened(RecoveryCopy, EXPERIMENT) for _ in range(3))
    first.write(WORK)
    assert not second.left_behind()
    first.close()
    (left,) = second.left_behind()
    assert second.adopt(left) == WORK and third.adopt(left) is None
    with failing(FULL), pytest.raises(NotWritten):
        second.write(WORK)
    assert left.exists()
    second.write(WORK)
    second.close()
    assert not left.exists() and [third.adopt(path) for path in third.left_behind()] == [WORK]


def test_a_lock_ends_with_its_process(tmp_path):
    program = (
        "import sys, pathlib; from bandit_gui.files.home.locks import Lock;"
        "print(Lock(pathlib.Path(sys.argv[1])).take(), flush=True); input()"
    )
    lock, pipes = Lock(tmp_path / "lock"), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, lock.path], **pipes) as holder:
        assert holder.stdout.readline().strip() == b"True" and not lock.take()
        holder.kill()
    assert lock.take()
    lock.release()


def test_only_the_apps_own_dead_leftovers_are_removed(tmp_path, opened):
    opened(RecoveryCopy, EXPERIMENT).write(WORK)
    (tmp_path / "games").mkdir()
    for name in ("poetry.lock", ".saving-for-a-bicycle", "games/uv.lock"):
        (tmp_path / name).touch()
    kept = set(tmp_path.rglob("*"))
    for name in ("games/.saving-0123456789ab", "recovery/1.bandit-game.lock", "preferences.ini.lock"):
        (tmp_path / name).touch()
    remove_leftovers(tmp_path)
    assert set(tmp_path.rglob("*")) == kept


def test_a_save_clears_its_folder_of_old_drafts_but_not_of_another_save_under_way(tmp_path):
    old, fresh = tmp_path / ".saving-0123456789ab", tmp_path / ".saving-ba9876543210"
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    write_bytes(tmp_path / "work", b"new")
    assert fresh.exists() and not old.exists()


def test_a_running_window_takes_the_file(opened):
    window, launch, outcome = opened(Inbox), opened(Inbox), []
    assert not window.hand_over(FILE)  # the first launch has nobody to give it to
    thread = threading.Thread(target=lambda: outcome.append(launch.hand_over(FILE, patience=30)))
    thread.start()
    files = []
    while thread.is_alive():
        files += window.collect()
    assert outcome == [True] and files == [FILE.absolute()]


def test_a_frozen_window_does_not_open_the_file_when_it_wakes(opened):
    window = opened(Inbox)
    window.listen()
    assert not opened(Inbox).hand_over(FILE, patience=0.05) and window.collect() == []


def test_a_launch_takes_over_from_a_window_that_dies_while_it_waits(opened):
    window, launch = opened(Inbox), opened(Inbox)
    window.listen()
    (death := threading.Timer(0.05, window.close)).start()
    assert not launch.hand_over(FILE, patience=1e9) and not opened(Inbox).listen()
    death.join()


def test_a_window_on_another_computer_is_not_waited_for(opened, monkeypatch):
    opened(Inbox).listen()
    monkeypatch.setattr(socket, "gethostname", lambda: "another-computer")
    assert not opened(Inbox).hand_over(FILE, patience=1e9)


def test_a_launch_that_cannot_leave_a_note_opens_the_file_itself(opened):
    opened(Inbox).listen()
    with failing(FULL):
        assert not opened(Inbox).hand_over(FILE, patience=1e9)
