"""A game's table of payouts: a function of the setup and its seed alone, the same on every system."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from bandit_gui.casino.changes import Drift, Script
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.floor import Floor, payer_for, starting_means
from bandit_gui.casino.machines import Drawn, InOrder, Machine
from bandit_gui.core.arrays import Array
from bandit_gui.core.luck import Stream

_DIGITS = 6  # kept of a number's noise; systems differ in the sixteenth


def draw_table(setup: Experiment) -> tuple[list[int], Array, Array]:
    """The setup's machine at each place on the floor, then the true means and payouts as (rounds, places)."""
    count = setup.machine_count()
    order = floor_order(setup)
    casino = casino_of(setup, order, _first_means(setup)[order])
    machines = casino.each_machine()
    floor = Floor(casino, range(1), payer_for(machines), precise=True)
    luck = Stream(setup.seed, "game payouts", range(count))  # each place has luck of its own
    step = setup.change.step if isinstance(setup.change, Drift) else 0.0
    means, payouts, owners = (np.empty((setup.rounds, count)) for _ in range(3))
    while floor.round < setup.rounds:
        stretch = floor.next_stretch(setup.rounds - floor.round)
        rounds = stretch.noise.rows
        truth = np.array(stretch.means)[:, :, 0]
        means[rounds] = _rounded(truth, step) if step else truth
        places = np.broadcast_to(np.arange(count), truth.shape)
        payouts[rounds] = replace(stretch, noise=luck.block(rounds, True)).pay(..., places, means[rounds])
        owners[rounds] = (places + rounds.start // getattr(setup.change, "every", setup.rounds + 1)) % count
    for place, machine in enumerate(machines):
        if machine.drift_range is not None:  # the others pay listed amounts, which are exact already
            paid = owners == place
            payouts[paid] = _rounded(payouts[paid], max(machine.deviation(), step))
    return order, means, payouts


def is_shuffled(setup: Experiment) -> bool:
    """A worked example is not: its A must be the slide's A."""
    return not any(isinstance(entry, InOrder) for entry in setup.machines)


def floor_order(setup: Experiment) -> list[int]:
    """The setup's machine at each place."""
    lots = Stream(setup.seed, "game order", range(1)).bits(range(setup.machine_count()))[:, 0]
    shuffled: list[int] = lots.argsort(kind="stable").tolist()
    if is_shuffled(setup):
        return shuffled
    # Random machines come best first, so each group of them is still shuffled within itself.
    starts = {machine: group.start for group in setup.situation().ranked for machine in group}
    return sorted(shuffled, key=lambda machine: starts.get(machine, machine))


def casino_of(setup: Experiment, order: Sequence[int], first_means: Array) -> Experiment:
    """The setup with its machines in the floor's order, and the drawn ones given their means."""
    entries = machine_entries(setup)
    machines = [
        entry.with_mean(mean) if isinstance(entry, Drawn) else entry
        for entry, mean in zip([entries[index] for index in order], first_means.tolist(), strict=True)
    ]
    change = setup.change.reordered(order) if isinstance(setup.change, Script) else setup.change
    contexts = setup.contexts and setup.contexts.reordered(order)
    return msgspec.structs.replace(setup, machines=tuple(machines), change=change, contexts=contexts)


def machine_entries(setup: Experiment) -> list[Machine | Drawn]:
    """For each machine, the entry of the setup that it comes from."""
    return [e for e in setup.machines for _ in range(e.count if isinstance(e, Drawn) else 1)]


def _first_means(setup: Experiment) -> Array:
    means = starting_means(setup, range(1))[:, 0]
    for index, entry in enumerate(machine_entries(setup)):
        if isinstance(entry, Drawn) and entry.kind != "bernoulli":  # win chances need no logarithm
            means[index] = _rounded(means[index], entry.variety)
    return means


def _rounded(values: Array, noise: float) -> Array:
    """Without the last digits, in which one system's logarithm or cosine differs from another's."""
    size = max(noise, float(np.abs(values).max()) * 1e-9, 1e-290)
    exponent = int(f"{size:e}".partition("e")[2])
    return np.round(values, _DIGITS - 1 - exponent) + 0.0
