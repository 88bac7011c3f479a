import itertools
import math
import random

import numpy as np
import pytest
from scipy import stats

from bandit_gui.core import words
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.lessons import secretary
from bandit_gui.lessons.facts import Fact, amount, holds, paragraphs
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.samples import Grudges, Market, Misled, Settling
from bandit_gui.lessons.secretary import Cutoffs, Interviews, exact_chance, hires
from tests.lessons.running import faults

FACTS = {"Explore(4).regret": amount(30), "B.regret": amount(10), "name": Fact(0, "<i>a&b")}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("Explore(4).regret > 2.9 * B.regret", True),
        ("Explore(4).regret > 3 * B.regret", False),
        ("B.regret >= 10 and B.regret <= 10 and B.regret = 10", True),
        ("B.regret > -1 and B.regret < 10", False),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition, FACTS) is expected


@pytest.mark.parametrize("condition", ["", "B.regret", "1 < 2 < 3", "C.regret > 1", "name.__class__ = 1"])
def test_faulty_conditions_are_refused(condition):
    with pytest.raises(InputError):
        holds(condition, FACTS)


def test_text_is_filled_guarded_and_escaped():
    text = "\nA **term**: {name}\nand 1 < 2.\n\n[if B.regret > 10] No.\n\n[if B.regret = 10] {B.regret}\n"
    assert paragraphs(text, FACTS) == ["A <b>term</b>: <b>&lt;i&gt;a&amp;b</b> and 1 &lt; 2.", "<b>10</b>"]


def test_an_authors_numbers_follow_the_locale(monkeypatch):
    monkeypatch.setattr(words, "MARKS", words.NumberMarks(",", "."))
    assert paragraphs("In 1,000 rounds, 0.5.", {}) == ["In 1.000 rounds, 0,5."]


def test_every_wrong_prediction_of_an_experiment_gets_a_reply():
    steps = [step for lesson in lessons().values() for step in lesson.steps]
    assert all(answer.reply or answer.right_if for step in steps for answer in step.answers)


def hired_by_hand(ranks, cutoff):
    later = range(cutoff, len(ranks))
    return next((at for at in later if ranks[at] == min(ranks[: at + 1])), len(ranks) - 1)


@pytest.mark.parametrize("count", [3, 4, 6])
def test_the_rule_and_the_formula_against_every_order(count):
    orders = list(itertools.permutations(range(1, count + 1)))
    for cutoff, hired in enumerate(hires(np.array(orders).T)):
        by_hand = [hired_by_hand(order, cutoff) for order in orders]
        assert hired.tolist() == by_hand
        wins = sum(order[at] == 1 for order, at in zip(orders, by_hand, strict=True))
        assert exact_chance(count, cutoff) == pytest.approx(wins / len(orders))


def test_the_success_curve_follows_the_formula_and_peaks_near_37_percent():
    simulated, exact = finish(Cutoffs(candidates=100, runs=20_000).run()).chart.series
    assert (np.abs(simulated.y - exact.y) < 4 * np.sqrt(exact.y * (1 - exact.y) / 20_000)).all()
    assert exact.y.argmax() == secretary.rule_cutoff(100) == 37
    assert exact_chance(100_000, secretary.rule_cutoff(100_000)) == pytest.approx(1 / math.e, abs=1e-5)


def test_interviews_tell_only_ranks_among_those_seen():
    game = Interviews((3, 4, 2, 1)).rejected().rejected()
    assert game.known_ranks() == [2, 3, 1]
    assert game.hired().known_ranks() == [3, 4, 2, 1]
    assert game.rejected().rejected().place == 3


def test_the_games_have_one_right_answer_and_a_story_however_they_go():
    pulling, hiring = lessons()["what-you-pull"].steps[0], lessons()["secretary"].steps[0]
    dice = random.Random(1)
    for seed in range(60):
        game, interviews = pulling.activity.deal(seed), hiring.activity.deal(seed)
        while not game.finished:
            game = game.pull(dice.randrange(3), times=dice.randint(1, 12))
        for _ in range(dice.randrange(20)):
            interviews = interviews.rejected()
        for step, ending in ((pulling, game), (hiring, interviews.hired())):
            facts = step.activity.facts(ending)
            assert faults(step, facts) == []
            assert len(paragraphs(step.explanation, facts)) == 3  # one of each set of alternatives


def test_misled_diners_against_the_bell_curve():
    (curve,) = finish(Misled(runs=20_000, rounds=30).run()).chart.series
    exact = stats.norm.cdf(-np.sqrt(curve.x) / (2 * math.sqrt(2)))
    assert (np.abs(curve.y - exact) < 4 * np.sqrt(exact * (1 - exact) / 20_000)).all()


@pytest.mark.parametrize("kind", [Market, Misled, Settling, Grudges])
def test_demonstrations_run_at_their_limits_whatever_the_pace(kind):
    setup = kind(choices=6, spread=0, rounds=10, runs=1)
    slow, quick = finish(setup.run(lambda: 1)), finish(setup.run())
    assert slow.done == 10
    for one, other in zip(slow.chart.series, quick.chart.series, strict=True):
        np.testing.assert_array_equal(one.y, other.y)
