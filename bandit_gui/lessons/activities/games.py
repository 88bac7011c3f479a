"""Activities that the student plays by hand."""

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.game import Game
from bandit_gui.core.words import letters
from bandit_gui.lessons.activities.base import Activity
from bandit_gui.lessons.facts import Fact, Facts, amount
from bandit_gui.lessons.records import context_facts, strips_of
from bandit_gui.lessons.samples import SmallGame
from bandit_gui.lessons.secretary import FixedQueue, Interviews, Vacancy


class Play(Activity, frozen=True, kw_only=True, tag="play"):
    setup: SmallGame

    def deal(self, seed: int) -> Game:
        return deal_game(self.setup.experiment(), self.setup.rounds, seed)

    def facts(self, ending: Game) -> Facts:
        means = ending.deal.truth[0]
        best = int(means.argmax())
        return {
            "best_machine": Fact(best, letters(best)),
            "best_mean": amount(means[best]),
            "best_pulls": amount(len(ending.seen(best))),
            "regret": amount((means[best] - means[ending.you.choices]).sum()),
            "tried": amount(len(set(ending.you.choices.tolist()))),
            "seen": amount(ending.played),
            "unseen": amount(ending.deal.paid.size - ending.played),
        }


class PlayOnRecord(Activity, frozen=True, kw_only=True, tag="record"):
    setup: Experiment  # a short game with batches or named contexts, which the student plays

    def deal(self) -> Game:
        return deal_game(self.setup, self.setup.rounds, self.setup.seed)

    def facts(self, ending: Game) -> Facts:
        return context_facts(ending) if self.setup.contexts else strips_of(ending).facts()


class LookThenLeap(Activity, frozen=True, kw_only=True, tag="look_then_leap"):
    setup: FixedQueue

    def facts(self, ending: FixedQueue) -> Facts:
        return ending.facts()


class Hire(Activity, frozen=True, kw_only=True, tag="hire"):
    setup: Vacancy

    def deal(self, seed: int) -> Interviews:
        return self.setup.deal(seed)

    def facts(self, ending: Interviews) -> Facts:
        return ending.facts()
