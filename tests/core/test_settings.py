"""Every constructor of settings checks what it is given."""

import pickle
from collections.abc import Callable

import msgspec
import numpy as np
import pandas as pd
import pytest
from msgspec import inspect

import bandit_gui as bg
from bandit_gui.core.settings import Settings, fields_of
from bandit_gui.gridworld import exploring

PUBLIC = [getattr(bg, name) for name in bg.__all__]
KINDS = [kind for kind in PUBLIC if isinstance(kind, type) and issubclass(kind, Settings)]


def test_no_public_class_takes_a_number_out_of_bounds_or_of_another_type():
    tried = 0
    for kind in KINDS:
        for field in fields_of(kind):
            if isinstance(bounds := field.kind, inspect.IntType | inspect.FloatType):
                low = bounds.gt if bounds.ge is None else bounds.ge - 1
                for wrong in (
                    low,
                    *([] if bounds.le is None else [bounds.le + 1]),
                    float("nan"),
                    "x",
                    [1],
                    True,
                ):
                    with pytest.raises(bg.InputError, match=f"^{kind.__name__}: {field.name} must"):
                        kind(**{field.name: wrong})
                    tried += 1
    assert tried > 300


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bg.EpsilonGreedy(eps=0.1), '"eps".*epsilon'),
        (lambda: bg.EpsilonGreedy(0.1), "epsilon="),
        (lambda: bg.EpsilonGreedy(schedule="falling"), "falling"),
        (lambda: bg.ExploreThenCommit(pulls_per_machine=2.5), "whole"),
        (lambda: bg.Recorded(), "values"),
        (lambda: bg.Recorded(values=np.array([1, np.nan])), "entry 2"),
        (lambda: bg.Uniform(low=2, high=1), "lowest"),
        (lambda: bg.QLearning(strategy=bg.Thompson()), "Thompson"),
        (lambda: bg.QLearning(strategy=bg.Greedy(start_value=3)), "start_value"),
    ],
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(bg.InputError, match=cause):
        make()


def test_lists_and_numpy_are_kept_as_plain_values():
    made = bg.Experiment(
        title=np.str_("T"),
        rounds=np.int64(50),
        runs=1e3,
        machines=(
            bg.Recorded(values=values) for values in (np.arange(2), pd.Series([0, 1]), [np.int8(0), 1])
        ),
        strategies=[bg.EpsilonGreedy(epsilon=np.float32(0.5)), bg.UCB(c=np.float64(2))],
    )
    again = msgspec.json.decode(msgspec.json.encode(made), type=bg.Experiment)
    assert (
        repr(again) == repr(made) and hash(again) == hash(made) and pickle.loads(pickle.dumps(made)) == made
    )
    assert {machine.values for machine in made.machines} == {(0, 1)}


def test_unpickling_checks_nothing_again():
    odd = msgspec.structs.replace(bg.UCB(), name="x" * 100)
    assert pickle.loads(pickle.dumps(odd)) == odd


def test_a_casinos_strategy_explores_a_gridworld_with_its_own_numbers():
    assert bg.QLearning(strategy=bg.EpsilonGreedy(epsilon=0.3)).strategy == exploring.EpsilonGreedy(
        epsilon=0.3
    )
    assert bg.Sarsa(strategy=bg.UCB()).strategy == exploring.UCB()


def test_a_users_own_fields_are_checked_as_far_as_their_types_allow():
    class Mine(bg.Scoring):
        c: float = 1.0
        prior: np.ndarray | float = 0.0
        bonus: Callable[[float], float] = abs

    assert Mine(2, np.ones(3), bonus=round).prior.shape == (3,)
    with pytest.raises(bg.InputError, match="c must"):
        Mine(c=None)
