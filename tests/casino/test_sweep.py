import multiprocessing

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.sweep.knobs import knobs_of
from bandit_gui.casino.sweep.subject import CasinoSubject
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.experiments import presets
from bandit_gui.sweeping import run
from bandit_gui.sweeping.findings import findings
from bandit_gui.sweeping.knobs import Range
from bandit_gui.sweeping.plan import plan_sweep
from tests.helpers import coins, experiment, normals, rows_of, spec


def planned(setup, key, places=None, **span):
    knob = knobs_of(setup)[key]
    return plan_sweep(
        CasinoSubject(setup),
        knob,
        Range(**span),
        CasinoSubject(setup).places_with(knob) if places is None else places,
    )


def found(sweep, measure="regret", cores=1):
    return findings(finish(run.run_sweep(sweep, cores)), measure)


def test_exploring_sure_machines_costs_exactly_its_pulls():
    explore = [spec("explore_then_commit", pulls_per_machine=pulls) for pulls in (1, 8)]
    setup = experiment(normals(3, 1, sd=0), *explore, "greedy", runs=3)
    result = found(planned(setup, "pulls_per_machine", {0, 1, 2}, start=1, stop=16, points=5))
    swept, level = result.chart.series  # the two Explore rules are one curve
    assert swept.x.tolist() == [1, 2, 4, 8, 16] and swept.y.tolist() == [2, 4, 8, 16, 32]
    assert level.y.tolist() == [2] * 5
    assert [best.value for best in result.bests] == [1]


@pytest.mark.parametrize(("start", "could_widen"), [(1, False), (2, True)])
def test_a_wider_range_is_advised_only_where_the_setting_allows_one(start, could_widen):
    setup = experiment(normals(3, 1, sd=0), "explore_then_commit", runs=2)
    sentence = found(planned(setup, "pulls_per_machine", start=start, stop=8, points=3)).sentence
    assert ("end of the range" in sentence) == could_widen


def test_the_best_explore_length_is_given_for_one_machine_and_in_all():
    setup = experiment(normals(3, 2, 1, sd=0), "explore_then_commit", runs=2)
    sentence = found(planned(setup, "pulls_per_machine", start=7, stop=9, points=2)).sentence
    assert "7" in sentence and "21" in sentence


def test_a_bounded_setting_gets_a_range_however_large_the_payouts():
    setup = experiment([spec("lognormal", sigma=0), *normals(1, sd=100)], "greedy")
    span = CasinoSubject(setup).suggested_range(knobs_of(setup)["machine1.sigma"])
    assert 0 < span.start < span.stop == 3


def test_the_applied_value_gives_the_regret_that_the_sweep_showed():
    setup = experiment([spec("drawn")], "ucb", "epsilon_greedy", rounds=300, runs=200)
    sweep = planned(setup, "epsilon", start=0.001, stop=1, points=7)
    (best,) = found(sweep).bests
    assert 0.001 < best.value < 1 and best.as_good[0] <= best.value <= best.as_good[1] < 1
    assert rows_of(sweep.applied(CasinoSubject(setup), best.curve, best.value))[1].regret == pytest.approx(
        best.score
    )


def test_the_number_of_machines_and_rounds_can_be_swept():
    setup = experiment(normals(1, 0, 0, 0, sd=0), "greedy", runs=2)
    assert found(planned(setup, "machines", start=1, stop=4, spacing="linear")).chart.series[
        0
    ].y.tolist() == [0, 1, 2, 3]
    payoffs = found(planned(setup, "rounds", start=4, stop=16, points=3), "payoff")
    assert payoffs.chart.series[0].y.tolist() == [1 / 4, 5 / 8, 13 / 16]


def test_unlike_settings_share_the_main_axis():
    setup = experiment(coins(0.2, 0.6), "epsilon_greedy", "ucb", rounds=20, runs=5)
    epsilon, c = found(planned(setup, "main", start=0.25, stop=4, points=5)).chart.series
    assert epsilon.x.tolist() == [0.25, 0.5, 1] and c.x.tolist() == [0.25, 0.5, 1, 2, 4]


def test_a_value_that_a_setting_cannot_take_is_refused_first():
    with pytest.raises(InputError, match=r"cannot be 2\. Must be at most 1"):
        planned(experiment(coins(0.5), "epsilon_greedy"), "epsilon", start=0.5, stop=2, points=3)


@pytest.mark.parametrize("name", presets())
def test_every_setting_of_every_preset_suggests_a_range_that_can_run(name):
    setup = presets()[name]
    for knob in knobs_of(setup).values():
        assert (
            len(
                plan_sweep(
                    CasinoSubject(setup),
                    knob,
                    CasinoSubject(setup).suggested_range(knob),
                    CasinoSubject(setup).places_with(knob),
                ).trials
            )
            > 1
        )


