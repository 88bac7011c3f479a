import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from bandit_gui.casino.simulate import result_of
from bandit_gui.core.errors import InputError
from bandit_gui.engine.shortcuts import needs_of
from bandit_gui.files.experiments import preset
from bandit_gui.strategies.arithmetic import FUNCTIONS
from bandit_gui.strategies.situation import Situation
from bandit_gui.strategies.symbols import VARIABLES, symbols_in
from bandit_gui.strategies.turn import Turn
from tests.helpers import mind_after, pick_shares, strategy

HISTORY = [(0, 1), (1, 4), (0, 3)]


def typed(expression, **more):
    return strategy("formula", expression=expression, **more)


def scores(expression, machines=2):
    player = typed(expression, try_each_first=False)
    mind = mind_after(player, HISTORY, machines, rounds=50)
    return mind.explain(Turn.alone(1, 4), "ABC").working["Score"].tolist()


@pytest.mark.parametrize(
    ("name", "c", "text"),
    [
        ("testbed", 2, "2"),
        ("nine-coins", 2, "2"),
        ("four-machines", None, "sqrt(2)*spread"),
        ("nine-coins", None, "sqrt(2)*spread"),
    ],
)
def test_typing_ucb_gives_ucbs_regret(name, c, text):
    """The automatic c is tried where it takes no second looks, which a formula never does."""
    players = strategy("ucb", c=c), typed(f"q + {text}*sqrt(log(t)/n)")
    built_in, own = result_of(structs.replace(preset(name), strategies=players, runs=200)).regrets
    assert np.mean(built_in == own) > 0.8  # the formula works in double precision, which may part a few runs
    assert own.mean() == pytest.approx(built_in.mean(), rel=0.003)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("q", [2, 4]),
        ("n + 10*last", [12, 1]),
        ("sd", [1, 0]),
        ("t + 10*N + 100*T", [5024] * 2),
        ("pooled", [8 / 3] * 2),
        ("spread", [np.std([1, 4, 3])] * 2),
        ("-q^2 + 2^3^2", [508, 496]),
        ("1 - q - n", [-3, -4]),
        ("√(q × n) ÷ 2 − 1e-1·.5", [0.95] * 2),
        ("ln(exp(abs(-q)))", [2, 4]),
        ("max(q, 3, n) + min(n, 1.5)", [4.5, 5]),
        ("(q > 2) - (n ≥ 2) + (n = 1) + (q != 2)", [-1, 3]),
        ("007 +\n q", [9, 11]),
        ("9^9^9^9", [math.inf] * 2),
    ],
)
def test_arithmetic(expression, expected):
    assert scores(expression) == pytest.approx(expected)


def test_dividing_by_an_untried_machines_zero_is_infinite_and_no_number_comes_last():
    assert scores("1/n", 3) == [0.5, 1, math.inf]
    assert scores("q/n - 9", 3) == [-8, -5, -math.inf]
    assert pick_shares(typed("sqrt(-q)"), HISTORY, 2) == pytest.approx([0.5, 0.5], abs=0.02)
    assert pick_shares(typed("n"), HISTORY, 3, runs=10).tolist() == [0, 0, 1]  # untried first, by default


@pytest.mark.parametrize(
    ("expression", "extras", "draws"),
    [("q + n*t*N*T + last", set(), False), ("spread", {"moments"}, False), ("sd*noise", {"squares"}, True)],
)
def test_the_engine_keeps_only_what_a_formula_reads(expression, extras, draws):
    needs = needs_of(typed(expression), Situation(2, 10))
    assert (needs.extras, needs.draws) == (extras, draws)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "Type a formula"),
        ("q +", "not finished"),
        ("sqrt(n", "never closed"),
        ("q)", "never opened"),
        (")q(", "missing before"),
        ("2n", 'missing before "n"'),
        ("q * / n", "out of place"),
        ("sqr(n)", 'Did you mean "sqrt"'),
        ("Q", 'Did you mean "q"'),
        ("sqrt", r"sqrt\(n\)"),
        ("log(t, 2)", r"log\(n\)"),
        ("max(q)", r"max\(q, 0\)"),
        ("q + 0,5", "a half is 0.5"),
        ("1 < n < 5", "two values at a time"),
        ("1e999", "too large"),
        ("q" + "+q" * 150, "at most 300 characters"),
        ("-" * 200 + "q", "inside one another"),
        ("__import__('os')", "no variable or function"),
        ("q.real", "cannot be used"),
        ("q[0]", "cannot be used"),
        ("max(*q, 1)", "not arithmetic"),
        ("q if n else t", "no variable or function"),
    ],
)
def test_refusals_name_the_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        typed(expression)


_PIECES = st.sampled_from([*VARIABLES, *(f"{f}(" for f in FUNCTIONS), *"+-*/^(),<=√ 0.9e", "**", "1e308"])
_WELL_FORMED = st.recursive(
    st.sampled_from([*VARIABLES, "0", "1e308"]),
    lambda term: st.builds(
        "{}({}{}{})".format, st.sampled_from(["", "-", *FUNCTIONS]), term, st.sampled_from("+-*/^<,"), term
    ),
    max_leaves=8,
)


@settings(max_examples=250)
@given(st.one_of(st.text(), st.lists(_PIECES, max_size=8).map("".join), _WELL_FORMED))
def test_any_text_is_refused_clearly_or_gives_scores(text):
    try:
        result = scores(text, 3)
    except InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert len(result) == 3 and not np.isnan(result).any()


def test_everything_that_can_be_typed_is_listed_and_works():
    listing = symbols_in(typed("1").formula())
    for name in VARIABLES:
        assert f"{name}: " in listing and len(scores(name)) == 2
    assert all(function in listing for function in FUNCTIONS)
