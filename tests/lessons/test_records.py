"""The tasks on late payouts, contexts and hiring, against answers worked out from their pictures alone."""

import re
from collections import Counter
from statistics import mean

from msgspec.structs import replace

from bandit_gui.lessons.facts import paragraphs
from bandit_gui.lessons.lesson import lessons
from tests.lessons.running import TASKS, tries_at


def questions(name, tries):
    return [question for each in tries_at(TASKS[name], tries) for question in each]


def test_the_diarys_right_answer_paid_best_in_todays_weather():
    for question in questions("contexts", 20):
        diary = question.picture
        entries = [each for each in diary.entries if each.context == diary.contexts.index(today(question))]
        averages = [mean(each.payout for each in entries if each.machine == machine) for machine in range(4)]
        assert question.right == (averages.index(max(averages)),)
        assert not diary.is_sorted and question.solved.is_sorted


def today(question):
    return "Rain" if "rain" in question.prompt else "Sun"


def habit(pulls):
    days = [sorted(Counter(pulls[at : at + 6]).values()) for at in range(6, 36, 6)]
    even, single = [2, 2, 2], [6]
    if days == [even] * 2 + [single] * 3 and len(set(pulls[18:])) == 1:
        return "A/B test"
    return "UCB" if days == [single] * 5 else "Even split" if days == [even] * 5 else "Thompson"


def test_each_unnamed_player_is_told_by_the_habit_that_the_lesson_teaches():
    for question in questions("late-feedback", 3):
        habits = [habit(pulls) for pulls in question.picture.pulls.values()]
        assert [f"{at}: {name}" for at, name in enumerate(habits, 1)] == list(question.solved.pulls)
        assert habits[question.right[0]] in question.prompt


def test_the_rules_hire_is_the_first_to_beat_those_looked_at():
    for first, second, last in tries_at(TASKS["secretary"], 30):
        for question in (first, second):
            ranks, cutoff = question.picture.ranks, question.picture.cutoff
            beating = [place for place in range(cutoff, 12) if ranks[place] < min(ranks[:cutoff])]
            assert question.right == ([*beating, 11][0],)
        assert not first.accepts(11)
        count = last.picture.candidates
        assert (
            last.accepts(round(0.37 * count)) and not last.accepts(count / 2) and not last.accepts(count / 4)
        )


def test_the_hiring_game_does_not_give_away_the_best_cutoff():
    game = lessons()["secretary"].steps[0]
    assert not re.search(r"\{(cutoff|rule_chance)\}|\b(7|37|seven)\b", game.introduction + game.explanation)


def test_luck_is_blamed_just_when_the_students_diary_disagrees_with_the_truth():
    step, told = lessons()["contexts"].steps[0], set()
    for seed in range(12):
        activity = replace(step.activity, setup=replace(step.activity.setup, seed=seed, rounds=30))
        game, paid, truth = activity.deal(), {}, {}
        for at, weather in enumerate(game.deal.groups.which.tolist()):
            game = game.pull(at % 3)
            means = game.deal.truth[at].tolist()
            truth |= {weather: means.index(11), "all": means.index(8)}
            for page in (weather, "all"):
                paid.setdefault(page, {}).setdefault(at % 3, []).append(game.you.paid[at])
        leaders = {page: max(own, key=lambda machine: mean(own[machine])) for page, own in paid.items()}
        blames_luck = len(paragraphs(step.explanation, activity.facts(game))) == 2
        assert blames_luck == (leaders != truth)
        told.add(blames_luck)
    assert told == {True, False}


def test_the_hint_for_hiring_names_no_share_of_the_queue():
    assert not re.search(r"third|37|%|1/e", TASKS["secretary"].hint)
