"""One run of an experiment, pull by pull, exactly as the batch played it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from msgspec.structs import replace

from bandit_gui.casino.contexts import LinearContexts, NamedContexts
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.player import REGRET, Pulled
from bandit_gui.casino.shard import Shard, make_shards
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.arrays import Array
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.settings import Settings, about
from bandit_gui.core.words import counted, number
from bandit_gui.engine.isolation import files_for_child, holds_users_code, in_child
from bandit_gui.engine.renumbering import Translated
from bandit_gui.strategies.roles import Role
from bandit_gui.strategies.selectors import Best, Either, Proportional, Selector, Sometimes

MAX_CELLS = 10_000_000
_PER_MACHINE = ("n", "estimate", "score", "chance")
_OTHER_COLUMNS = 10


class Extent(Settings, frozen=True, kw_only=True):
    run: Annotated[int, about("Run", "Which of the runs to follow, from 1.", ge=1)] = 1
    rounds: Annotated[int, about("Rounds", "How many of its rounds to save, from the first.", ge=1)]


@dataclass
class TracedRun:
    """Arrays have a row for each round. Those with a column for each machine are from before its pull."""

    experiment: Experiment
    name: str
    run: int
    choices: Array
    payouts: Array
    means: Array  # the true one of the machine pulled
    regrets: Array
    contexts: Array  # the place of each
    features: Array
    counts: Array
    estimates: Array
    scores: Array
    chances: Array


def most_rounds(experiment: Experiment, strategies: int) -> int:
    columns = len(_PER_MACHINE) * experiment.machine_count() + _OTHER_COLUMNS
    return min(MAX_CELLS // (columns * strategies), experiment.rounds)


def trace_problem(experiment: Experiment, extent: Extent, strategies: int) -> str | None:
    if extent.run > experiment.runs:
        return f"There is no run {number(extent.run)}: the experiment has {counted(experiment.runs, 'run')}."
    if min(extent.rounds, experiment.rounds) > (most := most_rounds(experiment, strategies)):
        return (
            f"That trace would have more than the limit of {number(MAX_CELLS)} numbers. "
            f"Ask for its first {counted(most, 'round')} at most."
        )
    return None


def tracing(
    experiment: Experiment,
    run: int = 1,
    rounds: int | None = None,
    places: Sequence[int] | None = None,
    shown: Snapshot | None = None,
) -> Reports[list[TracedRun]]:
    """Plays the run's whole batch again, since a strategy's draws are dealt out over all of it.

    Users' code may have changed since the result that is `shown`, so it must first reach that result again.
    """
    extent = Extent(run=run, rounds=experiment.rounds if rounds is None else rounds)
    places = range(len(experiment.strategies)) if places is None else places
    if problem := experiment.problem() or trace_problem(experiment, extent, len(places)):
        raise InputError(problem)
    if files := files_for_child(experiment.strategies[place] for place in places):
        yield from in_child(files, tracing, experiment, run, rounds, places, shown)
        return
    yield Progress(0.0)
    rounds, names = min(extent.rounds, experiment.rounds), experiment.strategy_names()
    chosen = replace(experiment, strategies=tuple(experiment.strategies[place] for place in places))
    (shard,) = make_shards(chosen, holding=extent.run - 1)
    witnesses = [_Witness(chosen, names[place], extent.run, shard.runs, rounds) for place in places]
    yield from replaying(shard, [witness.see for witness in witnesses], range(1, rounds + 1), places, shown)
    yield Progress(1.0, [witness.traced for witness in witnesses])


def replaying(
    shard: Shard,
    watchers: Sequence[Callable[[Pulled], None]],
    rounds: range,
    places: Sequence[int],
    shown: Snapshot | None,
) -> Reports[Any]:
    """Show each player's watcher these rounds, and any later ones that are played to check the result."""
    is_users = shown and holds_users_code([shown.experiment.strategies[place] for place in places])
    checked_at = shown.round if shown and is_users else 0
    unwatched, end = rounds.start - 1, max(rounds[-1], checked_at)
    for until in sorted({*range(0, end, 100), unwatched, checked_at, end}):
        for _ in shard.advance(until):
            yield Progress(shard.floor.round / end)
        if until == unwatched:
            for player, watcher in zip(shard.players.values(), watchers, strict=True):
                player.watch(watcher)
        if shown and until == checked_at > 0:
            _expect_result(shard, shown, places)


