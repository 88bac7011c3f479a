"""What each strategy does, in a few words without a symbol: short enough to stand under its name."""

from bandit_gui.core.words import number
from bandit_gui.strategies.averages import EpsilonGreedy
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.simple import ExploreThenCommit

_BY_TAG = {
    "greedy": "Always takes the best so far",
    "random": "Picks blindly, every time",
    "win_stay": "Stays until it loses",
    "oracle": "Cheats: it knows the best",
    "weighted": "Explores good ones more",
    "boltzmann": "Picks good ones more often",
    "gradient": "Learns what it likes",
    "elimination": "Drops the clear losers",
    "optimistic": "Starts with high hopes",
    "bonus": "Favours the little tried",
    "ucb": "Tries what could be best",
    "ucb_tuned": "Hopes more of erratic ones",
    "moss": "Hopes, up to a fair share",
    "kl_ucb": "Hopes no more than it must",
    "thompson": "Plays its hunches",
    "gittins": "Knows what a look is worth",
    "perfect": "Plans every move ahead",
    "constant_step": "Trusts recent payouts most",
    "discounted_ucb": "Forgets, and checks again",
    "discounted_thompson": "Plays hunches, and forgets",
    "change_detecting": "Starts afresh after a change",
    "exp3": "Stays hard to predict",
    "lin_ucb": "Reads the context, and hopes",
    "lin_thompson": "Guesses from the context",
}


def gist(strategy: Strategy) -> str:
    """A user's own strategy is known best by its formula."""
    if type(strategy) not in STRATEGIES:
        return strategy.formula()
    if words := _BY_TAG.get(str(strategy.__struct_config__.tag)):
        return words
    if isinstance(strategy, ExploreThenCommit):
        tries = strategy.pulls_per_machine
        return "One try each, then sticks" if tries == 1 else f"{number(tries)} tries each, then sticks"
    if isinstance(strategy, EpsilonGreedy):
        if strategy.schedule != "constant" and strategy.epsilon:
            return "Explores less and less"
        return f"Explores {number(100 * strategy.epsilon)}% of the time"
    return strategy.formula()
