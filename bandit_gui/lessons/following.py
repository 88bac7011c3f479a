"""One short run of a strategy, with what it thought before each pull."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from bandit_gui.casino.advice import Voice
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.one_run import Round, rounds_of
from bandit_gui.casino.simulate import simulation
from bandit_gui.core.progress import Progress, Reports, part
from bandit_gui.engine.thinking import Thought


@dataclass(frozen=True)
class Pondering:
    """A thought, ready to be drawn."""

    thought: Thought
    voice: Voice


def voice_of(setup: Experiment, pull: str = "pull") -> Voice:
    """With figures that are short enough to add up in the head."""
    is_small = max(abs(machine.expected()) for machine in setup.each_machine()) < 2
    return Voice(
        setup.machine_names(),
        decimals=1 + is_small,
        pull=pull,
        advises=False,
        rounds_off=True,
        states_bonus=True,
    )


def following(setup: Experiment, first: int) -> Reports[list[Round]]:
    """The first strategy's rounds, from round `first` to the end."""
    alone = replace(setup, runs=1, strategies=setup.strategies[:1])
    played: Any = yield from part(simulation(alone), 0, 0.5)
    rounds = yield from part(rounds_of(played, 0, 1, range(first, setup.rounds + 1)), 0.5, 1)
    yield Progress(1.0, list(rounds.values()))