def _expect_result(shard: Shard, shown: Snapshot, places: Sequence[int]) -> None:
    for place, player in zip(places, shard.players.values(), strict=True):
        regrets = (player.tally - player.unscored)[REGRET]
        if not np.allclose(regrets, shown.regrets[place, shard.runs], rtol=1e-9, atol=0):
            raise InputError(
                f"{shown.experiment.strategy_names()[place]} no longer plays as it did in this result. "
                "If its code has changed, run the experiment again. If not, it makes random numbers of its "
                "own, which no seed repeats."
            )


class _Witness:
    def __init__(self, experiment: Experiment, name: str, run: int, batch: range, rounds: int) -> None:
        situation = experiment.situation()
        self._column, self._row = batch.index(run - 1), 0
        choices, contexts = np.zeros((2, rounds), np.intp)
        payouts, means, regrets = np.zeros((3, rounds))
        features = np.zeros((rounds, situation.features))
        tables = np.full((len(_PER_MACHINE), rounds, situation.machines), np.nan)
        self.traced = TracedRun(
            experiment, name, run, choices, payouts, means, regrets, contexts, features, *tables
        )

    def see(self, pulled: Pulled) -> None:
        traced, row, column, turn = self.traced, self._row, self._column, pulled.turn
        if row == len(traced.choices):
            return
        self._row += 1
        choice, truth, n = pulled.machine[column], pulled.truth[:, column], pulled.seen.n[:, column]
        traced.choices[row], traced.payouts[row], traced.counts[row] = choice, pulled.amount[column], n
        traced.means[row], traced.regrets[row] = truth[choice], truth.max() - truth[choice]
        if turn.context:
            traced.contexts[row], traced.features[row] = (
                turn.context.which[column],
                turn.context.features[:, column],
            )
        is_opening = pulled.opens and not n.all()  # the rule may still have run, for the other runs' sake
        notes = {} if is_opening else turn.notes or {}
        own = next((values for label, values in notes.items() if turn.roles[label] is Role.ESTIMATE), None)
        traced.estimates[row] = (
            np.where(n > 0, pulled.seen.q[:, column], np.nan) if own is None else own[:, column]
        )
        if not is_opening and (scores := _scores_of(pulled.selector, column)) is not None:
            traced.scores[row] = scores[:, column]
        if pulled.selector.knows_chances and (is_opening or not turn.has_drawn):
            traced.chances[row] = pulled.selector.chances()[:, column]


def _scores_of(selector: Selector, column: int) -> Array | None:
    """The numbers that it goes by, if any."""
    match selector:
        case Best(scores=scores) if scores.dtype != bool:
            return scores
        case Translated() if (inner := _scores_of(selector.inner, column)) is not None:
            return selector.numbering.by_machine(inner)
        case Proportional():
            return selector.weights
        case Sometimes():
            return _scores_of(selector.exploit, column)
        case Either():
            return _scores_of(selector.first if selector.condition[column] else selector.second, column)
    return None


def trace_rows(traces: Sequence[TracedRun]) -> Iterator[Sequence[Any]]:
    """A header, then a row for each strategy and round."""
    for place, traced in enumerate(traces):
        columns = _columns(traced)
        if not place:
            yield list(columns)
        yield from zip(*columns.values(), strict=True)


def _columns(traced: TracedRun) -> dict[str, list[Any]]:
    experiment, rounds = traced.experiment, np.arange(1, len(traced.choices) + 1)
    machines, contexts = experiment.machine_names(), experiment.contexts
    columns: dict[str, list[Any]] = {
        "strategy": [traced.name] * len(rounds),
        "run": [traced.run] * len(rounds),
        "round": rounds.tolist(),
    }
    if isinstance(contexts, NamedContexts):
        columns["context"] = np.array(contexts.names(), object)[traced.contexts].tolist()
    elif isinstance(contexts, LinearContexts):
        if contexts.visitors:
            columns["visitor"] = (traced.contexts + 1).tolist()
        for name, values in zip(contexts.names(), traced.features.T[1:], strict=True):
            columns[f"feature {name}"] = values.tolist()
    columns["machine"] = np.array(machines, object)[traced.choices].tolist()
    columns["payout"] = traced.payouts.tolist()
    if (feedback := experiment.situation().feedback).is_late:
        known = [feedback.known(pulls) for pulls in range(len(rounds) + feedback.delay + feedback.batch + 1)]
        columns["known_after_round"] = np.searchsorted(known, rounds).tolist()
    columns["true_mean"], columns["regret"] = traced.means.tolist(), traced.regrets.tolist()
    tables = traced.counts.astype(np.intp), traced.estimates, traced.scores, traced.chances
    for word, table in zip(_PER_MACHINE, tables, strict=True):
        for name, values in zip(machines, table.T, strict=True):
            columns[f"{word} {name}"] = np.where(np.isnan(values), np.array(None), values).tolist()
    return columns
