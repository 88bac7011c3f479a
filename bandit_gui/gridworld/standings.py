"""The results table, and the sentences on who learned best."""

from dataclasses import astuple, dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, decimals_for, fixed, listed, number, percent
from bandit_gui.gridworld.shard import EXPLORED, TOTAL
from bandit_gui.gridworld.simulate import Snapshot

COLUMNS = {
    "Learner": "Each one learned in the same world with the same luck.",
    "Policy value": "What a trip is worth if it always takes its best Q; ± is the 95% interval.",
    "Optimal runs": "The share of runs in which that policy is as good as the best there is.",
    "Reward per step": "All it collected while learning, divided by the steps taken.",
    "Explored": "The share of the cells it could stand on that it has stood on.",
}


@dataclass(frozen=True)
class Standing:
    name: str
    policy_value: float
    policy_value_se: float | None  # none for a single run
    policy_value_margin: float | None
    optimal_share: float
    floored_share: float  # the runs whose policy counts as the floor
    reward_per_step: float
    explored_share: float

    def figures(self) -> tuple[float, ...]:
        """The numbers under `COLUMNS`, after the name."""
        return self.policy_value, self.optimal_share, self.reward_per_step, self.explored_share


def standings(snapshot: Snapshot) -> list[Standing]:
    """A row for each learner, in the setup's order."""
    rows, optimum = [], snapshot.optimum
    for name, values, tally in zip(
        snapshot.setup.learner_names(), snapshot.values, snapshot.tallies.mean[:, -1].tolist(), strict=True
    ):
        value = Estimate.of(values)
        rows.append(
            Standing(
                name,
                float(value.mean),
                None if value.error is None else float(value.error),
                None if value.margin is None else float(value.margin),
                float(np.mean(_level(values, optimum.value) | (values > optimum.value))),
                float(np.mean(values <= optimum.floor)),
                tally[TOTAL] / int(snapshot.checkpoints[-1]),
                tally[EXPLORED],
            )
        )
    return rows


def table_of(rows: list[Standing]) -> list[list[str | float | None]]:
    """A header and every figure, for a CSV file."""
    return [list(Standing.__annotations__), *(list(astuple(row)) for row in rows)]


def written(rows: list[Standing]) -> list[list[str]]:
    value_decimals = min(decimals_for(max(abs(row.policy_value) for row in rows), 4), 8)
    reward_decimals = min(decimals_for(max(abs(row.reward_per_step) for row in rows)), 8)
    return [
        [
            row.name,
            fixed(row.policy_value, value_decimals)
            + (
                ""
                if row.policy_value_margin is None
                else f" ± {fixed(row.policy_value_margin, value_decimals)}"
            ),
            percent(row.optimal_share),
            fixed(row.reward_per_step, reward_decimals),
            percent(row.explored_share),
        ]
        for row in rows
    ]


def verdict(snapshot: Snapshot) -> str:
    """Whose policy is best, whether that is more than luck, and who collected most meanwhile."""
    rows = standings(snapshot)
    sentences = [_ranking_sentence(snapshot, rows)]
    richest, best = max(rows, key=lambda r: r.reward_per_step), max(rows, key=lambda r: r.policy_value)
    if richest.reward_per_step > best.reward_per_step:
        sentences.append(f"{richest.name} collected the most while learning.")
    if any(row.floored_share for row in rows):
        floor = number(snapshot.optimum.floor)
        sentences.append(f"Policies that circle for ever, or are worth less than {floor}, count as {floor}.")
    return " ".join(sentences)


def _ranking_sentence(snapshot: Snapshot, rows: list[Standing]) -> str:
    ranked = sorted(range(len(rows)), key=lambda place: -rows[place].policy_value)
    best = rows[ranked[0]]
    worth = f"worth {number(best.policy_value, 4)} of a possible {number(snapshot.optimum.value, 4)}"
    if len(rows) == 1:
        return f"{best.name} has a policy {worth}."
    if len(level := [row.name for row in rows if _level(row.policy_value, best.policy_value)]) > 1:
        return f"{listed([f'“{name}”' for name in level])} are level, with policies {worth}."
    lead = Estimate.of(snapshot.values[ranked[0]] - snapshot.values[ranked[1]])
    opening = f"{best.name} has the best policy, {worth}"
    if lead.margin is None:
        return f"{opening}; but one run cannot tell skill from luck."
    judgement = "is more than luck" if lead.mean > lead.margin else "could still be luck"
    return f"{opening}: over {counted(lead.count, 'run')}, its lead {judgement}."


def _level(values: Array | float, other: float) -> Array:
    return np.isclose(values, other, rtol=1e-9, atol=0)
