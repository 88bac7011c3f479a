"""Makes a mind's choices through a stretch of rounds whose dice are known, with less work than deciding each.

Every chooser gives exactly `mind.decide(turn).pick(turn)`, and changes nothing in the mind.
"""

import math
from typing import cast

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.engine.mind import Mind
from bandit_gui.engine.shortcuts import first_bonus, ucb_scores
from bandit_gui.engine.shortlist import Shortlist
from bandit_gui.strategies.averages import Averaging, EpsilonGreedy, Greedy, Scheduled
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.forgetting import ConstantStep
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.second_looks import with_second_looks
from bandit_gui.strategies.selectors import Best, Chosen, Selector, Sometimes
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.strategies.turn import Turn

_MANY_MACHINES, _MANY_CELLS = 100, 15_000  # below either, going through them all is quicker
_WINDOW = 96  # the rounds that a shortlist is made for
_WORTH_LISTING = 8  # rounds
_LEEWAY = 1.04  # for a bonus that follows the payouts' spread


def chooser_for(mind: Mind, turn: Turn) -> "Chooser":
    kind = type(mind.strategy)
    if mind.is_direct and mind.situation.runs > 1:
        if kind in (Greedy, EpsilonGreedy, ConstantStep):
            return _ByEstimate(mind, turn)
        if kind is UCB:
            return _ByBound(mind, turn)
    if mind.is_direct and kind is ExploreThenCommit and mind.state.settled.all():
        return _Committed(mind, turn)
    return Chooser(mind, turn)


class Chooser:
    """Ask for each round of the `turn`'s dice in order, and let the mind observe the pull in between."""

    def __init__(self, mind: Mind, turn: Turn) -> None:
        self._mind, self._turn, self._rounds = mind, turn, len(turn.dice.rows)
        self._is_wide = (
            mind.is_direct
            and mind.situation.machines > _MANY_MACHINES
            and mind.ledger.n.size >= _MANY_CELLS
            and self._rounds >= _WORTH_LISTING
        )
        opens_plainly = mind.opens and type(mind.strategy).decide is Strategy.decide
        self._opening = self._opening_pulls() if self._is_wide and opens_plainly else np.empty(0)

    def choose(self, row: int) -> Array:
        return self._opening[row] if row < len(self._opening) else self._by_rule(row)

    def _by_rule(self, row: int) -> Array:
        return self._mind.decide(self._turn).pick(self._turn)

    def _opening_pulls(self) -> Array:
        """As (rounds, runs). They depend on the dice alone: each is drawn from those still untried."""
        ledger = self._mind.ledger
        left = np.arange(len(ledger.n) + 1 - ledger.t, 0, -1)[: self._rounds, None]
        if not len(left):
            return left
        places = (self._turn.dice.second[: len(left)] * left).astype(np.intp).T.tolist()
        untried = (np.flatnonzero(counts == 0).tolist() for counts in ledger.n.T)
        return np.array([list(map(each.pop, own)) for each, own in zip(untried, places, strict=True)]).T


class _Committed(Chooser):
    """Every run is down to its one favourite, for good."""

    def __init__(self, mind: Mind, turn: Turn) -> None:
        super().__init__(mind, turn)
        self._favourites = super()._by_rule(0)

    def _by_rule(self, row: int) -> Array:
        return self._favourites


class _Shortlisting(Chooser):
    """Among very many machines, it looks only at those that can lead."""

    def __init__(self, mind: Mind, turn: Turn) -> None:
        super().__init__(mind, turn)
        self._shortlist: Shortlist | None = None
        self._listed_at, self._next_listing = 0, 0

    def _needs_list(self, row: int) -> bool:
        if row < self._next_listing or not self._is_wide:
            return False
        self._listed_at, self._next_listing = row, row + _WINDOW
        return True

    def _drop_list(self, row: int) -> None:
        """One that hardly lasted was not worth making, so the next one waits."""
        if self._shortlist and row - self._listed_at >= _WORTH_LISTING:
            self._next_listing = row
        self._shortlist = None


class _ByEstimate(_Shortlisting):
    """Only a pull changes an estimate, and the dice tell in advance which pulls will explore."""

    _DEPTH = 8  # the leader seldom changes

    def __init__(self, mind: Mind, turn: Turn) -> None:
        super().__init__(mind, turn)
        self._explorations: _Explorations | None = None
        self._standing: Selector | None = None  # one that holds for every round from now on

    def _by_rule(self, row: int) -> Array:
        selector, turn = self._standing or self._decided(), self._turn
        if selector is None:
            return super()._by_rule(row)
        if not isinstance(selector, Sometimes):
            return self._leader(cast(Best, selector), row)
        explorations = self._explorations = self._explorations or _Explorations(selector, turn)
        choice = self._leader(cast(Best, selector.exploit), row)
        explorations.overrule(choice, row, selector.epsilon)
        return choice

    def _decided(self) -> Selector | None:
        """By the rule, unless untried machines come first."""
        mind, seen = self._mind, self._mind.seen()
        if mind.opens and not seen.all_tried:
            return None
        strategy = cast(Averaging, mind.strategy)
        selector = strategy.rule(mind.state, seen, self._turn)
        is_steady = not isinstance(strategy, Scheduled) or strategy.schedule == "constant"
        estimates = cast(Best, selector.exploit if isinstance(selector, Sometimes) else selector).scores
        if is_steady and (estimates is seen.q or estimates is mind.state):  # which both change in place
            self._standing = selector
        return selector

    def _leader(self, best: Best, row: int) -> Array:
        if self._needs_list(row):
            coming = self._explorations
            explored = coming.cells(row, row + _WINDOW, len(best.scores)) if coming else None
            self._shortlist = Shortlist(best.scores, best.scores, self._DEPTH, explored)
        if shortlist := self._shortlist:
            scores = best.scores.ravel("F").take(shortlist.cells, mode="wrap")
            if (choice := shortlist.highest(scores, self._turn.roll)) is not None:
                return choice
            self._drop_list(row)
        return best.pick(self._turn)


