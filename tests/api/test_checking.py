"""`check_strategy` on homework whose truth is known."""

import math
import re

import numpy as np
import pytest

import bandit_gui as bg
from bandit_gui.checking import examination, habits
from bandit_gui.checking.casinos import HOMEWORK
from bandit_gui.checking.resemblance import resemblance_to
from bandit_gui.checking.transcript import history_of
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.api import homework as hw
from tests.api.homework import but

UCB1, EPSILON = bg.UCB(c=math.sqrt(2)), bg.EpsilonGreedy(epsilon=0.1)
SOFTMAX, COMMIT = bg.Boltzmann(temperature=0.2), bg.ExploreThenCommit(pulls_per_machine=5)
UNSEEDED = np.random.default_rng(1)  # by the experiment


def compared(kind, rule, rounds=60, runs=100, seed=1, casinos=HOMEWORK):
    """The heart of the check, at a third of its size."""
    setups = (
        bg.Experiment(machines=casino, strategies=[kind], rounds=rounds, runs=runs, seed=10 * seed + place)
        for place, casino in enumerate(casinos)
    )
    return resemblance_to([history_of(setup) for setup in setups], rule)


def outcomes(report):
    return {finding.check: finding.outcome for finding in report.findings}


RIGHT = {
    "first-index ties": (hw.UCB1, UCB1),
    "last-index ties": (but(hw.UCB1, best=hw.last_of_the_best), UCB1),
    "numpy": (hw.NumpyUCB, UCB1),
    "no c given": (hw.UCB1, bg.UCB()),
    "batched": (hw.BatchedUCB, UCB1),
    "greedy": (hw.Averages, bg.Greedy()),
    "epsilon": (hw.Epsilon, EPSILON),
    "epsilon, last-index ties": (but(hw.Epsilon, best=hw.last_of_the_best), EPSILON),
    "epsilon from the random module": (hw.GlobalEpsilon, EPSILON),
    "epsilon from 0": (hw.TextbookEpsilon, EPSILON),
    "epsilon from infinity": (hw.InfiniteEpsilon, EPSILON),
    "epsilon, batched": (hw.BatchedEpsilon, EPSILON),
    "softmax": (hw.Softmax, SOFTMAX),
    "thompson": (hw.Thompson, bg.Thompson()),
    "thompson with an opening": (hw.OpeningThompson, bg.Thompson()),
    "commit": (hw.CommitInTurns, COMMIT),
    "commit in blocks": (but(hw.CommitInTurns, explore=lambda self: sum(self.n) // 5), COMMIT),
}


@pytest.mark.parametrize(("kind", "rule"), RIGHT.values(), ids=RIGHT)
def test_right_homework_passes_in_any_style(kind, rule):
    found = compared(kind, rule)
    assert found.holds, found.sentence()


@pytest.mark.parametrize("kind", [kind for kind in STRATEGIES if not kind.sees_truth])
def test_each_built_in_strategy_is_like_itself(kind):
    found = compared(kind(), kind(), rounds=20, runs=60, casinos=HOMEWORK[::2])
    assert found.holds, found.sentence()


def with_whole_averages(self, machines, rounds, rng):
    self.rng, self.n, self.q = rng, np.zeros(machines), np.array([0] * machines)


NEVER = {
    "sum": (but(hw.UCB1, value=hw.total), UCB1, "sum of the payouts"),
    "log2": (but(hw.UCB1, log=lambda self: math.log2(self.t)), UCB1, "base 2"),
    "t one short": (but(hw.UCB1, log=lambda self: math.log(self.t - 1)), UCB1, "from 0"),
    "t one over": (but(hw.UCB1, log=lambda self: math.log(self.t + 1)), UCB1, "one more"),
    "whole numbers": (but(hw.NumpyUCB, __init__=with_whole_averages), bg.UCB(), "integers"),
    "no 2": (but(hw.UCB1, log=lambda self: math.log(self.t) / 2), UCB1, "lacks the 2"),
    "no last machine": (
        but(hw.UCB1, __init__=lambda self, machines, *rest: hw.UCB1.__init__(self, machines - 1, *rest)),
        UCB1,
        "never once pulled the last",
    ),
    "ties": (but(hw.Averages, best=hw.place_among_the_best), bg.Greedy(), ""),
    "untried": (but(hw.TextbookEpsilon, explores=lambda self: False), bg.Greedy(), "untried machine as 0"),
    "untried, in UCB": (
        but(
            hw.NumpyUCB,
            choose=lambda self: (self.q + np.sqrt(2 * np.log(self.n.sum() + 1) / (self.n + 2))).argmax(),
        ),
        UCB1,
        "tries every machine",
    ),
    "no commitment": (but(hw.CommitInTurns, favourite=property(hw.Averages.pick)), COMMIT, "committing"),
    "automatic": (but(hw.UCB1, log=lambda self: 9 * math.log(self.t)), bg.UCB(), "automatic"),
}


@pytest.mark.parametrize(("kind", "rule", "hint"), NEVER.values(), ids=NEVER)
def test_a_pull_that_the_rule_never_makes_is_found_and_its_cause_named(kind, rule, hint):
    found = compared(kind, rule)
    assert not found.holds and found.departure.machine not in found.departure.allowed
    assert hint in found.hint and (hint or not found.hint)


TOO_OFTEN = {
    "backwards": (but(hw.Epsilon, explores=lambda self: self.rng.random() > 0.1), EPSILON, "1 − ε"),
    "never explores": (hw.Averages, EPSILON, "never explores"),
    "double": (but(hw.Epsilon, explores=lambda self: self.rng.random() < 0.2), EPSILON, ""),
    "sum": (but(hw.Epsilon, value=hw.total), EPSILON, "sum of the payouts"),
    "never the last": (
        but(hw.Epsilon, any_machine=lambda self: int(self.rng.integers(len(self.n) - 1))),
        EPSILON,
        "",
    ),
    "times τ": (but(hw.Softmax, temperature=5), SOFTMAX, "multiplies"),
    "pulls for losses": (but(hw.Thompson, losses=lambda self, at: self.n[at]), bg.Thompson(), "as a loss"),
    "in turns": (but(hw.Averages, choose=lambda self: sum(self.n) % len(self.n)), bg.Random(), ""),
}


@pytest.mark.parametrize(("kind", "rule", "hint"), TOO_OFTEN.values(), ids=TOO_OFTEN)
def test_a_wrong_habit_is_found_where_no_single_pull_is_impossible(kind, rule, hint):
    found = compared(kind, rule)
    assert not found.holds and not found.departure
    assert hint in found.hint and (hint or not found.hint)


@pytest.mark.parametrize("rule", [EPSILON, bg.Thompson()], ids=["exact", "sampled"])
def test_false_alarms_are_no_more_common_than_stated(rule, monkeypatch):
    """At a level that a test can afford to measure."""
    monkeypatch.setattr(habits, "FALSE_ALARM", 0.2)
    assert sum(not compared(rule, rule, rounds=20, runs=200, seed=seed).holds for seed in range(15)) <= 3


def test_the_report_names_the_very_first_wrong_pull_with_the_numbers():
    def score(self, machine):
        return hw.UCB1.score(self, machine) * (-1 if self.t == 17 else 1)

    kind = but(hw.UCB1, score=score)
    report = bg.check_strategy(kind, like=UCB1, rounds=30, machines=[bg.Normal(mean=0), bg.Normal(mean=1)])
    where = report.departure
    assert not report and outcomes(report)["like"] == "failed" and where.round == 17
    trace = bg.run(where.experiment).trace(0, where.run)
    assert trace.choices[16] == where.machine == 1 - where.allowed[0]
    pulls = np.bincount(trace.choices[:16])
    averages = np.bincount(trace.choices[:16], trace.payouts[:16]) / pulls
    n, q, *_, scores = where.numbers.values()
    assert n == pulls.tolist() and q == pytest.approx(averages)
    assert scores == pytest.approx(averages + np.sqrt(2 * math.log(17) / pulls))
    assert f"{max(scores):.3f}" in str(report) and f"{max(scores):.3f}" in report._repr_html_()


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(examination, "_PULLS", 2000)


def test_right_batched_code_passes_every_check(small):
    assert set(outcomes(bg.check_strategy(hw.BatchedUCB, like=UCB1)).values()) == {"passed"}


@pytest.mark.parametrize(
    ("kind", "rule", "noted"),
    [
        (but(hw.Epsilon, explores=lambda self: UNSEEDED.random() < 0.1), EPSILON, "repeats"),
        (hw.Thompson, bg.Thompson, "odd"),
        (
            but(hw.Averages, best=hw.best_above_0, score=lambda self, at: self.value(at) + 1),
            bg.Greedy(),
            "like_on_losses",
        ),
    ],
)
def test_what_homework_need_not_do_is_only_noted(kind, rule, noted, small):
    report = bg.check_strategy(kind, like=rule)
    assert report.passed and report.departure is None and outcomes(report)[noted] == "note"


@pytest.mark.parametrize("rounds", [1, 5])
def test_a_very_short_check_fails_nobody_who_is_right(rounds, small):
    assert bg.check_strategy(hw.InfiniteEpsilon, like=EPSILON, rounds=rounds)


def test_a_long_exploration_is_watched_until_it_commits():
    never = but(hw.CommitInTurns, choose=hw.CommitInTurns.explore)
    rule, coins = bg.ExploreThenCommit(pulls_per_machine=150), HOMEWORK[-1]
    assert bg.check_strategy(never, like=rule, machines=coins).departure.round in (301, 302)


def scoring(score):
    return type("Mine", (bg.Scoring,), {"score": lambda self, state, seen, turn: score(seen)})


def counts_its_calls(seen, calls=[]):  # noqa: B006
    calls.append(None)
    return seen.q + (np.arange(len(seen.n))[:, None] == len(calls) % len(seen.n))


@pytest.mark.parametrize(
    ("kind", "check"),
    [
        (scoring(lambda seen: seen.q + seen.q.mean() / seen.n), "apart"),
        (scoring(lambda seen: seen.q + UNSEEDED.random(seen.q.shape)), "repeats"),
        (scoring(counts_its_calls), "explains"),
        (scoring(lambda seen: seen.q.T), "plays"),
        (but(hw.UCB1, choose=lambda self: len(self.n)), "plays"),
        (but(hw.UCB1, update=lambda self: None), "plays"),
    ],
)
def test_a_broken_contract_fails(kind, check):
    report = bg.check_strategy(kind)
    assert not report.passed and outcomes(report)[check] == "failed"


def test_a_crash_is_reported_with_its_line_and_prints_are_kept_out(capsys):
    def choose(self):
        print("thinking")
        raise KeyError("<b>\x1b[2J")

    report = bg.check_strategy(but(hw.UCB1, choose=choose), like=UCB1)
    assert f"test_checking.py, line {choose.__code__.co_firstlineno + 2}" in str(report)
    assert "&lt;b&gt;" in report._repr_html_() and not capsys.readouterr().out


@pytest.mark.parametrize(
    "given",
    [
        {"like": hw.UCB1},
        {"like": bg.Oracle()},
        {"like": "ucb"},
        {"like": UCB1, "rounds": 10**6},
        {"like": bg.EXP3(), "machines": [bg.Normal()] * 2},
        {"machines": [bg.Bernoulli()]},
        {"machines": []},
        {"seed": -1},
    ],
)
def test_a_check_that_cannot_be_made_is_refused(given):
    with pytest.raises(bg.InputError):
        bg.check_strategy(hw.UCB1, **given)


def test_the_remedy_for_counting_t_from_0_works():
    kind = but(hw.UCB1, log=lambda self: math.log(self.t - 1))
    expression = re.search('expression="(.*)"', compared(kind, bg.UCB()).hint)[1]
    assert compared(kind, bg.Formula(expression=expression)).holds


def test_the_textbooks_ucb_is_told_which_rival_plays_as_it_does():
    assert "UCB(c=2**0.5)" in compared(hw.UCB1, bg.UCB()).sentence()


def test_a_fixed_seed_is_named_as_the_cause():
    def start(self, machines, rounds, rng):
        hw.Epsilon.__init__(self, machines, rounds, np.random.default_rng(7))

    assert "fixed seed" in compared(but(hw.Epsilon, __init__=start), EPSILON, runs=300).hint


def test_tables_on_the_class_fail_but_a_log_there_does_not():
    class Shares(hw.NumpyUCB):
        counts, averages = np.zeros(9), np.zeros(9)

        def __init__(self, machines, rounds, rng):
            self.rng, self.n, self.q = rng, self.counts[:machines], self.averages[:machines]

    class Logs(hw.GlobalEpsilon):
        log = []  # noqa: RUF012

        def update(self, machine, payout):
            self.log.append(machine)
            super().update(machine, payout)

    found = bg.check_strategy(Shares).findings[-1]
    assert (found.check, found.outcome) == ("apart", "failed") and "counts" in found.detail
    assert bg.check_strategy(Logs)
