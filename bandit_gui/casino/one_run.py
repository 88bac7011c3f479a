"""What a strategy thought in some rounds of one run, exactly as the batch played it."""

from typing import NamedTuple

from msgspec.structs import replace

from bandit_gui.casino.contexts import NamedContexts
from bandit_gui.casino.player import Pulled
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.casino.tracing import replaying
from bandit_gui.core.arrays import Array
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.engine.isolation import files_for_child, in_child
from bandit_gui.engine.thinking import Thought, thought_of

_TRIAL_CELLS = 16_000
_PAGE_CELLS, _LONGEST_PAGE = 2_000, 100


class Round(NamedTuple):
    thought: Thought
    payout: float
    truth: Array  # each machine's mean
    context: str  # its name, if it has one


def page_around(round_number: int, shown: Snapshot) -> range:
    """The rounds, from 1, that are worth playing again for the sake of this one."""
    length = min(max(_PAGE_CELLS // shown.experiment.machine_count(), 4), _LONGEST_PAGE)
    first = round_number - (round_number - 1) % length
    return range(first, min(first + length, shown.round + 1))


def rounds_of(shown: Snapshot, place: int, run: int, page: range) -> Reports[dict[int, Round]]:
    """Of the strategy at that place in the result. Runs and rounds count from 1."""
    experiment = replace(shown.experiment, strategies=(shown.experiment.strategies[place],))
    if files := files_for_child(experiment.strategies):
        yield from in_child(files, rounds_of, shown, place, run, page)
        return
    yield Progress(0.0)
    (shard,) = make_shards(experiment, holding=run - 1)
    player, column, contexts = shard.players[0], shard.runs.index(run - 1), experiment.contexts
    names = contexts.names() if isinstance(contexts, NamedContexts) else []
    rounds: dict[int, Round] = {}

    def see(pulled: Pulled) -> None:
        if len(rounds) < len(page):
            turn, choice = pulled.turn, int(pulled.machine[column])
            rounds[page[len(rounds)]] = Round(
                thought_of(player.mind, turn, pulled.selector, choice, column, _TRIAL_CELLS),
                float(pulled.amount[column]),
                pulled.truth[:, column].astype(float),
                names[turn.context.which[column]] if names and turn.context else "",
            )

    yield from replaying(shard, [see], page, [place], shown)
    yield Progress(1.0, rounds)
