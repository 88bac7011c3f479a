"""The results table, and the sentences on who learned best."""

from dataclasses import astuple, dataclass

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, decimals_apart, fixed, listed, number, percent, percent_decimals
from bandit_gui.gridworld.shard import EXPLORED, TOTAL
from bandit_gui.gridworld.simulate import Snapshot

_ROUNDING = 1e-9  # values that differ by less than this share are the same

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
    value_decimals = min(decimals_apart((row.policy_value for row in rows), 4, _ROUNDING), 12)
    reward_decimals = min(decimals_apart((row.reward_per_step for row in rows), 3, _ROUNDING), 12)
    optimal_decimals = percent_decimals(row.optimal_share for row in rows)
    explored_decimals = percent_decimals(row.explored_share for row in rows)
    return [
        [
            row.name,
            fixed(row.policy_value, value_decimals)
            + (
                ""
                if row.policy_value_margin is None
                else f" ± {fixed(row.policy_value_margin, value_decimals)}"
            ),
            percent(row.optimal_share, optimal_decimals),
            fixed(row.reward_per_step, reward_decimals),
            percent(row.explored_share, explored_decimals),
        ]
        for row in rows
    ]


def verdict(snapshot: Snapshot) -> str:
    """Whose policy is best on average, whether that is more than luck, and who collected most meanwhile."""
    rows = standings(snapshot)
    sentences = [_ranking_sentence(snapshot, rows)]
    best = max(rows, key=lambda row: row.policy_value)
    surest = max(rows, key=lambda row: row.optimal_share)
    if surest.optimal_share > best.optimal_share and not _level(surest.policy_value, best.policy_value):
        sentences.append(
            f"{surest.name} found the optimum in more runs, but missed it by more in the others."
        )
    richest = _clearly_richest(snapshot)
    if richest is not None and (rows[richest] is not best or snapshot.setup.plot == "total"):
        sentences.append(f"{rows[richest].name} collected the most while learning.")
    if any(row.floored_share for row in rows):
        floor = number(snapshot.optimum.floor)
        sentences.append(f"Policies that circle for ever, or are worth less than {floor}, count as {floor}.")
    return " ".join(sentences)


def _clearly_richest(snapshot: Snapshot) -> int | None:
    """The learner that has collected more than any other, if that is more than luck."""
    totals = snapshot.tallies[:, -1, TOTAL]
    if len(totals.mean) < 2:
        return None
    second, first = totals.mean.argsort()[-2:].tolist()
    luck = 0 if totals.margin is None else np.hypot(*totals.margin[[first, second]])
    is_clear = totals.mean[first] - totals.mean[second] > luck + _ROUNDING * abs(totals.mean[first])
    return int(first) if is_clear else None


def _ranking_sentence(snapshot: Snapshot, rows: list[Standing]) -> str:
    ranked = sorted(range(len(rows)), key=lambda place: -rows[place].policy_value)
    best = rows[ranked[0]]
    values = best.policy_value, snapshot.optimum.value
    value, optimum = (number(each, 4, decimals_apart(values, 4, _ROUNDING)) for each in values)
    worth = f"worth {value} of a possible {optimum}"
    if len(rows) == 1:
        return f"{best.name} has a policy {worth}."
    if len(level := [row.name for row in rows if _level(row.policy_value, best.policy_value)]) > 1:
        return f"{listed([f'“{name}”' for name in level])} are level, with policies {worth}."
    lead = Estimate.of(snapshot.values[ranked[0]] - snapshot.values[ranked[1]])
    if lead.margin is None:
        return f"{best.name} has the best policy, {worth}; but one run cannot tell skill from luck."
    judgement = "is more than luck" if lead.mean > lead.margin else "could still be luck"
    return (
        f"{best.name} has the best policy on average, {worth}: over {counted(lead.count, 'run')}, "
        f"its lead over {rows[ranked[1]].name} {judgement}."
    )


def _level(values: Array | float, other: float) -> Array:
    return np.isclose(values, other, rtol=_ROUNDING, atol=0)
