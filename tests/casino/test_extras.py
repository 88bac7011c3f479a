"""Switching a casino's extras on, editing their tables, and saying what they do to the machines."""

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.changes import Drift, Script
from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.contexts import LinearContexts, NamedContexts
from bandit_gui.casino.extras import machines_in_words, switched_on, with_machines
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.machines import Bernoulli, Drawn
from bandit_gui.casino.sheets import sheet_of
from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.standings import verdict
from bandit_gui.casino.sweep.knobs import knobs_of
from bandit_gui.core.errors import InputError
from bandit_gui.files.experiments import preset
from bandit_gui.files.report import report
from tests.helpers import coins, experiment, exponentials, normals, spec

TABLES = [{"change": Script()}, {"contexts": NamedContexts()}, {"contexts": LinearContexts()}]
CASINOS = {
    "alike": coins(0.5, 0.5),
    "thirty": coins(*np.linspace(0.01, 0.99, 30).tolist()),
    "mixed": [*coins(0.3), *normals(-0.4), *exponentials(0.8)],
    "huge": normals(1e9, 1e9 + 2),
    "tiny": coins(1e-5, 3e-5, 4e-5),
    "random": [spec("drawn")],
}


@pytest.mark.parametrize("table", TABLES, ids=["script", "named", "visitors"])
@pytest.mark.parametrize("machines", CASINOS.values(), ids=CASINOS)
def test_a_table_starts_with_values_that_run_and_move_the_best_machine(machines, table):
    before = experiment(machines, spec("ucb", by_context=True))
    after = switched_on(before, replace(before, **table))
    assert after.problem() is None and after.machine_count() == before.machine_count()
    assert len(set(deal_game(after, 100, 1).deal.truth.argmax(axis=1))) > 1


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("machines", "cause"), [([spec("pay_table")], "fixed amounts"), ([], "no machines")])
def test_machines_that_cannot_follow_a_table_are_refused(machines, cause, table):
    before = experiment(machines, "ucb")
    with pytest.raises(InputError, match=cause):
        switched_on(before, replace(before, **table))


@pytest.mark.parametrize("table", TABLES)
def test_starting_values_keep_within_what_a_machine_can_pay(table):
    before = experiment([*coins(0, 1), *normals(-5, 5), *exponentials(0)], "ucb")
    assert switched_on(before, replace(before, **table)).problem() is None


def test_the_report_gives_the_table_and_no_idle_mean():
    signs = preset("two-signs")
    signs = replace(signs, machines=(Bernoulli(p=0.4321),) * 2, rounds=5, runs=2)
    page = report(result_of(signs), []).decode()
    assert "<td>Green sign</td><td>1</td><td>0.9</td><td>0.8</td>" in page
    assert "0.4321" not in page and "43.2" not in page


def test_nobody_is_told_not_to_play_where_one_context_pays():
    signs = replace(preset("two-signs"), stake=0.6, rounds=50, runs=20)
    assert "not to play" in verdict(result_of(replace(signs, contexts=None)))
    result = result_of(signs)
    assert result.oracle_payoff < 0 and "not to play" not in verdict(result)
    for text in (verdict(result), *(CHARTS[plot][1](result).caption for plot in ("regret", "best"))):
        assert "context" in text.rpartition("machine")[2]


def test_columns_follow_their_machines_through_any_rearranging():
    signs = preset("two-signs")
    first, second = signs.machines
    moved = with_machines(signs, [second, Bernoulli(p=0.7), first, second], [1, None, 0, 1])
    assert [row.means for row in moved.contexts.rows] == [(0.2, 0.7, 0.1, 0.2), (0.8, 0.7, 0.9, 0.8)]
    detour = with_machines(signs, [Drawn(), first, second], [None, 0, 1])
    assert with_machines(detour, [first, second], [1, 2]) == signs
    news = preset("news-site")
    fewer = with_machines(news, [news.machines[1], Bernoulli()], [1, None])
    assert [each.weights for each in fewer.contexts.features] == [(-0.05, 0), (0.25, 0), (0, 0)]


@pytest.mark.parametrize(
    ("name", "setting", "cell", "text", "cause"),
    [
        ("two-signs", "contexts", (0, 2), "1.2", "above 1"),
        ("two-signs", "contexts", (0, 1), "-1", "at least 0"),
        ("two-signs", "contexts", (0, 0), "x" * 41, "40 characters"),
        ("two-signs", "contexts", (1, 3), "lots", "a number"),
        ("two-signs", "contexts", (2, 3), "0.5", "does not fit"),
        ("news-site", "contexts", (1, 1), "0.9", "visitor"),
        ("sudden-changes", "change", (1, 0), "2001", "same round"),
        ("sudden-changes", "change", (1, 0), "2.5", "whole number"),
        ("sudden-changes", "change", (0, 1), "0.5", "does not fit"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(name, setting, cell, text, cause):
    with pytest.raises(InputError, match=cause):
        sheet_of(preset(name), setting).with_cells({cell: text})


def test_a_change_moves_to_its_place_in_time():
    steps = sheet_of(preset("sudden-changes"), "change").with_cells({(1, 0): "3500"}).change.steps
    assert [step.round for step in steps] == [2001, 3001, 3500, 4001] and steps[2].means == (0.3, 0.2, 0.9)


def test_a_files_wrong_table_can_be_mended_cell_by_cell():
    rows = [{"means": [7]}, {"means": [8, 0.1, 0.2]}]
    setup = experiment(coins(0.5, 0.4), "ucb", contexts=spec("named", rows=rows))
    for row in (0, 1):
        assert setup.problem()
        setup = sheet_of(setup, "contexts").with_cells({(row, 2): "0.3"})
    assert setup.problem() is None and [row.means for row in setup.contexts.rows] == [(0.3, 0.4), (0.3, 0.1)]


def test_a_machine_is_not_worth_the_stake_only_if_it_never_is():
    def doubted(setup):
        return ["not worth" in words for words in machines_in_words(setup, range(2))]

    assert doubted(replace(preset("two-signs"), stake=0.6)) == [False, False]
    assert doubted(replace(preset("two-signs"), stake=0.85)) == [False, True]
    assert doubted(replace(preset("sudden-changes"), stake=0.6)) == [False, True]
    plain = experiment(coins(0.2, 0.9), "ucb", stake=0.5)
    assert doubted(plain) == [True, False] and doubted(replace(plain, change=Drift())) == [False, False]


@pytest.mark.parametrize(("start", "applies"), [(1, False), (2, True)])
def test_a_mean_that_a_script_replaces_cannot_be_swept(start, applies):
    script = spec("schedule", steps=[{"round": start, "means": [0.1, 0.2]}])
    assert ("machine1.p" in knobs_of(experiment(coins(0.5, 0.5), "ucb", change=script))) == applies
