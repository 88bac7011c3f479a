"""The architecture page's strategies, exactly as printed."""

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
