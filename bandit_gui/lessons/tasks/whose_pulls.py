"""Diagnose it: with payouts in batches, which unnamed row of pulls is that strategy's?"""

from dataclasses import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.lessons.facts import holds, localised
from bandit_gui.lessons.records import Strips
from bandit_gui.lessons.tasks.task import ClueTask, Dice, Question

_MOST_DEALS = 60
_NEVER_FAIR = "These strategies are never told apart clearly enough to ask about."


class WhosePulls(ClueTask, frozen=True, kw_only=True, tag="whose_pulls"):
    fair_if: str  # a game is dealt again until its strips tell the strategies apart

    def question(self, dice: Dice, place: int) -> Question:
        for setup in self.casinos(dice, _MOST_DEALS, _NEVER_FAIR):
            deal = deal_game(setup, setup.rounds, setup.seed).deal
            rivals = [deal.rivals[at] for at in dice.permutation(len(deal.rivals))]
            named = Strips.of(deal, rivals)
            if holds(self.fair_if, named.facts()):
                break
        asked = self.asked(place)
        unnamed = {f"Player {at}": pulls for at, pulls in enumerate(named.pulls.values(), 1)}
        right = list(named.pulls).index(asked)
        return Question(
            prompt=localised(self.clues[asked].prompt),
            picture=Strips(unnamed, named.rounds, named.batch),
            options=tuple(unnamed),
            right=(right,),
            tempting=min(range(len(rivals)), key=lambda at: deal.regret(rivals[at].choices)),
            why=f"It is **{list(unnamed)[right]}**. {localised(self.clues[asked].why)}",
            solved=replace(
                named,
                pulls={f"{at}: {name}": pulls for at, (name, pulls) in enumerate(named.pulls.items(), 1)},
            ),
        )
