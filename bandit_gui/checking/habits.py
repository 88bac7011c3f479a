"""Whether a strategy does things as often as a rule that plays by chance.

Given the pulls so far, the rule does a thing with a known chance p. For any tilt λ, the product over all
rounds of exp(λ·did) / (1 − p + p·exp(λ)) then has a mean of 1, however one round bears on the next. So by
Markov's inequality it exceeds a million at most once in a million, and no approximation is involved.

Where p can only be sampled, the strategy's pull joins the rule's draws: if it is the rule, it is as likely
to be any one of them, so their share is an exact p.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bandit_gui.checking.transcript import DRAWS, BeforePull, Transcript
from bandit_gui.core.arrays import Array

FALSE_ALARM = 1e-6
_TILTS = np.outer([1, -1], [0.06, 0.15, 0.4, 1, 3]).ravel()


@dataclass(frozen=True)
class Tendency:
    """How often it pulled a kind of machine, in the rounds in which ties leave no doubt about the rule."""

    kind: str  # completes "it pulled …"
    rounds: range
    chances: int  # to do so
    did: int
    expected: float
    evidence: float  # against its being the rule, where 1 is proof enough
    blind_spot: float  # about the largest gap between the two shares that could go unseen


def habits(histories: Sequence[Transcript], moments: Sequence[Sequence[BeforePull]]) -> list[Tendency]:
    """The first is the one that most rules turn on: leaving the best average, over the whole game."""
    each = list(map(_tallies, histories, moments))
    rounds = len(moments[0])
    spans = [range(rounds), range(rounds // 20), range(rounds // 20, rounds // 4), range(rounds // 2, rounds)]
    enough = math.log(len(each[0]) * len(spans) * len(_TILTS) / FALSE_ALARM)
    found = []
    for kind in each[0]:
        for span in spans:
            chances, did, expected, variance, *logs = np.sum([one[kind][:, span] for one in each], (0, 2))
            if chances:
                blind_spot = math.sqrt(2 * enough * variance) / chances
                found.append(
                    Tendency(kind, span, int(chances), int(did), expected, max(logs) / enough, blind_spot)
                )
    return found


def _kinds(q: Array, n: Array, choices: Array) -> dict[str, Array]:
    """Sets of machines, as (rounds, machines, runs), each of which is settled before its round."""
    machine = np.arange(q.shape[1])[:, None]
    before = np.vstack([np.full_like(choices[:1], -2), choices[:-1]])[:, None]
    behind = q < q.max(axis=1, keepdims=True)
    first, last = np.broadcast_to(machine == 0, q.shape), np.broadcast_to(machine == machine.max(), q.shape)
    return {
        "a machine that did not have the highest average": behind,
        "the last machine while another had a higher average": last & behind,
        "the first machine while another had a higher average": first & behind,
        "the last machine": last,
        "the first machine": first,
        "a machine with the lowest average": q == q.min(axis=1, keepdims=True),
        "a machine with the fewest pulls": n == n.min(axis=1, keepdims=True),
        "the same machine as in the round before": machine == before,
    }


def _tallies(history: Transcript, moments: Sequence[BeforePull]) -> dict[str, Array]:
    """For each kind and round: the chances, deeds, their mean and variance, and the log of each product."""
    q, n, fixed, free, tied, is_sampled = map(
        np.array,
        zip(
            *((m.q, m.n, m.odds.fixed, m.odds.free, m.odds.tied, m.odds.is_sampled) for m in moments),
            strict=True,
        ),
    )
    tallies = {}
    for kind, members in _kinds(q, n, history.choices).items():
        inside, outside = (tied & members).any(axis=1), (tied & ~members).any(axis=1)
        counts = members.any(axis=1) & ~members.all(axis=1) & ~(inside & outside & (free > 0))
        did = counts & np.take_along_axis(members, history.choices[:, None], axis=1)[:, 0]
        expected = counts * np.minimum((fixed * members).sum(axis=1) + free * inside, 1)
        p = np.where(is_sampled[:, None], (DRAWS * expected + did) / (DRAWS + 1), expected)
        variance = p * (1 - p) * np.where(is_sampled[:, None], (1 + 1 / DRAWS) ** 2, 1)
        deeds = did.sum(axis=1)
        logs = [tilt * deeds - np.log(1 + p * math.expm1(tilt)).sum(axis=1) for tilt in _TILTS]
        sums = [each.sum(axis=1) for each in (counts, did, expected, variance)]
        tallies[kind] = np.array([*sums, *logs])
    return tallies
