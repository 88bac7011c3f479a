"""What the lessons say holds with other luck too. The window's tests check each with its own."""

import re
import tomllib

import pytest

from bandit_gui.core.bundled import DOCS
from bandit_gui.core.settings import convert
from bandit_gui.lessons.activities.simulations import Slide
from bandit_gui.lessons.activities.worlds import Learn
from bandit_gui.lessons.facts import paragraphs
from bandit_gui.lessons.lesson import Lesson, lessons
from tests.lessons.running import EXPERIMENTS, facts_of, faults


@pytest.mark.parametrize("name", [name for name, step in EXPERIMENTS.items() if not step.anecdote])
def test_claims_hold_with_other_luck(name):
    step = EXPERIMENTS[name]
    for other_luck in (1,) if isinstance(step.activity, Learn | Slide) else (1, 2):  # those are the slowest
        assert faults(step, facts_of(step, other_luck)) == []


def test_a_false_claim_is_caught():
    step = EXPERIMENTS["luck-and-evidence-1"]
    assert faults(step, facts_of(step)) == []
    assert faults(step, facts_of(step, other_luck=-7)) == list(step.claims)  # a night that X loses


def test_the_manuals_example_is_a_true_lesson():
    parts = re.findall(r"```toml\n(.+?)```", (DOCS / "lessons.md").read_text(encoding="utf-8"), re.DOTALL)
    (step,) = convert(tomllib.loads("".join(parts)), Lesson).steps
    facts = facts_of(step)
    assert faults(step, facts) == []
    assert facts["Greedy.regret"].text in paragraphs(step.explanation, facts)[0]


def test_the_first_game_is_told_what_it_really_cost():
    step = lessons()["what-you-pull"].steps[0]
    game = step.activity.deal(1)
    worst, middle, best = game.deal.truth[0].argsort().tolist()
    facts = step.activity.facts(game.pull(best, times=2).pull(middle, times=2).pull(worst, times=16))
    assert facts["regret"].value == pytest.approx(2 * 1.5 + 16 * 3)
    assert "<b>51</b>" in "".join(paragraphs(step.explanation, facts))
