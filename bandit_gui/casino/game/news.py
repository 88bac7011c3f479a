"""What the person is told as they play: what a pull paid, and what is still on its way."""

import numpy as np

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.payouts import is_shuffled
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, number, ordinal


def arrivals(before: Game, after: Game) -> dict[int, Array]:
    """The payouts that have just become known, by machine."""
    new = slice(before.known, after.known)
    choices, paid = after.you.choices[new], after.you.paid[new]
    return {machine: paid[choices == machine] for machine in np.unique(choices).tolist()}


def news(before: Game, after: Game, words: Wording) -> str:
    """Of pulls of one machine, or of one for each context."""
    machine = after.pulls[-1].machine
    paid = after.you.paid[before.known : after.known]
    if not len(paid):
        return f"You chose {words.name(machine)}. The result is on its way."
    amount, first = words.amount(paid.sum(), len(paid)), before.known
    if len(paid) == 1:
        told = words.result(after.pulls[first].machine, float(paid[0]))
        if first < before.played:
            told = f"News from round {number(first + 1)}: {told}"
        elif after.deal.setup.contexts and not after.deal.groups.is_rough:
            told = f"Last round, with “{after.deal.context_name(first)}”: {told}"
    elif after.deal.feedback.is_late:
        told = f"News from rounds {number(first + 1)} to {number(after.known)}: {amount} in all."
    elif after.deal.setup.contexts:
        told = f"The last {counted(len(paid), words.theme.pull)}: {amount} in all."
    else:
        told = f"{words.title(machine)}: {amount} in all from {counted(len(paid), words.theme.pull)}."
    return f"{words.cheer(paid)} {told}{_on_standing(after)}".lstrip()


def _on_standing(game: Game) -> str:
    place, players = game.standing()
    if players == 1:
        return ""
    alone = [rank for rank, _ in game.ranking()].count(place) == 1
    if alone and place == 1:
        return " You are in the lead!"
    return f" You are {'' if alone else 'joint '}{ordinal(place)} of {players}."


def on_order(game: Game) -> str:
    """A paragraph for before the first pull, where the player may know the setup."""
    if game.level or game.challenge or game.deal.machines == 1 or not is_shuffled(game.deal.setup):
        return ""
    return "\n\nThe order is shuffled for each new game, so A may be any of the machines."


def on_waiting(game: Game) -> str:
    """How many results are on their way, and when the next come. Empty if they are never late."""
    deal, waiting = game.deal, game.played - game.known
    if not deal.feedback.is_late:
        return ""
    if game.finished:
        return "Every result is in."
    due = int(deal.due[game.known])
    if due == deal.rounds:
        when = "when the game ends"
    else:
        when = "after this round" if due == game.played + 1 else f"after round {number(due)}"
    if not waiting:
        return f"Results come late: the next news is {when}."
    return f"{counted(waiting, 'result is', 'results are')} on the way. The next news is {when}."


def on_context(game: Game) -> str:
    """Which of the person's payouts the machines show. Empty without contexts."""
    deal = game.deal
    if not deal.setup.contexts:
        return ""
    name = deal.groups.names[deal.groups.which[game.current]]
    if deal.groups.is_rough:
        return f"Under each is what you saw with visitors whose strongest feature was the same ({name})."
    return f"Under each is what you saw with “{name}”."
