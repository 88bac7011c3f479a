"""All that a page is told about its game. Tables are in the challenge's own order."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.contexts import LinearContexts
from bandit_gui.casino.game.characters import character_of, habit_of
from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.game import MAX_STUDENTS_BEFORE, Game
from bandit_gui.casino.game.groups import Groups
from bandit_gui.casino.game.themes import THEMES, Wording
from bandit_gui.core.arrays import Array
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.luck import Stream
from bandit_gui.core.words import decimals_apart, letters

Facts = dict[str, Any]
_ORDERS = 120  # at least
_MOST_PERIODS, _PARTS = 6, 4  # machines that change more often are shown in equal parts of the game


@dataclass(frozen=True)
class Look:
    """The window's colours."""

    light: Mapping[str, object]
    dark: Mapping[str, object]
    skies: Mapping[str, tuple[str, str]]  # by theme
    machines: Sequence[str]  # by place
    contexts: Callable[[Sequence[str]], list[str]]  # given their names


def open_facts(challenge: Challenge, deal: Deal, look: Look) -> Facts:
    """Those for playing, which hold no true mean."""
    return {
        "key": challenge.key,
        "title": challenge.title,
        "letters": list(map(letters, range(deal.machines))),
        "colours": look.machines[: deal.machines],
        "orders": _orders(deal) if challenge.is_sealed else [list(range(deal.machines))],
        "mostBefore": MAX_STUDENTS_BEFORE,
        "payouts": deal.payouts,
        "listing": sorted(deal.listing),
        "known": deal.known.tolist(),
        "isLate": deal.feedback.is_late,
        "groups": deal.groups.which.tolist(),
        "contexts": _contexts(deal, look) if deal.setup.contexts else None,
        "rivals": _rivals(deal),
        "themes": {key: _theme(Game(deal=deal, theme=key), look) for key in THEMES},
    }


def locked_facts(deal: Deal) -> Facts:
    """Those that wait for the teacher's word."""
    means, parts = np.array(deal.means), deal.groups if deal.setup.contexts else _periods(deal)
    tables = {
        place: deal.truth[parts.which == place].mean(axis=0) for place in np.unique(parts.which).tolist()
    }
    return {
        "costs": (means.max(axis=1, keepdims=True) - means).tolist(),  # one row, if they never change
        "partOf": parts.which.tolist(),
        "parts": [
            {
                "place": place,
                "name": parts.names[place],
                "means": row.tolist(),
                "best": (row == row.max()).tolist(),
            }
            for place, row in tables.items()
        ],
        "decimals": {
            key: max(
                decimals_apart(Wording(Game(deal=deal, theme=key)).shown(row), 2) for row in tables.values()
            )
            for key in THEMES
        },
    }


def _orders(deal: Deal) -> list[list[int]]:
    """With every rotation of each, so that no letter is the best more often than another."""
    stream = Stream(deal.setup.seed, "page orders", range(deal.machines))
    shuffles = stream.bits(range(math.ceil(_ORDERS / deal.machines))).argsort(axis=1, kind="stable")
    return [np.roll(order, turn).tolist() for order in shuffles for turn in range(deal.machines)]


def _periods(deal: Deal) -> Groups:
    changes: Array = np.flatnonzero((np.diff(deal.truth, axis=0) != 0).any(axis=1)) + 1
    if len(changes) >= _MOST_PERIODS:
        changes = np.arange(1, _PARTS) * deal.rounds // _PARTS
    edges = itertools.pairwise([0, *changes.tolist(), deal.rounds])
    names = [f"Rounds {first + 1} to {last}" for first, last in edges] if len(changes) else [""]
    return Groups(changes.searchsorted(np.arange(deal.rounds), "right"), names)


def _contexts(deal: Deal, look: Look) -> Facts:
    contexts, names, values = deal.setup.contexts, [], []
    if isinstance(contexts, LinearContexts) and deal.scenes:
        names, values = contexts.names(), deal.scenes.features[:, 1:, 0].astype(float).round(2).tolist()
    return {
        "names": list(map(deal.context_name, range(deal.rounds))),
        "groups": deal.groups.names,
        "colours": look.contexts(deal.groups.names),
        "features": names,
        "values": values,
    }


def _rivals(deal: Deal) -> list[Facts]:
    """Their scores alone: their choices would point at the best machine, as would the Oracle's score."""

    def facts(rival: Contestant) -> Facts:
        strategy = deal.seated[rival.name]
        character = character_of(strategy)
        face = (RESOURCES / "faces" / f"{character.face}.svg").read_text("utf-8") if character else ""
        return {
            "name": rival.name,
            "habit": habit_of(strategy),
            "face": face,
            "totals": rival.totals.tolist(),
        }

    return [facts(rival) for rival in deal.rivals if not rival.sees_truth]


def _theme(game: Game, look: Look) -> Facts:
    words = Wording(game)
    return vars(words.theme) | {
        "goal": words.goal,
        "remark": "" if words.theme.unit else words.remark,  # the scale of the minutes hints at the payouts
        "factor": words.factor,
        "offset": words.offset,
        "decimals": words.decimals,
        "sky": look.skies[game.theme],
        "picture": (RESOURCES / "games" / f"{game.theme}.svg").read_text("utf-8"),
    }