class _Explorations:
    """The pulls of a stretch that explore, in order of their rounds. No schedule ever raises ε."""

    def __init__(self, selector: Sometimes, turn: Turn) -> None:
        coins, self._epsilon = turn.dice.first, float(selector.epsilon)
        # Rounded up to the coins' own grid, which spares converting them all to double precision.
        (places,) = (coins < math.ceil(self._epsilon * 2**24) / 2**24).ravel().nonzero()
        edges = places.searchsorted(np.arange(len(coins) + 1) * coins.shape[1])
        rows = np.arange(len(coins)).repeat(np.diff(edges))
        self._edges, self._runs = edges.tolist(), places - rows * coins.shape[1]
        row, turn.at = turn.at, (rows, self._runs)
        self._machines, self._coins = selector.explore.pick(turn), coins
        turn.at = row

    def overrule(self, choice: Array, row: int, epsilon: Array) -> None:
        start, stop = self._edges[row], self._edges[row + 1]
        runs, machines = self._runs[start:stop], self._machines[start:stop]
        if float(epsilon) < self._epsilon:
            still = self._coins[row][runs] < epsilon
            runs, machines = runs[still], machines[still]
        choice[runs] = machines

    def cells(self, start: int, stop: int, machines: int) -> Array:
        own = slice(self._edges[start], self._edges[min(stop, len(self._coins))])
        return self._runs[own] * machines + self._machines[own]


class _ByBound(_Shortlisting):
    """Between its pulls a machine's bound only creeps up, so how far it can get in a window is known."""

    def __init__(self, mind: Mind, turn: Turn) -> None:
        super().__init__(mind, turn)
        self._ucb = ucb = cast(UCB, mind.strategy)
        self._bonuses = None  # for each round, where they do not depend on the payouts
        if ucb.c is not None:
            self._bonuses = first_bonus(ucb, mind.seen(), np.arange(self._rounds))
        self._most_bonus = self._q = self._inverse_root = np.empty(0)  # of the shortlist

    def _by_rule(self, row: int) -> Array:
        if not self._mind.ledger.all_tried():
            return super()._by_rule(row)
        if self._bonuses is not None:
            return self._leader(self._bonuses[row, ...], row)
        seen = self._mind.seen()
        usual = Chosen(self._leader(first_bonus(self._ucb, seen), row), len(seen.n))
        selector = with_second_looks(usual, seen)
        if selector is not usual:  # it may pull a machine that is not listed
            self._drop_list(row)
        return selector.pick(self._turn)

    def _leader(self, bonus: Array, row: int) -> Array:
        ledger = self._mind.ledger
        if self._needs_list(row):
            self._make_list(bonus)
        elif self._shortlist:
            places = self._shortlist.picked
            self._q[places], self._inverse_root[places] = self._records(self._shortlist.cells[places])
        if shortlist := self._shortlist:
            if not bonus.ndim or (bonus <= self._most_bonus).all():
                each = shortlist.for_each_cell(bonus) if bonus.ndim else bonus
                choice = shortlist.highest(ucb_scores(each, self._inverse_root, self._q), self._turn.roll)
                if choice is not None:
                    return choice
            self._drop_list(row)
        return Best(ucb_scores(bonus, ledger.inverse_root(), ledger.q)).pick(self._turn)

    def _make_list(self, bonus: Array) -> None:
        ledger = self._mind.ledger
        self._most_bonus = first_bonus(self._ucb, self._mind.seen(), _WINDOW)
        if self._bonuses is None:
            self._most_bonus *= _LEEWAY
        now, at_most = (
            ucb_scores(each, ledger.inverse_root(), ledger.q) for each in (bonus, self._most_bonus)
        )
        self._shortlist = Shortlist(now, at_most, _WINDOW)  # a round takes at most one from the top
        self._q, self._inverse_root = self._records(self._shortlist.cells)

    def _records(self, cells: Array) -> tuple[Array, Array]:
        ledger = self._mind.ledger
        return ledger.q.ravel("F")[cells], ledger.inverse_root().ravel("F")[cells]
