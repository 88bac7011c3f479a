"""What the letters in a formula mean."""

import re

from bandit_gui.strategies.arithmetic import FUNCTIONS

# Those that a typed formula can use.
VARIABLES = {
    "q": "a machine's average payout so far",
    "n": "its pulls so far",
    "sd": "its payouts' standard deviation",
    "last": "1 if it was pulled last, else 0",
    "t": "the round",
    "N": "the number of machines",
    "T": "the rounds in all",
    "pooled": "the average of all payouts",
    "spread": "all payouts' standard deviation",
    "noise": "a fresh bell-curve draw",
}
SYMBOLS = VARIABLES | {
    "r": "the latest payout",
    "H": "how much it has come to like a machine",
    "θ": "a machine's true mean, which is unknown",
    "E": "the average over all that θ could still be",
    "kl": "how unlike two means make the payouts look",
}
TYPED = "highest score = "  # how a formula starts if its user can rewrite it


def symbols_in(formula: str) -> str:
    """Explains the letters that this formula uses or, for a typed one, all that it could use."""
    if formula.startswith(TYPED):
        lines = [f"{symbol}: {meaning}" for symbol, meaning in VARIABLES.items()]
        return "\n".join([*lines, f"Functions: {', '.join(FUNCTIONS)}", "Signs: + − * / ^ ( ) < > ="])
    words = set(re.findall(r"[A-Za-z]+|θ", formula))
    meanings = [f"{symbol}: {meaning}" for symbol, meaning in SYMBOLS.items() if symbol in words]
    return "; ".join(meanings) + "." if meanings else ""
