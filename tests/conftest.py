import compileall
import gc
import itertools
import os

import pytest
from hypothesis import settings

import bandit_gui
from bandit_gui.ui.system import require_qt

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already keep every core busy
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
require_qt()  # says which system library to install, if one is missing

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
_homes = itertools.count()
_LONGEST = {"test_thousands_of_random_actions_raise_nothing", "test_the_self_test_passes_and_saves_each_tab"}


def pytest_configure(config):
    """Many tests start a Python. Where writing bytecode is turned off, each would compile the app anew."""
    compileall.compile_dir(bandit_gui.__path__[0], quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests are never garbage, yet scanning them would be most of the collector's work."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """The longest go first, or one of them could keep a single core busy after all the rest have ended."""
    items.sort(key=lambda item: item.name not in _LONGEST)


@pytest.fixture(autouse=True)
def own_home(request, tmp_path_factory, monkeypatch):
    """No test sees the user's preferences and games, or another test's."""
    if "tmp_path" in request.fixturenames:
        home = request.getfixturevalue("tmp_path") / "home"
    else:  # each `tmp_path` is slower to make than the last, and most tests write nothing
        home = tmp_path_factory.getbasetemp() / "homes" / str(next(_homes))
    monkeypatch.setenv("BANDIT_GUI_HOME", str(home))


@pytest.fixture(autouse=True)
def no_python_file_allowed(monkeypatch):
    monkeypatch.setattr("bandit_gui.strategies.python_file._allowed", {})
    monkeypatch.setattr("bandit_gui.engine.printout.lines", [])
    monkeypatch.setattr("bandit_gui.engine.printout.listeners", [])
