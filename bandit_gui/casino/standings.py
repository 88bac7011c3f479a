"""The results table, and the sentences on who did best."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.answering.worth import worth_of
from bandit_gui.casino.even_split import COLUMN, EXPLANATION, EvenSplit
from bandit_gui.casino.extras import missed, on_best_machine
from bandit_gui.casino.machines import InOrder
from bandit_gui.casino.player import BEST_PULLS, PAID, REGRET
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import (
    counted,
    decimals_apart,
    decimals_for,
    fixed,
    listed,
    number,
    percent,
    percent_decimals,
)

_ROUNDING = 1e-9  # equal pulls in another order add up to regrets that differ by this share
_ON_LISTS = (
    " Payoff is what the lists really paid. Regret and % of Oracle count each pull at its list's average, "
    "so they can rank the strategies differently."
)

COLUMNS = {
    "Strategy": "Each one played the same machines with the same luck.",
    "Payoff per round": "All it was paid, less any stake, divided by the rounds played.",
    "% of Oracle": "Its payoff as a share of what always pulling the best machine earns, luck aside.",
    "Regret": "What the choices cost against always pulling the best machine; ± is the 95% interval.",
    "Best machine": "The share of its pulls that went to the truly best machine.",
    "Runs won": "The share of runs in which it had the lowest regret, the Oracle aside. Ties are shared.",
}


@dataclass(frozen=True)
class Standing:
    """One strategy's row. None stands for a figure that does not exist."""

    name: str
    payoff_per_round: float
    share_of_oracle: float | None  # none where even the Oracle loses money
    regret: float
    regret_se: float | None  # none for a single run
    regret_margin: float | None
    best_machine_share: float
    share_of_runs_won: float | None  # none for the Oracle

    def figures(self) -> tuple[float | None, ...]:
        """The numbers under `COLUMNS`, after the name."""
        shares = self.best_machine_share, self.share_of_runs_won
        return self.payoff_per_round, self.share_of_oracle, self.regret, *shares


def standings(snapshot: Snapshot) -> list[Standing]:
    """A row for each strategy, in the experiment's order."""
    experiment, rounds = snapshot.experiment, snapshot.scored
    learners = _learners(snapshot)
    wins = {}
    if learners:
        regrets = snapshot.regrets[learners]
        winners = regrets <= regrets.min(axis=0) * (1 + _ROUNDING)
        wins = dict(zip(learners, (winners / winners.sum(axis=0)).mean(axis=1).tolist(), strict=True))
    rows = []
    for place, name in enumerate(experiment.strategy_names()):
        tally, regret = snapshot.now.mean[place].tolist(), snapshot.now[place, REGRET]
        oracle = snapshot.oracle_payoff * rounds
        rows.append(
            Standing(
                name,
                tally[PAID] / rounds - experiment.stake,
                1 - tally[REGRET] / oracle if oracle > 0 else None,
                tally[REGRET],
                None if regret.error is None else float(regret.error),
                None if regret.margin is None else float(regret.margin),
                tally[BEST_PULLS] / rounds,
                wins.get(place),
            )
        )
    return rows


def columns(split: EvenSplit | None) -> dict[str, str]:
    """The headings of `written`."""
    return COLUMNS | ({COLUMN: EXPLANATION} if split else {})


def written(rows: list[Standing], split: EvenSplit | None = None) -> list[list[str]]:
    """The rows as text, with enough decimals to tell them apart."""
    gains = split.written() if split else []
    payoff_decimals = decimals_apart((row.payoff_per_round for row in rows), 4)
    regret_decimals = decimals_apart((row.regret for row in rows), 4, _ROUNDING)
    of_oracle = _shares([row.share_of_oracle for row in rows])
    on_best = _shares([row.best_machine_share for row in rows])
    won = _shares([row.share_of_runs_won for row in rows])
    return [
        [
            row.name,
            fixed(row.payoff_per_round, payoff_decimals),
            of_oracle[place],
            fixed(row.regret, regret_decimals)
            + ("" if row.regret_margin is None else f" ± {fixed(row.regret_margin, regret_decimals)}"),
            on_best[place],
            won[place],
            *gains[place : place + 1],
        ]
        for place, row in enumerate(rows)
    ]


