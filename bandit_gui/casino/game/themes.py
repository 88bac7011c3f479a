"""Themes: the same game in other words and units."""

from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.game.characters import nicknames
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.words import counted, decimals_apart, letters, number, numbers

_USUAL_MINUTES, _MOST_MINUTES_SAVED = 60.0, 55.0
FINE_COINS = 100  # to a payout of 1, which makes a coin too small to split


@dataclass(frozen=True)
class GameTheme:
    title: str
    goal: str
    machine: str
    pull: str
    verb: str  # as in "Pull C ×10"
    payout: str
    winnings: str
    result: str  # with {name} and {amount}
    prize: str = ""  # what the built-in games pay in, where others pay bare amounts
    unit: str = ""
    lower_is_better: bool = False
    loss: str = ""  # in place of `result`, for an amount below 0


THEMES = {
    "casino": GameTheme(
        "Casino",
        "Some machines pay more than others. Find the best, and win all you can.",
        *("machine", "pull", "Pull", "payout", "winnings"),
        "{name} paid {amount}.",
        prize=" coins",
        loss="{name} lost you {amount}.",
    ),
    "restaurants": GameTheme(
        "Restaurants",
        "You are new in town. Find the best restaurant, and enjoy your meals.",
        *("restaurant", "visit", "Visit", "meal", "enjoyment"),
        "{name} served a meal worth {amount}.",
        prize=" hearts",
    ),
    "routes": GameTheme(
        "Routes to work",
        "Traffic changes from day to day. Find the quickest route: lower is better.",
        *("route", "trip", "Take", "trip", "travel time"),
        "{name} took {amount}.",
        unit=" min",
        lower_is_better=True,
    ),
}


def with_unit(figure: str, unit: str) -> str:
    """3 coins, 1 coin"""
    return figure + (unit.removesuffix("s") if figure in ("1", "−1") else unit)


class Wording:
    """How one game's names and amounts are shown: with the stake taken off, or as minutes."""

    def __init__(self, game: Game) -> None:
        self.key = game.theme if game.theme in THEMES else "casino"  # a later release may have more
        self.theme = THEMES[self.key]
        self.level = ladder().get(game.level)
        self.rounds_off = bool(self.level or game.coins)  # whose machines are far enough apart for that
        self.unit = self.theme.unit or (self.theme.prize if self.rounds_off else "")
        self._nicknames = nicknames(game.deal.seated)
        self._top_prize = game.deal.paid.max()
        self.goal = self.theme.goal
        if game.deal.setup.contexts:
            self.goal = (
                f"Look before you choose: the best {self.theme.machine} may depend on what you see here."
            )
        if self.level:
            self.goal = self.level.twist
        stake = game.deal.setup.stake
        self.factor = float(game.coins or 1)
        self.offset = -stake * self.factor
        self.remark = f"Amounts are shown less the stake of {self.with_unit(number(-self.offset))}." * bool(
            stake
        )
        self.conversion = f"A payout of 1 is {self.with_unit(number(self.factor))}." * (self.factor != 1)
        if self.theme.lower_is_better:
            # A round number of minutes for each unit paid, such that no trip ends before it starts.
            largest = max(float(np.abs(game.deal.paid - stake).max()), 1e-200)
            first, _, exponent = f"{_MOST_MINUTES_SAVED / largest:e}".partition("e")
            minutes = max(step for step in (1, 2, 3, 5) if step <= float(first)) * 10.0 ** int(exponent)
            self.factor, self.offset = -minutes, _USUAL_MINUTES + minutes * stake
            self.remark = ""
            self.conversion = (
                f"A payout of x is a trip of {number(self.offset)} − {number(minutes)}·x minutes."
            )
        self.decimals = self._decimals(game)

    def _decimals(self, game: Game) -> int:
        """Enough to tell apart the payouts, the averages and, once they are shown, the true means."""
        if self.level:
            return 0 if self.theme.unit or (self.level.bare and not game.finished) else 1
        if game.coins:
            return int(game.shows_truth if self.theme.unit else game.coins < FINE_COINS)
        seen = map(game.seen if game.finished else game.seen_here, np.unique(game.you.choices).tolist())
        averages = [float(paid.mean()) for paid in seen if len(paid)]
        groups = [[game.deal.paid.min(), game.deal.paid.max()], averages]
        if game.shows_truth:
            groups.append(game.deal.truth.mean(axis=0).tolist())
        return max(decimals_apart(map(self.shown, group), 1) for group in groups)

    def name(self, machine: int) -> str:
        """machine C"""
        return f"{self.theme.machine} {letters(machine)}"

    def title(self, machine: int) -> str:
        """Machine C"""
        return f"{self.theme.machine.capitalize()} {letters(machine)}"

    def player(self, name: str) -> str:
        """Whiskers, for ε-greedy 0.1"""
        return self._nicknames.get(name, name)

    def result(self, machine: int, paid: float) -> str:
        if self.theme.loss and self.shown(paid) < 0:
            size = self.with_unit(self.figure(-self.shown(paid)))
            return self.theme.loss.format(name=self.title(machine), amount=size)
        return self.theme.result.format(name=self.title(machine), amount=self.amount(paid))

    def shown(self, paid: PerRun, pulls: PerRun = 1) -> PerRun:
        """A payout, an average, or the total of that many pulls."""
        return self.factor * paid + self.offset * pulls

    def figure(self, shown: float, digits: int = 3) -> str:
        """A number that is already in the units shown."""
        if self.rounds_off:
            return number(round(float(shown), self.decimals), 15)
        return number(shown, digits, self.decimals)

    def figures(self, averages: list[float]) -> list[str]:
        """Of averages that stand side by side, with the digits that tell them apart."""
        exact = numbers(map(self.shown, averages))
        rounded = [self.figure(self.shown(average)) for average in averages] if self.rounds_off else exact
        return rounded if len(set(rounded)) >= len(set(exact)) else exact

    def amount(self, paid: float, pulls: int = 1) -> str:
        return self.with_unit(self.figure(self.shown(paid, pulls)))

    def tally(self, paid: Array) -> list[str]:
        """Of one machine's payouts, from the fullest wording to the shortest."""
        pulls = counted(len(paid), self.theme.pull)
        if not (self.level and self.level.win):
            return [pulls]
        wins = int((paid == self._top_prize).sum())
        named, total = counted(wins, self.level.win), number(len(paid))
        return [f"{named} in {pulls}", f"{named} in {total}", f"{number(wins)} in {total}"]

    def cheer(self, paid: Array) -> str:
        """For payouts that have just come in. Mostly empty."""
        return self.level.cheer if self.level and self._top_prize in paid else ""

    def with_unit(self, figure: str) -> str:
        return with_unit(figure, self.unit)

    def units(self) -> str:
        """For an axis or a heading: coins, stars or minutes. Empty for bare amounts."""
        return "minutes" if self.theme.unit else self.unit.strip()

    def gap(self, difference: float) -> str:
        """The size of a difference between amounts, such as regret."""
        size = abs(self.factor * difference)
        return self.with_unit(self.figure(size) if self.rounds_off else number(size))
