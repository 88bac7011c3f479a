"""The architecture page: its strategies exactly as printed, and its paths."""

import re

import numpy as np
import pytest

import bandit_gui as bg
from bandit_gui.core.bundled import DOCS

MACHINES = [bg.Normal(mean=mean) for mean in (0, 0.3, 0.5)]


@pytest.fixture(scope="module")
def printed():
    names = {"__name__": __name__}
    for block in re.findall(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.DOTALL):
        exec(block, names)
    return names


@pytest.mark.parametrize("runs", [1, 5, 100])
def test_the_square_root_bonus_plays_as_its_formula(printed, runs):
    players = [printed["SquareRootBonus"](), bg.Formula(expression="q + spread/sqrt(n)")]
    own, typed = bg.compare(MACHINES, players, rounds=100, runs=runs).regrets
    assert own == pytest.approx(typed)


def test_the_one_with_a_state_follows_its_rule(printed):
    trace = bg.compare(MACHINES, [printed["Midway"]()], rounds=60, runs=5).trace(0, run=3)
    for played in range(3, 60):
        paid = [trace.payouts[:played][trace.choices[:played] == machine] for machine in range(3)]
        assert trace.choices[played] == np.argmax([each.mean() + each.max() for each in paid])


def test_every_module_and_folder_that_the_page_names_exists():
    folders = (DOCS.parent / name for name in ("bandit_gui", "resources", "tests", "docs"))
    paths = [path.as_posix() for top in folders for path in (top, *top.rglob("*"))]
    named = re.findall(r"`([\w/]+(?:\.py|/))`", (DOCS / "architecture.md").read_text("utf-8"))
    missing = [name for name in named if not any(path.endswith("/" + name.rstrip("/")) for path in paths)]
    assert named and not missing