def _shares(column: list[float | None]) -> list[str]:
    decimals = percent_decimals((share for share in column if share is not None), 1)
    return ["–" if share is None else percent(share, decimals) for share in column]


def verdict(snapshot: Snapshot) -> str:
    """Who has the lowest average regret, and whether the lead over the next is more than luck."""
    sentence = _ranking_sentence(snapshot) + _on_runs_won(snapshot)
    if snapshot.table:  # among machines that may all be alike, no strategy's lead means anything
        worth = worth_of(snapshot).headline
        sentence = f"{sentence} {worth}" if snapshot.table.evidence.differ else worth
    if snapshot.scored < snapshot.round:
        sentence += f" The table counts only {scored_rounds(snapshot)}."
    if any(isinstance(entry, InOrder) for entry in snapshot.experiment.machines):
        sentence += _ON_LISTS
    if snapshot.experiment.stake and snapshot.oracle_payoff <= 0:
        if snapshot.experiment.contexts or snapshot.experiment.change:  # some rounds may still be worth it
            sentence += " On average over all rounds, not even the Oracle wins more than the stake."
        else:
            sentence += " Not even the best machine pays more than the stake: it is better not to play."
    sentence += on_best_machine(snapshot.experiment)
    return " ".join([*missed(snapshot.experiment), sentence])


def scored_rounds(snapshot: Snapshot) -> str:
    return f"rounds {number(snapshot.round - snapshot.scored + 1)} to {number(snapshot.round)}"


def _ranking_sentence(snapshot: Snapshot) -> str:
    names, regret = snapshot.experiment.strategy_names(), snapshot.now.mean[:, REGRET]
    ranked = sorted(_learners(snapshot), key=lambda place: regret[place])
    if len(ranked) < 2:
        return "Add another strategy that has to learn, to see which does better."
    first, second = ranked[:2]
    level = [
        names[place] for place in ranked if np.isclose(regret[place], regret[first], rtol=_ROUNDING, atol=0)
    ]
    if len(level) > 1:
        return f"{listed(level)} are level, with a regret of {number(regret[first])}."
    lead = Estimate.of(snapshot.regrets[second] - snapshot.regrets[first])
    name, gap, margin = names[first], float(lead.mean), lead.margin
    when = "" if snapshot.finished else " so far"
    if margin is None:
        return (
            f"{name} has the lowest regret{when}, {number(gap)} less than {names[second]}; "
            "but one run cannot tell skill from luck."
        )
    decimals = max(decimals_for(float(margin), 2), decimals_for(gap, 1)) if margin else decimals_for(gap)
    decimals = min(decimals, decimals_for(gap, 6))
    return (
        f"{name} has the lowest average regret{when}, {fixed(gap, decimals)} ± "
        f"{fixed(float(margin), decimals)} less than {names[second]}: over {counted(lead.count, 'run')}, "
        f"that {'is more than luck' if gap > margin else 'could still be luck'}."
    )


def _on_runs_won(snapshot: Snapshot) -> str:
    """The lowest average and the most wins can belong to different strategies, as the table then shows."""
    rows = [row for row in standings(snapshot) if row.share_of_runs_won is not None]
    if not rows:
        return ""
    lowest = min(rows, key=lambda row: row.regret)
    most = max(rows, key=lambda row: row.share_of_runs_won or 0)
    lead_in_wins = (most.share_of_runs_won or 0) - (lowest.share_of_runs_won or 0)
    if lead_in_wins <= _ROUNDING or most.regret <= lowest.regret * (1 + _ROUNDING):
        return ""
    return f" {most.name} won more of the runs, but fell further behind when it lost."


def _learners(snapshot: Snapshot) -> list[int]:
    return [place for place, strategy in enumerate(snapshot.experiment.strategies) if not strategy.sees_truth]
