"""Fits every strategy to a person's choices, and says in plain words which fits best."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from bandit_gui.casino.fitting.evidence import Evidence, Untried
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.fitting.models import ModelFit, fit_models
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, listed, number, percent

FEWEST_PULLS = 20
MAX_CELLS = 2_000_000  # machines × one person's pulls
WEAK, CLEAR, STRONG = 2.0, 6.0, 10.0  # leads in BIC
_POOR_FIT = 0.9  # of a blind guess's log-likelihood

_UNTRIED = {
    Untried.AVERAGE: "as average",
    Untried.BETTER: "as better than the known ones",
    Untried.WORSE: "as worse than the known ones",
}


@dataclass(frozen=True)
class Fit:
    machines: int
    games: int
    pulls: int
    ranked: list[ModelFit]  # best first; empty if there was no pull, or no choice of machine

    @property
    def best(self) -> ModelFit | None:
        return self.ranked[0] if self.ranked else None

    @property
    def lead(self) -> float:
        """By how much the best strategy's BIC is below the next."""
        return self.ranked[1].bic - self.ranked[0].bic if self.ranked else 0.0

    @property
    def too_few(self) -> bool:
        """Whether the pulls are too few to tell which strategy it is."""
        return self.pulls < FEWEST_PULLS or self.lead < WEAK

    @property
    def evidence(self) -> str:
        if self.too_few:
            return "too few to tell"
        return "strong" if self.lead >= STRONG else "clear" if self.lead >= CLEAR else "some"

    def shares(self) -> list[float]:
        """How the evidence divides among `ranked`, if the person plays like one of them."""
        weights = [math.exp((self.ranked[0].bic - fit.bic) / 2) for fit in self.ranked]
        return [weight / sum(weights) for weight in weights]

    def sentences(self, name: str = "") -> list[str]:
        """A headline, then the details. Without a name they speak to the player."""
        who, whose = (f"{name} plays", "their") if name else ("You play", "your")
        pulls = counted(self.pulls, "pull")
        if self.machines < 2:
            return ["With one machine there is no choice to learn from."]
        if self.pulls < FEWEST_PULLS:
            return [f"Too few pulls to tell: that takes at least {FEWEST_PULLS}, and this is {pulls}."]
        best, second = self.ranked[:2]
        details = [described(best)]
        if best.model != "random":
            details.append(
                f"It typically gave {whose} choice a chance of {percent(best.typical_chance)}, where a blind "
                f"guess gives {percent(1 / self.machines)}."
            )
            if best.log_likelihood < _POOR_FIT * self.pulls * math.log(1 / self.machines):
                details.append(f"So most of what guides {whose} choices is in none of these strategies.")
        if self.too_few:
            close = listed([f"“{fit.name}”" for fit in self.ranked if fit.bic - best.bic < WEAK], 5)
            return [f"Too few pulls to tell: {close} fit these {pulls} about equally well.", *details]
        evidence = (
            f"Over {pulls}, there is {self.evidence} evidence for it against the next best, {second.name}."
        )
        return [f"{who} most like {best.name}.", *details, evidence]


Fits: TypeAlias = list[tuple[str, Fit]]  # with each person's name


def described(fit: ModelFit) -> str:
    """A fitted strategy and its settings, without a formula."""
    settings = fit.settings
    match fit.model:
        case "random":
            return (
                "Random pulls any machine, whatever it has paid. None of the other rules explains much more."
            )
        case "win_stay":
            rule = (
                "stays after a good payout and moves on after a poor one, but in "
                f"{percent(settings['lapse'])} of pulls it lapses and picks any machine"
            )
        case "epsilon_greedy":
            rule = (
                f"pulls the best average so far, but in {percent(settings['epsilon'])} of pulls (ε) it "
                "picks any machine"
            )
        case _:
            temperature = settings["temperature"]
            rule = (
                f"favours better averages: a lead of {number(temperature * math.log(2), 2)} makes a machine "
                f"twice as likely (temperature τ = {number(temperature, 2)})"
            )
            if "k" in settings:
                rule += f", and a machine pulled only once gets a bonus of {number(settings['k'], 2)} (k)"
    return f"{fit.name} {rule}." + (
        f" It treats untried machines {_UNTRIED[fit.untried]}." if fit.untried else ""
    )


def fit_person(
    games: Sequence[tuple[ArrayLike, ArrayLike]], machines: int, win_or_lose: bool | None = None
) -> Fit:
    """Each game is its choices (machines from 0) and their payouts, and starts with nothing known.

    `win_or_lose` is whether the machines pay only 0 or 1; by default the payouts decide.
    """
    played = [History(np.asarray(choices, np.intp), np.asarray(paid, np.float64)) for choices, paid in games]
    played = [game for game in played if len(game.choices)]
    pulls = sum(len(game.choices) for game in played)
    if not pulls or machines < 2:
        return Fit(machines, len(played), pulls, [])
    if pulls * machines > MAX_CELLS:
        raise InputError(
            f"With {counted(machines, 'machine')}, at most {number(MAX_CELLS // machines)} pulls of one "
            f"person can be fitted, and here are {number(pulls)}."
        )
    evidence = Evidence(played, machines, _pays_0_or_1(played) if win_or_lose is None else win_or_lose)
    return Fit(machines, len(played), pulls, sorted(fit_models(evidence), key=lambda fit: round(fit.bic, 3)))


def fit_people(people: Sequence[Person], machines: int) -> Iterator[Fits]:
    """A job that reports everyone fitted so far, after each person."""
    fits: Fits = []
    win_or_lose = _pays_0_or_1([game for person in people for game in person.games])
    for person in people:
        fits = [*fits, (person.name, fit_person(person.games, machines, win_or_lose))]
        yield fits


def _pays_0_or_1(games: Sequence[History]) -> bool:
    payouts = np.concatenate([[], *(game.payouts for game in games)])
    return bool(((payouts == 0) | (payouts == 1)).all())
