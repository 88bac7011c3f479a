"""Be the algorithm: given what a strategy has seen, which machine does it pull next?"""

import numpy as np

from bandit_gui.core.progress import finish
from bandit_gui.engine.thinking import Thought
from bandit_gui.lessons.facts import amount, filled
from bandit_gui.lessons.following import Pondering, following, voice_of
from bandit_gui.lessons.tasks.task import CasinoTask, Dice, Question

_CLEAR_LEAD = 0.06  # of the top score, so that rough arithmetic finds it
_MOST_DEALS = 200
_NEVER_FAIR = "This strategy never has a choice that is clear enough to ask about."


class NextPull(CasinoTask, frozen=True, kw_only=True, tag="next_pull"):
    """For a strategy that takes the highest score and rolls no dice."""

    prompt: str  # may quote the strategy's settings, such as {k}

    def question(self, dice: Dice, place: int) -> Question:
        for setup in self.casinos(dice, _MOST_DEALS, _NEVER_FAIR):
            rounds = finish(following(setup, 2 * setup.machine_count()))
            if fair := [each.thought for each in rounds if _is_fair(each.thought, surprising=place != 1)]:
                break
        thought, voice, strategy = fair[dice.integers(len(fair))], voice_of(setup), setup.strategies[0]
        assert thought.scores is not None
        own = {name: getattr(strategy, name) for name in strategy.__struct_fields__}
        settings = {name: amount(value) for name, value in own.items() if isinstance(value, int | float)}
        estimate, score = thought.estimates[thought.choice], thought.scores[thought.choice]
        return Question(
            prompt=filled(self.prompt, settings | {"round": amount(thought.pulls.sum() + 1)}),
            picture=Pondering(thought.undecided(), voice),
            options=tuple(voice.names),
            right=(thought.choice,),
            tempting=int(thought.estimates.argmax()),
            why=f"**{voice.names[thought.choice]}** has the highest score: its average of "
            f"{voice.figure(estimate)} and its bonus of {voice.figure(score - estimate)} make "
            f"{voice.figure(voice.written_scores(thought)[thought.choice])}.",
            solved=Pondering(thought, voice),
        )


def _is_fair(thought: Thought, surprising: bool) -> bool:
    """In a surprising one the best average loses. In the others the fewest pulls do."""
    if thought.scores is None:
        return False
    second, top = np.sort(thought.scores)[-2:]
    is_greedy = thought.choice == thought.estimates.argmax()
    is_as_wanted = not is_greedy if surprising else thought.n[thought.choice] > thought.n.min()
    return bool(is_as_wanted and top - second > _CLEAR_LEAD * abs(top))
