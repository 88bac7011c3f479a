"""The results table, and the sentences on who learned best."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np

from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, decimals_apart, fixed, number, percent, percent_decimals
from bandit_gui.gridworld import measures
from bandit_gui.gridworld.learners import Explorer
from bandit_gui.gridworld.measures import ROUNDING, Contest, are_level, measures_of, quoted
from bandit_gui.gridworld.shard import EXPLORED, TOTAL
from bandit_gui.gridworld.simulate import Snapshot

_INTERVAL = " ± is the 95% interval."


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


class StandingsColumn(NamedTuple):
    title: str
    meaning: str
    values: Sequence[str | float | None]
    texts: list[str]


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
                float(np.mean(are_level(values, optimum.value) | (values > optimum.value))),
                float(np.mean(values <= optimum.floor)),
                tally[TOTAL] / int(snapshot.checkpoints[-1]),
                tally[EXPLORED],
            )
        )
    return rows


def table_of(snapshot: Snapshot, plot: str) -> list[list[str | float | None]]:
    """A header and every figure, for a CSV file."""
    header, rows = list(Standing.__annotations__), [list(astuple(row)) for row in standings(snapshot)]
    if plot.startswith("trip_"):
        header += [plot, f"{plot}_margin"]
        for row, figure in zip(rows, measures_of(snapshot, plot)[0].figures, strict=True):
            margin = figure.margin if figure else None
            row += [float(figure.mean) if figure else None, None if margin is None else float(margin)]
    return [[*header], *rows]


def columns(snapshot: Snapshot, plot: str) -> list[StandingsColumn]:
    """The table that goes with a plot. What the plot measures comes first."""
    rows, names = standings(snapshot), snapshot.setup.learner_names()
    own = [_column(each) for each in measures_of(snapshot, plot)]
    rest = _policy_columns(rows) * _ends_with_the_steps(snapshot, plot)
    if not plot.startswith("trip_"):
        rest += [
            _column(each)
            for each in (measures.reward_per_step(snapshot), measures.explored(snapshot))
            if not (own and own[0].title == each.title)
        ]
    return [
        StandingsColumn("Learner", "Each one learned in the same world with the same luck.", names, names),
        *own,
        *rest,
    ]


def _ends_with_the_steps(snapshot: Snapshot, plot: str) -> bool:
    """Otherwise the plot goes on past the step at which the policies were judged, and would belie them."""
    return not (plot.startswith("trip_") and snapshot.setup.walks_on())


def _column(measure: Contest) -> StandingsColumn:
    values = [float(figure.mean) if figure else None for figure in measure.figures]
    return StandingsColumn(measure.title, measure.meaning + _INTERVAL, values, measure.texts())


def _policy_columns(rows: list[Standing]) -> list[StandingsColumn]:
    values, shares = [row.policy_value for row in rows], [row.optimal_share for row in rows]
    decimals, margins = (
        min(decimals_apart(values, 4, ROUNDING), 12),
        [row.policy_value_margin for row in rows],
    )
    texts = [
        fixed(value, decimals) + ("" if margin is None else f" ± {fixed(margin, decimals)}")
        for value, margin in zip(values, margins, strict=True)
    ]
    return [
        StandingsColumn(
            "Policy value", "What a trip is worth if it always takes its best Q." + _INTERVAL, values, texts
        ),
        StandingsColumn(
            "Optimal runs",
            "The share of runs in which that policy is as good as the best there is.",
            shares,
            [percent(share, percent_decimals(shares)) for share in shares],
        ),
    ]


def verdict(snapshot: Snapshot, plot: str = "value") -> str:
    """Who leads by what the plot measures, whether that is more than luck, and whose policy is best."""
    rows, own = standings(snapshot), measures_of(snapshot, plot)
    sentences = own[0].sentences(snapshot.setup.learner_names()) if own else []
    if _ends_with_the_steps(snapshot, plot):
        sentences.append(_ranking_sentence(snapshot, rows))
        sentences += [] if own else _other_leaders(snapshot, rows)
        sentences += _still_hoping(snapshot, rows)
        if any(row.floored_share for row in rows):
            floor = number(snapshot.optimum.floor)
            sentences.append(
                f"Policies that circle for ever, or are worth less than {floor}, count as {floor}."
            )
    return " ".join(sentences)


def _other_leaders(snapshot: Snapshot, rows: list[Standing]) -> list[str]:
    sentences, totals = [], measures.total_reward(snapshot)
    best = max(rows, key=lambda row: row.policy_value)
    surest = max(rows, key=lambda row: row.optimal_share)
    if surest.optimal_share > best.optimal_share and not are_level(surest.policy_value, best.policy_value):
        sentences.append(
            f"{surest.name} found the optimum in more runs, but missed it by more in the others."
        )
    if len(rows) > 1 and totals.is_lead_clear() and (richest := rows[totals.ranking()[0][0]]) is not best:
        sentences.append(f"{richest.name} collected the most while learning.")
    return sentences


def _still_hoping(snapshot: Snapshot, rows: list[Standing]) -> list[str]:
    """An exit ends the bonuses too. While they add up to more than it pays, the best Q leads away from it."""
    best = snapshot.optimum.value
    names = [
        row.name
        for row, learner, hope in zip(rows, snapshot.setup.learners, snapshot.hopes, strict=True)
        if isinstance(learner, Explorer)
        and learner.backs_up_bonus()
        and row.policy_value < 0.5 * best
        and hope > 1.1 * best > 0
    ]
    if not (names and snapshot.finished):
        return []
    return [
        f"For {quoted(names)} the bonuses still promise more than any trip pays, so exploring goes on. "
        "Try more steps, or a smaller bonus."
    ]


def _ranking_sentence(snapshot: Snapshot, rows: list[Standing]) -> str:
    ranked = sorted(range(len(rows)), key=lambda place: -rows[place].policy_value)
    best = rows[ranked[0]]
    values = best.policy_value, snapshot.optimum.value
    value, optimum = (number(each, 4, decimals_apart(values, 4, ROUNDING)) for each in values)
    worth = f"worth {value} of a possible {optimum}"
    if len(rows) == 1:
        return f"{best.name} has a policy {worth}."
    if len(level := [row.name for row in rows if are_level(row.policy_value, best.policy_value)]) > 1:
        return f"{quoted(level)} are level, with policies {worth}."
    lead = Estimate.of(snapshot.values[ranked[0]] - snapshot.values[ranked[1]])
    if lead.margin is None:
        return f"{best.name} has the best policy, {worth}; but one run cannot tell skill from luck."
    judgement = "is more than luck" if lead.mean > lead.margin else "could still be luck"
    return (
        f"{best.name} has the best policy on average, {worth}: over {counted(lead.count, 'run')}, "
        f"its lead over {rows[ranked[1]].name} {judgement}."
    )
