"""One run's decision in a form that can be drawn and worded, read from its selector and its notes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.engine.columns import mapped
from bandit_gui.engine.explaining import decided_often
from bandit_gui.engine.mind import Mind
from bandit_gui.engine.renumbering import Renumbered, Translated
from bandit_gui.engine.shortcuts import TRUSTED
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.explanation import Explanation
from bandit_gui.strategies.gittins import Gittins
from bandit_gui.strategies.linear import Linear
from bandit_gui.strategies.optimism import Optimistic
from bandit_gui.strategies.roles import Ground, Role
from bandit_gui.strategies.selectors import Best, Either, Proportional, Selector, Sometimes, Uniform
from bandit_gui.strategies.turn import Turn
from bandit_gui.strategies.win_stay import StayOrShift

SHARES = 0.5 - 0.49 * np.cos(np.linspace(0, np.pi, 33))  # of a belief's quantiles, closer in its tails
UNDECIDED = -1  # the choice of a thought that a student is to finish
_TRIAL_CELLS = 80_000  # machines × repeats: enough for whole percents, and quick enough for every pull
_FEWEST_REPEATS, _MOST_SORTED = 300, 10_000
_BY_LOT = (Ground.EVEN_LOT, Ground.WEIGHTED_LOT, Ground.STAY, Ground.SHIFT)


class Spin(NamedTuple):
    """A choice by lot, as a wheel with a slice for each chance."""

    slices: Array  # (2, machines): the chances of exploring each, and of pulling it in the usual way
    explores: bool
    within: float  # how far into its slice the wheel stopped, from 0 to 1


@dataclass(frozen=True, kw_only=True)
class Thought(Explanation):
    """Arrays have a number for each machine. Nothing rests on a payout that is still on its way."""

    roles: dict[str, Role]  # of the steps of the working
    ground: Ground
    n: Array
    pulls: Array
    averages: Array  # NaN before a machine's first payout
    estimates: Array  # the averages, unless it keeps its own
    scores: Array | None  # of which it takes the highest
    in_payouts: bool  # whether those are on the scale of a payout
    beliefs: Array | None = None  # where the scores are drawn at random: their quantiles at `SHARES`
    spin: Spin | None
    counts_by_context: bool  # whether `n` and the averages are of this context alone
    ignores_context: bool
    is_wary: bool = False  # whether its estimates are shrunk toward a typical machine

    def step(self, role: Role) -> Array | None:
        return next((values for label, values in self.working.items() if self.roles[label] is role), None)

    def undecided(self) -> "Thought":
        """What it has seen, with nothing that gives its choice away."""
        return replace(self, choice=UNDECIDED, working={}, chances=None, scores=None, beliefs=None, spin=None)

    @property
    def has_own_estimates(self) -> bool:
        return not np.allclose(self.estimates, self.averages, rtol=1e-6, atol=0, equal_nan=True)

    @property
    def takes_top_score(self) -> bool:
        return self.scores is not None and bool(self.scores[self.choice] == self.scores.max())

    @property
    def has_bonus(self) -> bool:
        """Whether it adds something to its estimates, though that may be nothing just now."""
        if self.scores is None or self.beliefs is not None or not self.in_payouts:
            return False
        return not np.array_equal(self.scores, self.estimates)


class _Branch(NamedTuple):
    ground: Ground
    scores: Array | None = None
    slices: Array | None = None
    explores: bool = False


def think(mind: Mind, turn: Turn, names: Sequence[str]) -> Thought:
    """The next decision of a mind that plays one run."""
    turn.notes, turn.has_drawn = {}, False
    selector = mind.decide(turn)
    choice = int(selector.pick(turn)[0])
    return replace(
        thought_of(mind, turn, selector, choice), reason=selector.reason(turn, choice, names[choice])
    )


def thought_of(
    mind: Mind, turn: Turn, selector: Selector, choice: int, run: int = 0, trial_cells: int = _TRIAL_CELLS
) -> Thought:
    """Of a decision just made with the turn's notes on, by any run of a batch. It has no `reason`."""
    seen, strategy, branch = mind.seen(), mind.strategy, _branch_of(selector, turn, run)
    is_opening = branch.ground is Ground.UNTRIED  # the rule may still have run, for the other runs' sake
    notes = {} if is_opening else {label: values[:, run] for label, values in (turn.notes or {}).items()}
    n, q = seen.n[:, run].astype(int), seen.q[:, run].astype(float)
    own = next((values for label, values in notes.items() if turn.roles[label] is Role.ESTIMATE), None)
    own = strategy.estimates(mind.state, seen)[:, run].astype(float) if own is None else own
    amounts = [own, *(values for label, values in notes.items() if turn.roles[label] is Role.AMOUNT)]
    scores = branch.scores
    goes_by_own = scores is not None and np.array_equal(scores, own)
    is_amount = scores is None or any(np.array_equal(scores, each) for each in amounts)
    thought = Thought(
        choice,
        "",
        strategy.formula(),
        notes,
        selector.chances()[:, run].astype(float) if selector.knows_chances else None,
        roles={label: turn.roles[label] for label in notes},
        ground=branch.ground,
        n=n,
        pulls=seen.pulls[:, run].astype(int),
        averages=np.where(n > 0, q, np.nan),
        estimates=np.where((n > 0) | (not is_opening and (own != q) | goes_by_own), own, np.nan),
        scores=scores,
        in_payouts=is_amount or isinstance(strategy, Optimistic),  # the engine's quick UCB makes no notes
        spin=None if branch.slices is None else Spin(branch.slices, branch.explores, float(turn.roll[run])),
        counts_by_context=mind.situation.contexts > 1,
        ignores_context=bool(turn.context) and not strategy.separates_contexts() and _is_blind(strategy),
        is_wary=isinstance(strategy.inner if isinstance(strategy, Renumbered) else strategy, Gittins),
    )
    if not turn.has_drawn or is_opening or not selector.knows_chances:
        return thought
    return _with_draws(thought, mind, turn, run, max(trial_cells // len(n), _FEWEST_REPEATS))


def _is_blind(strategy: Strategy) -> bool:
    """Only known of our own: a user's rule may read the context."""
    return type(strategy) in TRUSTED and not (strategy.sees_truth or isinstance(strategy, Linear))


def _branch_of(selector: Selector, turn: Turn, run: int) -> _Branch:
    """The part of a selector that made this run's choice."""
    match selector:
        case Translated(numbering=numbering):
            inner, order = _branch_of(selector.inner, turn, run), numbering.numbers_in(run)
            return mapped(lambda values: values[..., order], inner)
        case Either():
            taken = _branch_of(selector.first if selector.condition[run] else selector.second, turn, run)
            if taken.ground is Ground.SECOND_LOOK:  # what it overrules stays in sight
                return taken._replace(scores=_branch_of(selector.second, turn, run).scores)
            return taken
        case Sometimes():
            epsilon = float(np.broadcast_to(selector.epsilon, turn.coin.shape)[run])
            explores = bool((turn.coin < selector.epsilon)[run])
            usual = _branch_of(selector.exploit, turn, run)
            taken = _branch_of(selector.explore, turn, run) if explores else usual
            parts = [part.chances()[:, run] for part in (selector.explore, selector.exploit)]
            return _Branch(taken.ground, usual.scores, np.array(parts) * [[epsilon], [1 - epsilon]], explores)
        case Best(ground=Ground.SCORE | Ground.TRUTH | Ground.FORESIGHT):
            return _Branch(selector.ground, selector.scores[:, run].astype(float))
    ground = _ground_of(selector, run)
    if ground not in _BY_LOT:
        return _Branch(ground)
    chances = selector.chances()[:, run]
    return _Branch(ground, slices=np.array([np.zeros(len(chances)), chances]))


def _ground_of(selector: Selector, run: int) -> Ground:
    match selector:
        case Best():
            return selector.ground
        case Proportional():
            return Ground.WEIGHTED_LOT
        case StayOrShift() if selector.started[run]:
            return Ground.STAY if selector.stays[run] else Ground.SHIFT
        case Uniform() | StayOrShift():
            return Ground.EVEN_LOT
    return Ground.HIDDEN


def _with_draws(thought: Thought, mind: Mind, turn: Turn, run: int, repeats: int) -> Thought:
    """Its beliefs are the spread of its own draws, so no strategy has to describe them."""
    strategy, seen, order = mind.strategy, mind.seen(), np.arange(len(thought.n))
    if isinstance(strategy, Renumbered):
        strategy, seen, order = (
            strategy.inner,
            strategy.numbering.shown(seen),
            strategy.numbering.numbers_in(run),
        )
    state, seen, context = mapped(
        lambda array: array[..., run : run + 1] if array.ndim else array, (mind.state, seen, turn.context)
    )
    often, chances = decided_often(strategy, state, seen, context, repeats)
    while isinstance(often, Either | Sometimes):
        is_first = (
            isinstance(often, Either) and often.condition[0] and thought.ground is not Ground.SECOND_LOOK
        )
        often = often.exploit if isinstance(often, Sometimes) else often.first if is_first else often.second
    beliefs = None
    if isinstance(often, Best) and thought.scores is not None:
        draws = np.sort(often.scores[:, :_MOST_SORTED].astype(float), axis=1)
        if np.isfinite(draws).all() and (draws[:, 0] < draws[:, -1]).any():
            beliefs = draws[:, (SHARES * draws.shape[1]).astype(int)][order]
    return replace(thought, chances=chances[order], repeats=repeats, beliefs=beliefs)
