"""Every lesson's task can be passed, but seldom without understanding; and its words are few."""

import re
from itertools import chain

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.advice import how_to_read
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.machines import Bernoulli
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.progress import finish, results_in
from bandit_gui.engine.thinking import UNDECIDED
from bandit_gui.lessons.activities.games import Play
from bandit_gui.lessons.activities.simulations import Compare, Slide, Think
from bandit_gui.lessons.activities.worlds import Learn
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.following import voice_of
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.samples import SmallGame
from bandit_gui.lessons.tasks.task import Try
from bandit_gui.lessons.tasks.tune import Tune
from bandit_gui.strategies.averages import EpsilonGreedy, Greedy
from bandit_gui.sweeping.knobs import Range
from tests.lessons.running import EXPERIMENTS, TASKS, chances_without_skill, tries_at

MOST_WORDS = 66  # about 60


@pytest.mark.parametrize("name", TASKS)
def test_a_task_has_new_numbers_and_is_seldom_passed_blindly_or_by_default(name):
    task = TASKS[name]
    tries = tries_at(
        task, 1 if isinstance(task, Tune) else 12 // task.in_a_row
    )  # the benchmark takes many more
    questions = [question for each in tries for question in each]
    assert all(question.right and question.why for question in questions)
    assert len({repr((each.prompt, each.picture)) for each in questions}) > len(questions) / 2
    blind, tempted = chances_without_skill(tries)
    assert blind <= 0.05 and tempted <= 0.1


def words_in(text):
    """Of paragraphs that depend on the run, the longest of each set of neighbours counts."""
    total = longest = 0
    for paragraph in text.strip().split("\n\n"):
        count = len(re.sub(r"\{.+?\}", "1", re.sub(r"^\[if .+?\]", "", paragraph)).split())
        if paragraph.startswith("[if "):
            longest = max(longest, count)
        else:
            total, longest = total + longest + count, 0
    return total + longest


@pytest.mark.parametrize("name", TASKS)
def test_a_lesson_opens_with_its_mechanism_and_has_few_words(name):
    lesson = lessons()[name]
    assert not isinstance(lesson.steps[0].activity, Compare | Learn | Slide)
    counts = {"task": words_in(lesson.task.introduction), "hint": words_in(lesson.task.hint)}
    for step in lesson.steps:
        counts[f"before {step.title}"] = words_in(step.introduction) + words_in(step.question)
        counts[f"after {step.title}"] = words_in(step.explanation)
    assert {where: count for where, count in counts.items() if count > MOST_WORDS} == {}


def test_the_next_pull_is_what_the_prompt_and_the_picture_add_up_to():
    for question in chain(*tries_at(TASKS["optimism"], 5)):
        k, shown = int(re.search(r"\d+", question.prompt)[0]), question.picture.thought
        assert question.right == ((shown.averages.round(1) + k / shown.n).argmax(),)
        assert shown.choice == UNDECIDED and shown.scores is None and shown.chances is None


@pytest.mark.parametrize(
    ("name", "deals", "rule"),
    [
        (
            "how-long-to-explore",
            [(2, 0.3), (10, 1), (1, 3)],
            lambda gap, spread: 16 * (spread / gap) ** 1.6,
        ),
        ("exploring-with-taste", [(0.04, 3), (2, 3.5), (100, 4)], lambda gap, spread: gap / 2),
    ],
)
def test_a_tuning_is_passed_by_its_hints_rule_and_by_no_one_value(name, deals, rule):
    task, rights = TASKS[name], []
    for gap, spread in deals:
        question = Try(replace(task, gaps=(gap,), spreads=(spread,)), 1).question(0)
        tuning, values = question.picture, np.geomspace(task.span.start, task.span.stop, task.span.points)
        under = [at for at, curve in enumerate(tuning.curves) if curve.y[-1] < tuning.target]
        assert tuple(under) == question.right and question.tempting not in under
        nearest = np.abs(np.log(values / rule(gap, gap * spread))).argsort()[: question.goes]
        assert any(map(question.accepts, nearest))
        assert question.faults[-1] == task.too_high and question.faults[0] == task.too_low
        means = sorted(line.y[0] for line in tuning.payouts.series)
        assert np.diff(means) == pytest.approx(gap)
        rights += under
    assert len(set(rights)) == len(rights)


def test_each_casino_of_a_try_has_its_own_scale():
    task = TASKS["exploring-with-taste"]
    task = replace(task, setup=replace(task.setup, rounds=5, runs=2))
    for questions in tries_at(task, 2):
        gaps = [np.ptp([line.y[0] for line in each.picture.payouts.series]) for each in questions]
        assert (np.diff(np.log10(gaps)) > 0.99).all()


def watched(title):
    (activity,) = (step.activity for step in lessons()["optimism"].steps if step.title == title)
    return [each.thought for each in finish(activity.job())], voice_of(activity.setup)


def test_a_written_bonus_follows_its_stated_rule_and_the_winner_has_the_top_score():
    thoughts, voice = watched("A bonus for the unknown")
    added_up = 0
    for each in thoughts:
        bonuses = [float(voice.step_between(*ends)) for ends in zip(each.estimates, each.scores, strict=True)]
        assert bonuses == pytest.approx(8 / each.n, abs=0.0501)
        assert voice.written_scores(each).argmax() == each.choice
        added_up += np.allclose(voice.written_scores(each), each.estimates.round(1) + bonuses)
    assert added_up > 0.8 * len(thoughts)


