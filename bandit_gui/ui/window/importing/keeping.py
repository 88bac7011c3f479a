"""Which strategies outlast an import: those that the user chose. What the app chose, it chooses afresh."""

from msgspec.structs import replace

from bandit_gui.casino.answering.horizon import explore_length
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.inference.samples import is_replay, size_of
from bandit_gui.files.experiments import presets
from bandit_gui.files.tables.experiment import rounds_for
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.ui.documents.document import Document


def with_own_strategies(fresh: Experiment, setup: Document[Experiment]) -> Experiment:
    earlier, length = setup.content, explore_length(fresh.rounds, len(fresh.machines))
    if not earlier.strategies or any(
        earlier.strategies == preset.strategies for preset in presets().values()
    ):
        return fresh
    # Undo's states know the import even if machines were removed since; the setup itself, after a restart.
    automatic = {pulls for past in setup.past() for pulls in _automatic_lengths(past)}
    strategies = (
        replace(each, pulls_per_machine=length)
        if isinstance(each, ExploreThenCommit) and each.pulls_per_machine in automatic
        else each
        for each in earlier.strategies
    )
    return replace(fresh, strategies=tuple(strategies))


def _automatic_lengths(setup: Experiment) -> set[int]:
    """What an import of these machines would have chosen for Explore, in any layout."""
    if not (sizes := list(filter(None, map(size_of, setup.each_machine())))):
        return set()
    games = (
        [rounds_for(min(sizes), replay=True)]
        if is_replay(setup)
        else map(rounds_for, (max(sizes), sum(sizes)))
    )
    return {explore_length(rounds, len(sizes)) for rounds in (*games, setup.rounds)}
