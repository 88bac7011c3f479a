"""Win-stay, lose-shift: the habit that many people and animals fall into."""

from typing import Annotated

import numpy as np

from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.settings import Amount, Chance, about
from bandit_gui.core.words import number, percent
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.selectors import Selector, Sometimes, Uniform
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn


class StayOrShift(Selector):
    """The last machine if it paid more than `bar`, otherwise any other. Before the first pull, any."""

    def __init__(self, machines: int, last: Array, paid: Array, bar: PerRun) -> None:
        self.machines, self.last, self.paid, self.bar = machines, last, paid, np.asarray(bar)
        self.started = self.last >= 0
        self.stays = self.started & ((self.paid > bar) | (self.machines == 1))

    def pick(self, turn: Turn) -> Array:
        other = (turn.roll * (self.machines - self.started)).astype(np.intp)
        other += self.started & (other >= self.last)
        return np.where(self.stays, self.last, other)

    def chances(self) -> Array:
        allowed = (np.arange(self.machines)[:, None] == self.last) == self.stays
        return allowed / allowed.sum(axis=0)

    def reason(self, turn: Turn, choice: int, name: str) -> str:
        if not self.started[0] or self.machines == 1:
            return Uniform((self.machines, 1)).reason(turn, choice, name)
        paid, bar = number(self.paid[0]), number(self.bar.flat[0])
        if self.stays[0]:
            return f"The last pull paid {paid}, more than {bar}: a win, so it stays on {name}."
        return f"The last pull paid {paid}, no more than {bar}: a loss, so it shifts. The lot fell on {name}."


class Lapsing(Sometimes):
    def reason(self, turn: Turn, choice: int, name: str) -> str:
        if turn.coin[0] >= self.epsilon:
            return self.exploit.reason(turn, choice, name)
        lapse = f"It lapses, as it does in {percent(float(self.epsilon), 1)} of rounds."
        return f"{lapse} {self.explore.reason(turn, choice, name)}"


class WinStayLoseShift(Strategy[None], frozen=True, kw_only=True, tag="win_stay"):
    heading = "Win-stay, lose-shift"
    summary = "Stays on a machine after a good payout, and moves to another after a poor one."

    threshold: Annotated[
        Amount | None,
        about(
            "A win is above",
            "A payout above this is a win. Empty: 0 for win or lose, else the average of all payouts so far.",
            unset="automatic",
        ),
    ] = None
    lapse: Annotated[
        Chance, about("Chance to lapse", "How often it forgets its rule and pulls any machine.")
    ] = 0.0

    def formula(self) -> str:
        win = "a win" if self.threshold is None else f"r > {number(self.threshold)}"
        lapse = f"; any machine with chance {number(self.lapse)}" if self.lapse else ""
        return f"the same machine after {win}, else any other{lapse}"

    def opens(self, situation: Situation) -> bool:
        return False

    def rule(self, state: None, seen: Seen, turn: Turn) -> Selector:
        by_average = self.threshold is None and seen.situation.payouts is not Payouts.WIN_OR_LOSE
        bar = seen.pooled if by_average else self.threshold or 0
        habit = StayOrShift(len(seen.n), seen.latest.paid_by, seen.latest.amount, bar)
        return Lapsing(self.lapse, Uniform(seen.n.shape), habit) if self.lapse else habit
