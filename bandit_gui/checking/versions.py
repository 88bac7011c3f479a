"""The right ways to write a rule, and the wrong ways that are common enough to be worth naming."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bandit_gui.checking.transcript import Version
from bandit_gui.core.settings import LARGEST_AMOUNT, changed
from bandit_gui.strategies.averages import Averaging, Boltzmann, EpsilonGreedy
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.formula import Formula
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.strategies.thompson import Thompson

_TEXTBOOK_UCB = (
    "No c was given, so this is the textbook's UCB1. Everywhere else, UCB() picks a c of its own and scores "
    "differently. To race against UCB1, write UCB(c=2**0.5)."
)


def right_versions(rule: Strategy) -> Iterator[Version]:
    """Textbooks differ in how these begin, and homework follows its textbook."""
    if isinstance(rule, UCB) and rule.c is None:
        yield Version(changed(rule, c=math.sqrt(2)), _TEXTBOOK_UCB)
    yield Version(rule)
    if isinstance(rule, Thompson):
        yield Version(rule, "It tries each machine once first, which is allowed.", opens_anyway=True)
    if isinstance(rule, EpsilonGreedy | Boltzmann) and rule.start_value is None:
        if isinstance(rule, Boltzmann) or rule.epsilon > 0:
            words = "It makes no opening pulls, and counts an untried machine as 0, as many textbooks do."
            yield Version(changed(rule, start_value=0), words)
        if isinstance(rule, EpsilonGreedy) and rule.step_size is None:
            words = "It counts an untried machine as the best, which is allowed."
            yield Version(changed(rule, start_value=LARGEST_AMOUNT), words, rule.formula())


def wrong_versions(right: Version, drops_fractions: bool) -> Iterator[Version]:
    """Their words complete "Its pulls do fit a rule that …"."""
    rule = right.rule

    def instead(words: str, **settings: object) -> Version:
        return replace(right, rule=changed(rule, **settings), words=words)

    if isinstance(rule, UCB) and rule.c is not None:
        yield from _wrong_ucbs(rule.c)
    if isinstance(rule, EpsilonGreedy):
        yield instead("never explores", epsilon=0)
        yield instead("explores with chance 1 − ε, and exploits with chance ε", epsilon=1 - rule.epsilon)
    if isinstance(rule, Boltzmann) and rule.temperature and 1 / rule.temperature < LARGEST_AMOUNT:
        yield instead("multiplies by τ where it should divide", temperature=1 / rule.temperature)
    if isinstance(rule, Averaging) and rule.start_value is None:
        yield instead("counts an untried machine as 0 instead of trying it first", start_value=0)
    if isinstance(rule, ExploreThenCommit):
        follows = Formula(
            expression=f"(n < {rule.pulls_per_machine})*1e15 + q*(n >= {rule.pulls_per_machine})"
        )
        yield replace(right, rule=follows, words="goes on following the averages instead of committing")
    if isinstance(rule, Thompson):
        yield replace(right, words="swaps wins and losses", misread=lambda q, n: (1 - q, n))
        yield replace(
            right, words="counts every pull as a loss too", misread=lambda q, n: (q / (1 + q), n + n * q)
        )
        return
    yield replace(
        right, words="goes by the sum of the payouts, not their average", misread=lambda q, n: (q * n, n)
    )
    if drops_fractions:  # without that clue, the many ties of this version would fit too much
        yield replace(
            right,
            words="rounds its averages down to whole numbers",
            remedy="An array of integers does that. Make it with np.zeros(machines), which holds fractions.",
            misread=lambda q, n: (np.trunc(q), n),
        )
    yield replace(right, words="prefers the lowest average", misread=lambda q, n: (-q, n))
    yield replace(right, words="divides the sum by n + 1", misread=lambda q, n: (q * n / (n + 1), n))


def _wrong_ucbs(c: float) -> Iterator[Version]:
    so_far = f"q + {c:.6g}*sqrt(log(t - 1)/n)"
    yield Version(
        Formula(expression=so_far),
        "counts t from 0, as the pulls made so far, where here t is the round, from 1",
        remedy=f'Many books do. If yours does, check with like=bg.Formula(expression="{so_far}"). '
        "If not, add 1 to t.",
    )
    scores = {
        "takes t to be one more than the round": "sqrt(log(t + 1)/n)",
        "takes the logarithm to base 2, not the natural one": "sqrt(log(t)/log(2)/n)",
        "takes the logarithm to base 10, not the natural one": "sqrt(log(t)/log(10)/n)",
        "uses the number of rounds in place of t": "sqrt(log(T)/n)",
        "leaves out the square root": "log(t)/n",
        "divides by n outside the square root": "sqrt(log(t))/n",
        "divides by n + 1": "sqrt(log(t)/(n + 1))",
        "has an extra 2 under the square root": "sqrt(2*log(t)/n)",
        "lacks the 2 under the square root": "sqrt(log(t)/n/2)",
        "subtracts the bonus": "(-sqrt(log(t)/n))",
    }
    for words, bonus in scores.items():
        yield Version(Formula(expression=f"q + {c!r}*{bonus}"), words)
