"""The kinds of task that a lesson file can name."""

from typing import TypeAlias

from bandit_gui.lessons.tasks.backup import Planning, QUpdate
from bandit_gui.lessons.tasks.be_the_rule import BeTheRule
from bandit_gui.lessons.tasks.count_regret import CountRegret
from bandit_gui.lessons.tasks.diagnose import Diagnose
from bandit_gui.lessons.tasks.judge import JudgeLead
from bandit_gui.lessons.tasks.more_meals import MoreMeals
from bandit_gui.lessons.tasks.next_pull import NextPull
from bandit_gui.lessons.tasks.sort_diary import SortDiary
from bandit_gui.lessons.tasks.tune import Tune
from bandit_gui.lessons.tasks.whose_pulls import WhosePulls

AnyTask: TypeAlias = (
    CountRegret
    | JudgeLead
    | MoreMeals
    | Diagnose
    | NextPull
    | Planning
    | QUpdate
    | BeTheRule
    | SortDiary
    | Tune
    | WhosePulls
)
