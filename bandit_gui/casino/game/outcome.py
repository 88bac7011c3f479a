"""What a finished level comes to: its stars, its one sentence, and the lesson to go with it."""

from typing import NamedTuple

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.rating import Unrated, rate_person
from bandit_gui.casino.game.judging.remarks import Habit
from bandit_gui.casino.game.judging.sentences import advice, sentence
from bandit_gui.casino.game.ladder import STAR_SKILLS, ladder
from bandit_gui.casino.game.review import Review

LESSONS = {
    Habit.LEFT_UNTRIED: "what-you-pull",
    Habit.STAYED_BEHIND: "what-you-pull",
    Habit.SETTLED_EARLY: "one-bad-meal",
    Habit.FLED: "one-bad-meal",
    Habit.TOURED: "how-long-to-explore",
    Habit.KEPT_EXPLORING: "how-long-to-explore",
    Habit.TRUSTED_OLD_NEWS: "change",
}


class Outcome(NamedTuple):
    stars: int
    sentence: str
    lesson: str


def stars_earned(game: Game) -> int | None:
    """None unless it is a scored game of a level, played to its end."""
    counts = game.level in ladder() and game.finished and not game.practice
    return ladder()[game.level].stars_for(rate_person(game).skill) if counts else None


def next_time(review: Review) -> str:
    """The one piece of advice, which a level's result and the debrief share."""
    level, about = review.wording.level, review.judgement.advice
    lacks_a_star = level and level.stars_for(review.judgement.ratings.skill) < len(STAR_SKILLS)
    knack = level.knack if level and lacks_a_star and isinstance(about, Habit) else ""
    return knack or advice(about, review.wording)


def outcome(review: Review) -> Outcome:
    level, judgement = ladder()[review.game.level], review.judgement
    stars, about = level.stars_for(judgement.ratings.skill), judgement.advice
    if isinstance(about, Unrated):
        return Outcome(stars, sentence(judgement.verdict, review.wording), level.lesson)
    if isinstance(about, Habit) and stars < len(STAR_SKILLS):
        # The other lessons take it that machines stay as they are.
        lesson = LESSONS[Habit.TRUSTED_OLD_NEWS if review.deal.setup.change else about]
        return Outcome(stars, next_time(review), lesson)
    return Outcome(stars, level.moral, level.lesson)


def farewell(best: dict[str, int]) -> str:
    """After the last level, from the best stars on each that was played."""
    short = [level for name, level in ladder().items() if best.get(name, 0) < len(STAR_SKILLS)]
    moral = "Every level asked one question: is another look worth its price?"
    if not short:
        return f"{moral} You have earned every star. Try Hard under New game, or race strategies in Compare."
    return f"{moral} There are stars left to win, starting with “{short[0].setup.title}”."
