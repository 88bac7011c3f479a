"""An experiment that is ready to run on a table's machines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bandit_gui.casino.answering.horizon import explore_length
from bandit_gui.casino.experiment import MAX_STRATEGIES, Experiment
from bandit_gui.files.tables.options import TableOptions
from bandit_gui.files.tables.reading import Reading, read
from bandit_gui.files.tables.source import Source
from bandit_gui.strategies.averages import EpsilonGreedy
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle
from bandit_gui.strategies.thompson import Thompson

_FEWEST_ROUNDS, _USUAL_ROUNDS, _MOST_ROUNDS = 100, 1_000, 100_000
_PULLS_PER_STRATEGY, _MOST_CELLS = 10_000_000, 1_000_000_000
_FEWEST_RUNS, _STEADY_RUNS, _MOST_RUNS = 100, 400, 1_000


def load_table(path: Path, **options: Any) -> Experiment:
    """Takes the fields of `TableOptions`. Raises an InputError, which for a doubt is a `Question`."""
    if (reading := read(Source.of_file(path), TableOptions(**options))).problem:
        raise reading.problem
    return experiment_from(reading, path.stem)


def rounds_for(rows: int, replay: bool = False) -> int:
    """As many as the table has rows, so that the result is what would have happened instead."""
    return min(rows if replay or rows >= _FEWEST_ROUNDS else _USUAL_ROUNDS, _MOST_ROUNDS)


def runs_for(rounds: int, machines: int) -> int:
    """Enough for the ends of a 95% range to hold still, unless that would take many minutes."""
    wanted = min(max(_PULLS_PER_STRATEGY // rounds, _STEADY_RUNS), _MOST_RUNS)
    return max(min(wanted, _MOST_CELLS // (rounds * machines)), _FEWEST_RUNS)


def experiment_from(reading: Reading, title: str) -> Experiment:
    sizes, by_column = reading.sizes, reading.layout == "columns"
    replay = by_column and reading.options.replay
    rounds = rounds_for(min(sizes) if replay else max(sizes) if by_column else sum(sizes), replay)
    test_first = ExploreThenCommit(pulls_per_machine=explore_length(rounds, len(sizes)))
    return Experiment(
        title=title[:200],
        description=reading.summary()[:2000],
        rounds=rounds,
        runs=runs_for(rounds, len(sizes)),
        machines=tuple(reading.machines),
        strategies=(test_first, EpsilonGreedy(), UCB(), Thompson(), Oracle()),
    )


def with_strategies(imported: Experiment, own: Sequence[Strategy]) -> Experiment:
    """The import's A/B test stays first, if there is room: a length chosen for other machines is no rival."""
    test = imported.strategies[0]
    others = [each for each in own if replace(each, style=None) != test]
    return replace(imported, strategies=(test, *others)[-MAX_STRATEGIES:])
