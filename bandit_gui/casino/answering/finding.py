"""Which machine is best, how sure that is, and what to do next, in words."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.answering.planning import Plan, plan_for
from bandit_gui.casino.inference.evidence import LONG_SHOT, Sample
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import counted, decimals_apart, decimals_for, fixed, listed, number, percent

COLUMNS = {
    "Machine": "From the highest average to the lowest.",
    "Pulls": "How many payouts the table has for it.",
    "Average": "Its average payout in the table.",
    "Low": "The low end of the 95% interval, in which its true mean probably lies.",
    "High": "The high end of that interval.",
}
_CHANCE_BEST = "The chance that its true mean is the highest of all."
_EXPECTED_LOSS = "What choosing it for good is expected to cost, against the truly best machine."
NEXT_PULLS = {"Next pulls": "Its share of the pulls that are still needed."}
ON_ODDS = "Chance best and expected loss assume that the machines differ, which this table does not show."
ON_WORDS = "A machine is one of your variants, and a pull is one try of it, such as one visitor."
_FEW_PULLS = 30
_EVEN_WITHIN = 1.2  # times the smallest share
_LISTED_SHARES = 4


@dataclass(frozen=True)
class MachineFigures:
    name: str
    payouts: int
    mean: float
    mean_low: float
    mean_high: float
    chance_best: float
    expected_loss: float
    next_share: float | None  # none when it is time to choose


class Conclusion:
    def __init__(self, evidence: Sample, names: list[str]) -> None:
        self.evidence, self._names = evidence, names
        self._is_one_row_each = bool(
            evidence.pulls.max() == 1
        )  # most likely totals, whose trials are unknown
        self.plan = None if self._is_one_row_each else plan_for(evidence)
        lows, highs = evidence.posteriors.bounds
        figures = np.array(
            [
                evidence.means,
                np.minimum(lows, evidence.means),  # no wins at all leave 0 possible
                np.maximum(highs, evidence.means),
                evidence.chances_best,
                evidence.expected_losses,
            ]
        ).T.tolist()
        shares = self.plan.shares.tolist() if self.plan else [None] * len(names)
        self.rows = [
            MachineFigures(name, int(size), mean, low, high, chance, loss, share)
            for name, size, (mean, low, high, chance, loss), share in zip(
                names, evidence.pulls, figures, shares, strict=True
            )
        ]
        self.ranking = sorted(range(len(names)), key=lambda at: (at != evidence.leader, -evidence.means[at]))
        self._scale = 100 if evidence.are_coins else 1
        self._decimals = self._decimals_needed()
        (self.headline, self.sureness), self.warnings = self._headline(), self._warnings()
        self.next_step, self.reason = self._next_step(), self._reason()

    @property
    def choice(self) -> str | None:
        """The machine to choose, if it is time to."""
        return None if self.plan or self._is_one_row_each else self._names[self.evidence.leader]

    @property
    def footnote(self) -> str:
        on_loss = " Expected loss is what choosing a machine would cost on average."
        return ON_WORDS + on_loss * self.evidence.differ

    def columns(self, every: bool = False) -> dict[str, str]:
        """Luck alone gives one of two equal machines long odds, so odds wait until the machines differ."""
        loss = "Expected loss per 100 pulls" if self.evidence.are_coins else "Expected loss per pull"
        odds = {"Chance best": _CHANCE_BEST, loss: _EXPECTED_LOSS} if every or self.evidence.differ else {}
        return COLUMNS | odds | (NEXT_PULLS if self.plan else {})

    def written(self, row: MachineFigures, every: bool = False) -> list[str]:
        """Its cells under `columns`."""
        loss = fixed(row.expected_loss * self._scale, self._decimals + 1) + " wins" * self.evidence.are_coins
        return [
            row.name,
            number(row.payouts),
            self.amount(row.mean),
            self.amount(row.mean_low),
            self.amount(row.mean_high),
            *([chance(row.chance_best), loss] if every or self.evidence.differ else []),
            *([] if row.next_share is None else [percent(row.next_share, int(len(self.rows) > 20))]),
        ]

    def amount(self, value: float) -> str:
        """Wins are written as a rate."""
        return fixed(value * self._scale, self._decimals) + "%" * self.evidence.are_coins

    def _decimals_needed(self) -> int:
        """Enough for the leader's interval, and to tell it from the second."""
        first, second = (self.rows[place] for place in self.ranking[:2])
        width = decimals_for((first.mean_high - first.mean_low) * self._scale, 2)
        apart = decimals_apart([first.mean * self._scale, second.mean * self._scale])
        return max(width, min(apart, width + 1))

    def _headline(self) -> tuple[str, str]:
        evidence = self.evidence
        if self._is_one_row_each:
            return (
                "One row for each machine cannot show which is best.",
                "Each row was read as a single pull.",
            )
        if evidence.nothing_paid:
            pulls = counted(int(evidence.pulls.sum()), "pull")
            return "No machine has won anything yet.", f"Not one of the {pulls} paid, so none is ahead."
        if not evidence.differ:
            return "These machines cannot be told apart yet.", "Luck alone could make gaps like these."
        leader, *others = (self._names[place] for place in evidence.contenders())
        sure = f"Its chance to be truly the best is {chance(evidence.chances_best[evidence.leader])}."
        if evidence.has_winner:
            return f"{leader} is the best machine.", f"{self._lift()} {sure}"
        if evidence.are_coins and (size := int(evidence.pulls[evidence.leader])) < _FEW_PULLS:
            return f"{leader} leads, but on only {counted(size, 'pull')}.", "That is too few to judge it by."
        if evidence.chances_best[evidence.rival] < LONG_SHOT:
            return f"{leader} leads, but it is too early to be sure.", self._lift()
        return f"{leader} leads, but {listed(others)} could still be better.", f"{self._lift()} {sure}"

    @property
    def lift(self) -> float | None:
        """The leader's lead, as a share of the runner-up's average if that is above 0."""
        first, second = (self.rows[place].mean for place in self.ranking[:2])
        return (first - second) / second if second > 1e-9 * abs(first) else None

    def _lift(self) -> str:
        first, second = (self.rows[place] for place in self.ranking[:2])
        more = f"{number(100 * self.lift, 2)}% more" if self.lift else "more"
        both = f"{self.amount(first.mean)} against {self.amount(second.mean)}"
        if first.mean == second.mean:
            return f"It averages the same as {second.name}."
        return f"It averages {more} than {second.name}: {both}."

    def _next_step(self) -> str:
        leader = self.rows[self.evidence.leader]
        if self._is_one_row_each:
            return (
                "If the rows are totals, import them again as successes out of trials, or import a row for "
                "each pull."
            )
        if self.plan:
            return self._collecting(self.plan)
        if self.evidence.has_winner:
            return f"Stop, and choose {leader.name}."
        if not self.evidence.differ:
            rival = self._names[self.evidence.rival]
            return f"Stop: {leader.name} and {rival} are so close that it hardly matters which you choose."
        return (
            f"Stop, and choose {leader.name}: even if another is better, you can expect to lose very little."
        )

    def _collecting(self, plan: Plan) -> str:
        places = [place for place in self.ranking if plan.shares[place] > 0]
        names, shares, pulls = (
            [self._names[at] for at in places],
            plan.shares[places],
            number(plan.more_pulls),
        )
        if len(places) == 1:
            return f"Collect about {pulls} more pulls, all of {names[0]}."
        if shares.max() <= _EVEN_WITHIN * shares.min():
            if len(places) == len(self._names):
                return f"Collect about {pulls} more pulls, split evenly."
            return f"Collect about {pulls} more pulls, split evenly between {listed(names)}."
        if len(places) > _LISTED_SHARES:
            return f"Collect about {pulls} more pulls, so that {listed(names)} end up with equally many."
        parts = [f"{percent(share)} of {name}" for name, share in zip(names, shares, strict=True)]
        return f"Collect about {pulls} more pulls: {listed(parts)}."

    def _reason(self) -> str:
        if not self.plan or not self.plan.gap or self.evidence.nothing_paid:
            return ""
        gap = number(self.plan.gap * self._scale, 2)
        if self.evidence.are_coins:
            points = "point" if gap == "1" else "points"
            return f"That many will probably show a gap of {gap} percentage {points}, if there is one."
        return f"That many will probably show a gap of {gap} a pull, if there is one."

    def _warnings(self) -> list[str]:
        evidence, warnings = self.evidence, []
        if evidence.pooled_means is not None:
            warnings.append(self._on_periods(evidence.pooled_means))
        if evidence.rows_behind_lead:
            warnings.append(self._on_few_rows(*evidence.rows_behind_lead))
        if beyond := self.beyond_their_rows():
            names = listed([self._names[place] for place in beyond])
            warnings.append(
                f"The interval of {names} reaches past its own highest payout, since so few rows could have "
                "missed a rare large one."
            )
        if evidence.looks_steered:
            warnings.append(
                "The better machines got more pulls. If a bandit collected this log, the averages are "
                "biased: a machine that started unluckily was dropped, and looks worse than it is."
            )
        return warnings

    def _on_periods(self, pooled: Array) -> str:
        first, second = np.argsort(-pooled, kind="stable")[:2]
        totals = " against ".join(
            f"{self.amount(pooled[at])} for {self._names[at]}" for at in (first, second)
        )
        return (
            f"The plain totals ({totals}) mislead: the split of the pulls changed over time, and some "
            "periods paid better. So the averages here compare the machines within the same periods."
        )

    def beyond_their_rows(self) -> list[int]:
        """The machines whose true mean may be above all that they paid, as another has paid more."""
        most, contenders = self.evidence.payout_range[1], set(self.evidence.contenders())
        return [
            place
            for place, (_, highest) in enumerate(self.evidence.extremes)
            if highest < min(self.rows[place].mean_high, most) and place in contenders
        ]

    def _on_few_rows(self, machine: int, count: int) -> str:
        leader, (lowest, highest) = self.evidence.leader, self.evidence.extremes[machine]
        rows = "One row makes" if count == 1 else f"Just {count} rows make"
        payouts = "payout," if count == 1 else "payouts, up to" if machine == leader else "payouts, down to"
        check = (
            f"its highest {payouts} {number(highest, 6)}"
            if machine == leader
            else f"{self._names[machine]}'s lowest {payouts} {number(lowest, 6)}"
        )
        return f"{rows} nearly the whole lead of {self._names[leader]}: check {check}."


def chance(share: float) -> str:
    """Never rounded to a certainty."""
    return (
        f"over {percent(0.99)}"
        if share > 0.99
        else f"under {percent(0.01)}"
        if share < 0.01
        else percent(share)
    )
