"""Every lesson's task can be passed, but seldom without understanding; and its words are few."""

import re

import pytest

from bandit_gui.lessons.activities import Compare, Learn, Slide, Sweep
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.tasks.tune import Tune
from tests.lessons.running import TASKS, chances_without_skill, tries_at

MOST_WORDS = 66  # about 60


@pytest.mark.parametrize("name", TASKS)
def test_a_task_has_new_numbers_and_is_seldom_passed_blindly_or_by_default(name):
    task = TASKS[name]
    tries = tries_at(task, 2 if isinstance(task, Tune) else 10)  # the benchmark takes many more
    assert all(question.right and question.why for questions in tries for question in questions)
    assert (
        len({tuple((each.prompt, each.right) for each in questions) for questions in tries}) > len(tries) / 2
    )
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
    assert not isinstance(lesson.steps[0].activity, Compare | Learn | Slide | Sweep)
    counts = {"task": words_in(lesson.task.introduction), "hint": words_in(lesson.task.hint)}
    for step in lesson.steps:
        counts[f"before {step.title}"] = words_in(step.introduction) + words_in(step.question)
        counts[f"after {step.title}"] = words_in(step.explanation)
    assert {where: count for where, count in counts.items() if count > MOST_WORDS} == {}