def test_the_bonus_of_gittins_only_adds_and_is_gone_in_the_last_round():
    thoughts, voice = watched("Gittins counts the rounds")
    assert all((each.scores > each.estimates).all() for each in thoughts[:-1])
    assert thoughts[-1].scores == pytest.approx(thoughts[-1].estimates, abs=0.01)
    assert how_to_read(thoughts[-1], voice) != how_to_read(thoughts[-2], voice)


def test_a_lead_is_called_real_only_where_the_bands_are_apart():
    verdicts = set()
    for question in chain(*tries_at(TASKS["luck-and-evidence"], 1)):
        (x, x_margin), (y, y_margin) = ((each.y[-1], each.margin[-1]) for each in question.picture.series)
        assert question.right == (int(y < x) if abs(x - y) > x_margin + y_margin else 2,)
        verdicts.add(question.right == (2,))
    assert verdicts == {True, False}


def played_on(tally, rounds, choose):
    """The pulls and the averages of 300 players who go on from a tally, with a spread of 2."""
    dice, runs, means = np.random.default_rng(1), np.arange(300), np.array(tally.means)
    pulls, averages = (np.tile(np.array(each, float), (300, 1)) for each in (tally.pulls, tally.averages))
    for _ in range(rounds):
        at = choose(averages, dice)
        pulls[runs, at] += 1
        averages[runs, at] += (dice.normal(means[at], 2) - averages[runs, at]) / pulls[runs, at]
    return pulls - tally.pulls, averages


def greedily(averages, dice):
    return averages.argmax(axis=1)


def blindly(averages, dice):
    return dice.integers(averages.shape[1], size=len(averages))


def test_regrets_against_the_long_way_round():
    for played, *ahead in tries_at(TASKS["what-you-pull"], 5):
        game = np.repeat(played.picture.means, played.picture.pulls)
        assert played.right == (len(game) * game.max() - game.sum(),)
        for question, choose in zip(ahead, (greedily, blindly), strict=True):
            means, rounds = np.array(question.picture.means), int(re.search(r"\d+", question.prompt)[0])
            pulls, _ = played_on(question.picture, rounds, choose)
            assert (pulls @ (means.max() - means)).mean() == pytest.approx(question.right[0], rel=0.03)


def test_what_becomes_of_a_diner_against_playing_on():
    for meals, favourite, error in tries_at(TASKS["one-bad-meal"], 5):
        errors, target = meals.picture.series
        assert errors.y[0] / meals.right[0] ** 0.5 == pytest.approx(target.y[0])
        _, averages = played_on(favourite.picture, 100, greedily)
        assert (averages.argmax(axis=1) == favourite.right[0]).mean() > 0.9
        _, averages = played_on(error.picture, 100, greedily)
        assert (np.abs(averages - error.picture.means).argmax(axis=1) == error.right[0]).mean() > 0.9


def test_a_sliders_sharp_curve_is_that_of_the_whole_experiment_and_follows_a_rough_one():
    setup = Experiment(
        machines=(Bernoulli(p=0.3), Bernoulli(p=0.6)),
        strategies=(EpsilonGreedy(), EpsilonGreedy()),
        rounds=50,
    )
    dial = Dial(setup, "epsilon", Range(start=0.1, stop=0.5, points=2))
    *_, rough, sharp = results_in(dial.sharpening(1))
    whole = result_of(replace(setup, strategies=(EpsilonGreedy(epsilon=0.5), EpsilonGreedy())))
    assert [series.y[-1] for series in sharp.series] == pytest.approx(whole.regrets.mean(axis=1))
    assert rough.series[0].margin[-1] > 3 * sharp.series[0].margin[-1]
    assert len(list(results_in(dial.sharpening(1)))) == 1


def test_a_slider_finds_its_setting_in_a_later_strategy():
    """As in a setup that was tinkered with when the step had no slider."""
    setup = Experiment(machines=(Bernoulli(),), strategies=(Greedy(), EpsilonGreedy()), rounds=5, runs=2)
    dial = finish(Dial(setup, "epsilon", Range(start=0.1, stop=0.5, points=2)).sweeping())
    assert dial.setup_at(1).strategies == (Greedy(), EpsilonGreedy(epsilon=0.5))
    assert [series.name for series in dial.valley({0, 1}, 0).series] == setup.strategy_names()


def test_a_rough_curve_that_takes_long_is_shown_as_it_grows(monkeypatch):
    setup = Experiment(
        machines=(Bernoulli(),) * 2, strategies=(EpsilonGreedy(), Greedy()), rounds=50, runs=40
    )
    for patience, is_whole in ((0, False), (1000, True)):
        monkeypatch.setattr("bandit_gui.lessons.dial._PATIENCE_SECONDS", patience)
        dial = Dial(setup, "epsilon", Range(start=0.1, stop=0.5, points=2))
        first, *_ = charts = list(results_in(dial.sharpening(0)))
        assert [series.x[-1] == 50 for series in first.series] == [is_whole] * 2
        assert [series.x[-1] for series in charts[-2].series] == [50, 50]


@pytest.mark.parametrize("game", [SmallGame(), SmallGame(choices=6, gap=10, spread=20), SmallGame(spread=0)])
def test_a_lessons_slot_machine_never_pays_less_than_nothing(game):
    for seed in range(20):
        deal = Play(setup=game).deal(seed).deal
        assert deal.paid.min() >= 0 and np.diff(np.sort(deal.truth[0])) == pytest.approx(game.gap)


def test_nor_does_one_whose_strategy_is_watched():
    for step in EXPERIMENTS.values():
        if isinstance(step.activity, Think):
            assert min(each.payout for each in finish(step.activity.job())) >= 0
