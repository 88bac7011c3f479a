import json

import pytest
from msgspec.structs import replace

import bandit_gui as bg
from bandit_gui.cli.main import main
from bandit_gui.core.progress import finish
from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.sweep import WorldSubject
from bandit_gui.sweeping import run
from bandit_gui.sweeping.findings import findings
from bandit_gui.sweeping.knobs import Range
from bandit_gui.sweeping.plan import plan_sweep
from tests.gridworld.worlds import learner, setup_of, world

MAZE = world("S.#E ....", {"D1": 1})


def planned(setup, key, **span):
    subject = WorldSubject(setup)
    knob = subject.knobs()[key]
    return plan_sweep(subject, knob, Range(spacing="linear", **span), subject.places_with(knob))


def found(plan, measure="total", cores=1):
    return findings(finish(run.run_sweep(plan, cores)), measure)


def test_exploring_a_known_world_costs_what_the_rules_say():
    """Three moves in four miss the exit, so a step pays 1 − ¾ε."""
    told = learner("model_based", "epsilon_greedy", told_rewards="all", told_moves="all", sweeps=1)
    result = found(
        planned(setup_of(world("SE", {"B1": 1}), told, runs=50), "epsilon", start=0, stop=1, points=3)
    )
    (curve,), (best,) = result.chart.series, result.bests
    assert (abs(curve.y - [100, 62.5, 25]) <= 2 * curve.margin).all()
    assert (best.value, best.as_good, best.at_edge, best.all_alike) == (0, (0, 0), False, False)


def test_a_setting_that_makes_no_difference_has_no_winner():
    plan = planned(
        setup_of(MAZE, learner(strategy="random"), rounds=1500), "alpha", start=0.5, stop=1, points=3
    )
    swept = finish(run.run_sweep(plan))
    assert all(findings(swept, measure).bests[0].all_alike for measure in ("total", "value"))


@pytest.mark.parametrize("key", ["planning_steps", "epsilon"])
def test_the_applied_value_gives_what_the_sweep_showed(key):
    setup = setup_of(
        MAZE, learner("uct", simulations=4, depth=1), learner("dyna_q", planning_steps=1), rounds=80
    )
    plan = planned(setup, key, start=0, stop=4 if key == "planning_steps" else 0.5, points=2)
    (best,) = found(plan).bests
    applied = plan.applied(WorldSubject(setup), best.curve, best.value)
    assert applied != setup and applied.learners[0] == setup.learners[0]
    assert bg.run(applied).table[1]["reward_per_step"] * 80 == pytest.approx(best.score)


def test_learners_that_differ_only_in_the_setting_and_their_names_make_one_curve():
    named = (learner(alpha=alpha, name=f"α = {alpha}") for alpha in (0.1, 0.9))
    plan = planned(setup_of(MAZE, *named, learner("sarsa", name="Mine")), "alpha", start=0.5, stop=1)
    assert [curve.place for curve in plan.curves] == [0, 2]
    assert "α" not in plan.curves[0].name and plan.curves[1].name == "Mine"


def test_curves_are_named_by_what_stays_the_same_along_them():
    setup = setup_of(MAZE, learner("dyna_q", planning_steps=7), learner("dyna_q", planning_steps=33))
    assert [
        curve.name for curve in planned(setup, "alpha", start=0.5, stop=1).curves
    ] == setup.learner_names()
    (curve,) = planned(setup, "planning_steps", start=7, stop=9).curves
    assert "7" not in curve.name


@pytest.mark.parametrize("name", world_presets())
def test_every_setting_of_every_preset_suggests_a_range_that_can_run(name):
    subject = WorldSubject(world_presets()[name])
    assert subject.knobs()
    for knob in subject.knobs().values():
        assert (
            len(plan_sweep(subject, knob, subject.suggested_range(knob), subject.places_with(knob)).trials)
            > 2
        )


def test_the_command_and_python_agree(capsys):
    small = ["--preset", "cliff", "--runs", "3", "--rounds", "60", "--json"]
    assert main(["run", *small, "--sweep", "alpha=0.2:1:3", "--plot", "value"]) == 0
    swept = bg.sweep(bg.preset("cliff"), "alpha", 0.2, 1, 3, measure="value", runs=3, rounds=60)
    assert json.loads(capsys.readouterr().out) == swept.as_json()
    assert [row["values"] for row in swept.table] == [[0.2, 0.6, 1]] * 2


@pytest.mark.parametrize(
    ("changes", "arguments", "words"),
    [
        ({}, ("kappa",), "alpha"),
        ({}, ("alpha", 0, 1), "more than 0"),
        ({}, ("epsilon", 0.5, 2), "at most 1"),
        ({"measure": "regret"}, ("alpha",), "total and value"),
        ({"learners": ()}, ("alpha",), "no learners"),
        ({"learners": [bg.Uct(depth=100)]}, ("simulations", 100, 300), "at most 20,000"),
        ({"world": replace(MAZE, layout=bg.Layout(rows=["S#E"]))}, ("alpha",), "exit"),
    ],
)
def test_what_cannot_be_swept_is_refused(changes, arguments, words):
    with pytest.raises(bg.InputError, match=words):
        bg.sweep(setup_of(MAZE, learner()), *arguments, **changes)