def test_other_cores_find_the_same(monkeypatch):
    sweep = planned(experiment([spec("drawn")], "ucb"), "c", start=0.1, stop=3, points=5)
    alone = found(sweep).chart.series[0].y
    monkeypatch.setattr(run, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(run, "_JUDGING_SECONDS", 0)
    workers = set()
    for progress in run.run_sweep(sweep, cores=2):  # noqa: B007
        workers.update(multiprocessing.active_children())
    assert np.array_equal(findings(progress.result, "regret").chart.series[0].y, alone)
    assert len(workers) == 2 and not multiprocessing.active_children()


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (300, 5000), (0.001, -7)])
@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("gradient", "step"),
        ("optimistic", "start_value"),
        ("win_stay", "threshold"),
        ("ucb", "c"),
        ("bonus", "k"),
        ("boltzmann", "temperature"),
    ],
)
def test_the_suggested_range_holds_the_best_value_at_any_scale_and_offset(kind, key, scale, offset):
    """Regret falls from both ends of the range to a valley inside it."""
    machines = normals(*(offset + scale * mean for mean in (0, 0.6, 1.2)), sd=scale)
    setup = experiment(machines, kind, rounds=150, runs=150)
    knob = knobs_of(setup)[key]
    span = replace(CasinoSubject(setup).suggested_range(knob), points=9)
    (regret,) = (series.y for series in found(plan_sweep(CasinoSubject(setup), knob, span, [0])).chart.series)
    assert regret.min() < 0.9 * min(regret[0], regret[-1])


def test_the_main_axis_reaches_over_each_strategys_own_range():
    setup = experiment(normals(2000, 2500, sd=400), "gradient", "ucb")
    main, step, c = (
        CasinoSubject(setup).suggested_range(knobs_of(setup)[key]) for key in ("main", "step", "c")
    )
    assert main.start <= step.start < c.stop <= main.stop


@pytest.mark.parametrize("size", [0, 1e-300, 1e15])
def test_payouts_of_an_extreme_size_still_get_a_range(size):
    setup = experiment(normals(-size, size, sd=size), "gradient", "optimistic", "ucb")
    for key in ("step", "start_value", "c", "main"):
        span = CasinoSubject(setup).suggested_range(knobs_of(setup)[key])
        assert -1e15 <= span.start < span.stop <= 1e15


@pytest.mark.parametrize("key", ["machine1.mean", "machine2.sd", "rounds", "stake", "machines"])
def test_what_a_player_does_not_choose_has_no_best(key):
    setup = experiment(normals(1, 0, 0), "greedy", "random", rounds=10, runs=5)
    result = found(planned(setup, key, start=1, stop=3, points=3, spacing="linear"))
    assert not result.bests and not result.chart.marks and "no value is best" in result.sentence
    _, *rows = result.rows()
    assert [row[0] for row in rows] == [1, 2, 3] and [row[2] for row in rows] == list(
        result.chart.series[1].y
    )
    assert [len(row) for row in result.written()] == [len(result.columns())] * 3


def test_a_setting_that_makes_no_difference_names_no_winner():
    setup = experiment(coins(0.4, 0.4), "epsilon_greedy", rounds=30, runs=20)
    sentence = found(planned(setup, "epsilon", start=0.1, stop=0.5, points=4)).sentence
    assert "no value to be better" in sentence and "beyond" not in sentence


@pytest.mark.parametrize("measure", ["regret", "payoff", "best"])
@pytest.mark.parametrize(
    ("pulls", "runs", "rival", "said"),
    [
        (1, 3, "greedy", "cannot tell it from Greedy"),
        (2, 3, "greedy", "loses to Greedy"),
        (1, 1, "random", "one run"),
    ],
)
def test_a_best_value_is_no_win_over_a_rival_that_does_as_well(measure, pulls, runs, rival, said):
    """On sure machines, greedy is exploring with one pull each."""
    setup = experiment(normals(3, 1, sd=0), "explore_then_commit", rival, runs=runs)
    sweep = planned(setup, "pulls_per_machine", {0, 1}, start=pulls, stop=8, points=3)
    assert said in found(sweep, measure).sentence


@pytest.mark.parametrize("measure", ["regret", "payoff"])
def test_a_clear_win_names_no_rival_and_equal_machines_give_none(measure):
    def sentence(*chances):
        setup = experiment(coins(*chances), "epsilon_greedy", "random", rounds=200, runs=100)
        return found(planned(setup, "epsilon", {0, 1}, start=0.05, stop=0.9, points=4), measure).sentence

    assert "Random" not in sentence(0.2, 0.8)
    assert "no value to be better" in sentence(0.5, 0.5) and "from Random" in sentence(0.5, 0.5)
