"""What the letters in a formula mean."""

import re

SYMBOLS = {
    "q": "a machine's average payout so far",
    "n": "its pulls so far",
    "t": "the round",
    "N": "the number of machines",
    "T": "the rounds in all",
    "spread": "the standard deviation of all payouts so far",
}


def symbols_in(formula: str) -> str:
    """A sentence that explains the letters that this formula uses."""
    words = set(re.findall(r"[A-Za-z]+", formula))
    meanings = [f"{symbol}: {meaning}" for symbol, meaning in SYMBOLS.items() if symbol in words]
    return "; ".join(meanings) + "." if meanings else ""
