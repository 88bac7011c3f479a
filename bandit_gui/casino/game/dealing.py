"""Dealing a game, and strategies playing it: as opponents, as advisers, or in the person's place.

All three take their turns in `_Seat`, with dice that depend on the round alone. So advice is exactly what
that strategy would do as an opponent with the same history, and asking for it changes nothing.
"""

import dataclasses
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import Deal, Opponent, game_problem
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.payouts import draw_table
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import Noise
from bandit_gui.core.progress import Progress, Reports, finish, mapped
from bandit_gui.engine.isolation import files_for_child, in_child
from bandit_gui.engine.mind import mind_for
from bandit_gui.engine.thinking import Thought, think
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.linear import Linear, LinUCB
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.turn import Turn


class _Seat:
    def __init__(self, deal: Deal, strategy: Strategy, history: Sequence[int] = ()) -> None:
        self._deal, self._strategy = deal, strategy
        situation = dataclasses.replace(deal.setup.situation(), ranked=())  # a deal shuffles the machines
        self.mind = mind_for(strategy, situation)
        self.choices: list[int] = []
        for machine in history:
            self._observe(machine)

    def turn(self, dice: Noise | None = None) -> Turn:
        played = len(self.choices)
        turn = Turn.alone(self._deal.setup.seed, played + 1, dice=dice)
        turn.context = self._deal.context(played)
        if self._strategy.sees_truth:
            turn.reveal(self._deal.truth[played, :, None])
        return turn

    def play(self, dice: Noise | None = None) -> None:
        turn = self.turn(dice)
        self._observe(int(self.mind.decide(turn).pick(turn)[0]))

    def _observe(self, machine: int) -> None:
        choice, played = np.array([machine], dtype=np.intp), len(self.choices)
        row = int(self.mind.ledger.pulls[machine, 0]) if machine in self._deal.listing else played
        self.mind.observe(choice, self._deal.paid[row, choice], self._deal.context(played))
        self.choices.append(machine)


def dealing(setup: Experiment, rounds: int, seed: int) -> Reports[Deal]:
    """Strategies that object sit the game out."""
    if files := files_for_child(setup.strategies):
        yield from in_child(files, dealing, setup, rounds, seed)
        return
    setup = replace(setup, rounds=rounds, seed=seed)
    if problem := game_problem(setup):
        raise InputError(problem)
    order, means, payouts = draw_table(setup)
    deal = Deal(
        setup=setup,
        order=tuple(order),
        means=tuple(map(tuple, (means[:1] if (means == means[0]).all() else means).tolist())),
        payouts=tuple(map(tuple, payouts.tolist())),
        opponents=(),
    )
    seats = {}
    for place, strategy in enumerate(setup.strategies):
        if not _alone(setup, strategy).strategy_problem():
            yield Progress(0.0)
            seats[place] = _Seat(deal, strategy)
    for played in range(rounds):
        dice = Turn.alone(seed, played + 1).dice
        for seat in seats.values():
            seat.play(dice)
        yield Progress(played / rounds)
    opponents = (Opponent(strategy=place, choices=tuple(seat.choices)) for place, seat in seats.items())
    yield Progress(1.0, replace(deal, opponents=tuple(opponents)))


def dealing_again(game: Game) -> Reports[Game]:
    """`game.again()`, with opponents from Python files as those are now."""
    deals = dealing(game.deal.setup, game.deal.rounds, game.deal.setup.seed)
    return mapped(deals, lambda deal: replace(game.again(), deal=deal))


def deal_game(setup: Experiment, rounds: int, seed: int) -> Game:
    """`dealing`, for callers that can wait."""
    return Game(deal=finish(dealing(setup, rounds, seed)))


def objections(setup: Experiment) -> list[str]:
    """A sentence for each strategy that would sit out a game of the setup's length."""
    named = zip(setup.strategy_names(), setup.strategies, strict=True)
    said = (_alone(setup, replace(strategy, name=name)).strategy_problem() for name, strategy in named)
    return list(filter(None, said))


def _alone(setup: Experiment, strategy: Strategy) -> Experiment:
    return replace(setup, strategies=(strategy,))


def advisers(deal: Deal) -> dict[str, Strategy]:
    """By name: the opponents, then every other strategy that can play. The Oracle would tell the truth."""
    found = dict(deal.seated)
    for strategy in _others(deal):
        found.setdefault(_alone(deal.setup, strategy).strategy_names()[0], strategy)
    situation = deal.setup.situation()
    return {name: s for name, s in found.items() if not s.sees_truth and not s.objection(situation)}


def _others(deal: Deal) -> list[Strategy]:
    """With contexts, those that see them: among many visitors, that takes reading their features."""
    plain = [kind() for kind in STRATEGIES]
    if not deal.setup.contexts:
        return plain
    readers: list[Strategy] = [each for each in plain if isinstance(each, Linear)]
    apart = [] if deal.groups.is_rough else [replace(each, by_context=True) for each in plain]
    return readers + [each for each in apart if each.separates_contexts()]


def first_adviser(deal: Deal) -> str:
    """Where there is no coach: a kind of UCB, which shows an average and a bonus for being little known."""
    strategy = LinUCB() if deal.groups.is_rough else UCB(by_context=bool(deal.setup.contexts))
    return _alone(deal.setup, strategy).strategy_names()[0]


def advice(game: Game, strategy: Strategy, names: Sequence[str]) -> Thought:
    """The strategy's next pull after the person's history, with its working."""
    seat = _Seat(game.deal, strategy, game.you.choices.tolist())
    return think(seat.mind, seat.turn(), names)


def advising(game: Game, strategy: Strategy, names: Sequence[str]) -> Reports[Thought]:
    """`advice` as a job, which a Python file needs."""
    if files := files_for_child([strategy]):
        yield from in_child(files, advising, game, strategy, names)
    else:
        yield Progress(1.0, advice(game, strategy, names))


def handing_over(game: Game, name: str, strategy: Strategy) -> Reports[Game]:
    """The strategy goes on from the person's history."""
    if files := files_for_child([strategy]):
        yield from in_child(files, handing_over, game, name, strategy)
        return
    seat = _Seat(game.deal, strategy, game.you.choices.tolist())
    for played in range(game.played, game.deal.rounds):
        seat.play()
        yield Progress(played / game.deal.rounds)
    yield Progress(1.0, game.pulled_by(name, seat.choices[game.played :]))
