"""One game proves little: each opponent plays the same machines many times, with fresh luck."""

from dataclasses import dataclass, replace

import msgspec
import numpy as np

from bandit_gui.casino.changes import Drift
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.floor import Floor, Stretch, payer_for
from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.payouts import floor_order
from bandit_gui.casino.player import REGRET
from bandit_gui.casino.shard import make_shards
from bandit_gui.core.arrays import Array
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.engine.isolation import files_for_child, in_child

REPLAYS = 1000


@dataclass(frozen=True)
class Replayed:
    rival: Contestant
    regrets: Array  # of each replay

    def share_beaten(self, regret: float) -> float:
        """The share of replays with more regret than this; a tie counts as half."""
        tied = np.isclose(self.regrets, regret, rtol=1e-6, atol=0)
        return float(((self.regrets > regret) & ~tied).mean() + tied.mean() / 2)


class _SameDrift(Floor):
    """In every run the means wander just as they did in the game."""

    def __init__(self, casino: Experiment, runs: range, truth: Array) -> None:
        super().__init__(msgspec.structs.replace(casino, change=None), runs, payer_for(casino.each_machine()))
        self._truth = truth

    def next_stretch(self, most: int) -> Stretch:
        stretch = super().next_stretch(most)
        rows = self._truth[stretch.noise.rows]
        means = [np.full_like(self.start_means, row[:, None]) for row in rows]
        return replace(stretch, means=means, best=np.array([each.max(axis=0) for each in means]))


def replaying(deal: Deal, runs: int = REPLAYS) -> Reports[list[Replayed]]:
    """The replays of every opponent but the Oracle."""
    if files := files_for_child(deal.setup.strategies):
        yield from in_child(files, replaying, deal, runs)
        return
    deal = deal.in_order(floor_order(deal.setup))  # machines swap along the row in which they were dealt
    casino, situation = deal.casino(), deal.setup.situation()
    seated = list(zip(deal.rivals, deal.seated.values(), strict=True))
    seated = [(rival, s) for rival, s in seated if not s.sees_truth and not s.objection(situation)]
    casino = msgspec.structs.replace(casino, runs=runs, strategies=tuple(s for _, s in seated))
    regrets = np.empty((len(seated), runs))
    for shard in make_shards(casino, doubting=False) if seated else ():
        if isinstance(casino.change, Drift):
            shard.floor = _SameDrift(casino, shard.runs, deal.truth)
        for _ in shard.advance(deal.rounds):
            yield Progress((shard.runs.start + len(shard.runs) * shard.floor.round / deal.rounds) / runs)
        for place, player in shard.players.items():
            regrets[place, shard.runs] = player.tally[REGRET]
    yield Progress(1.0, [Replayed(rival, row) for (rival, _), row in zip(seated, regrets, strict=True)])
