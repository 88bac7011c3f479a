"""An experiment that is ready to run on imported machines."""

from bandit_gui.casino.experiment import Experiment
from bandit_gui.files.tables.reading import Reading
from bandit_gui.strategies.averages import EpsilonGreedy
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.optimism import UCB
from bandit_gui.strategies.simple import ExploreThenCommit, Oracle
from bandit_gui.strategies.thompson import Thompson

MOST_ROUNDS = 100_000
_FEWEST_ROUNDS, _USUAL_ROUNDS = 100, 1_000
_PULLS_PER_STRATEGY, _FEWEST_RUNS, _MOST_RUNS = 5_000_000, 50, 1_000


def experiment_from(reading: Reading, title: str, strategies: tuple[Strategy, ...] = ()) -> Experiment:
    """As many rounds as the table has rows, so that the result is what would have happened instead."""
    lengths = [len(machine.values) for machine in reading.machines]
    if reading.plan.replay:
        rounds = min(lengths)
    else:
        rows = max(lengths) if reading.plan.layout == "columns" else sum(lengths)
        rounds = rows if rows >= _FEWEST_ROUNDS else _USUAL_ROUNDS
    rounds = min(rounds, MOST_ROUNDS)
    test_first = ExploreThenCommit(pulls_per_machine=max(rounds // (10 * len(lengths)), 1))
    return Experiment(
        title=title[:200],
        description=reading.summary()[:2000],
        rounds=rounds,
        runs=min(max(_PULLS_PER_STRATEGY // rounds, _FEWEST_RUNS), _MOST_RUNS),
        machines=tuple(reading.machines),
        strategies=strategies or (test_first, EpsilonGreedy(), UCB(), Thompson(), Oracle()),
    )
