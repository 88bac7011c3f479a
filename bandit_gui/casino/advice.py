"""A strategy's thought in words, and in the units of the machines that are on screen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bandit_gui.casino.game.themes import with_unit
from bandit_gui.core.arrays import Array, PerRun
from bandit_gui.core.words import counted, decimals_for, number, percent
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.roles import Ground, Role


@dataclass(frozen=True)
class Voice:
    """A payout of x is shown as factor·x + offset."""

    names: Sequence[str]
    factor: float = 1.0
    offset: float = 0.0
    unit: str = ""
    decimals: int = 0
    pull: str = "pull"
    advises: bool = True  # or else it tells what the strategy did
    rounds_off: bool = False  # to its decimals, as a level's cards do
    noun: str = "machine"
    states_bonus: bool = False  # as a rule that the reader can check, so a sum's rounding goes into the score

    @property
    def converts(self) -> bool:
        return (self.factor, self.offset) != (1, 0)

    @property
    def less_is_better(self) -> bool:
        return self.factor < 0

    def shown(self, values: PerRun, role: Role = Role.AMOUNT) -> PerRun:
        if role in (Role.ESTIMATE, Role.AMOUNT):
            return self.factor * values + self.offset
        return values * {Role.EXTRA: self.factor, Role.SPREAD: abs(self.factor)}.get(role, 1)

    def figure(self, value: float, role: Role = Role.AMOUNT, least_decimals: int = 0) -> str:
        shown, decimals = float(self.shown(value, role)), max(self.decimals, least_decimals)
        return number(round(shown, decimals), 15) if self.rounds_off else number(shown, 3, decimals)

    def step_between(self, start: float, end: float, least_decimals: int = 0) -> str:
        """The difference of their figures, so that what is written adds up. `least_decimals` is the end's."""
        shown = float(self.shown(start)), float(self.shown(end))
        if not np.isfinite(shown).all():
            return number(shown[1] - shown[0])
        if self.states_bonus:
            return self.figure(end - start, Role.EXTRA, least_decimals)
        decimals = [
            max(self.decimals, least, 0 if self.rounds_off else decimals_for(each))
            for each, least in zip(shown, (0, least_decimals), strict=True)
        ]
        return number(round(round(shown[1], decimals[1]) - round(shown[0], decimals[0]), max(decimals)), 15)

    def written_scores(self, thought: Thought) -> Array:
        """With a stated bonus, the sums of the written figures, if those show the same winner."""
        scores, estimates = thought.scores, thought.estimates
        assert scores is not None
        if not (self.states_bonus and thought.has_bonus):
            return scores
        sums = (estimates.round(self.decimals) + (scores - estimates).round(self.decimals)).round(
            self.decimals
        )
        return sums if np.array_equal(sums == sums.max(), scores == scores.max()) else scores

    def amount(self, value: float) -> str:
        return with_unit(self.figure(value), self.unit)

    def for_scores(self, thought: Thought) -> "Voice":
        """A score that is no amount has no unit."""
        return (
            self
            if thought.in_payouts
            else Voice(self.names, pull=self.pull, advises=self.advises, noun=self.noun)
        )


# Each ends a sentence such as "Try B: …".
_BECAUSE = {
    "untried": "{you} not tried it{here} yet",
    "awaited": "its first result is not in yet, and no other such {noun} has been tried less",
    "turns": "the {noun}s take turns for now, and it is due",
    "committed": "it had the best average when the exploring ended",
    "survivor": "all the others have been dropped as clearly worse",
    "second_look": "{you} seen it {times}{here}, too little to trust, so it gets another look",
    "truth": "it really is the best",
    "foresight": "it promises the most by the end, counting what it may teach",
    "stay": "its latest result was good",
    "shift": "the latest result was poor, so the wheel picked among the others",
    "hidden": "the strategy's own code chose it, and gives no reason",
    "even": "the wheel stopped there, by pure chance",
    "explores": "the wheel stopped on exploring, as it does {exploring} of the time",
    "weighted": "the wheel stopped on its slice, a chance of {chance}",
    "favourite": "the wheel stopped on its slice, the largest, a chance of {chance}",
    "top_score": "no other has a better score",
    "best": "it has the best {average}{here} so far, {own}",
    "best_with_bonus": "its {average}{here} of {own}, with its bonus, makes the best score",
    "tied": "no other has a better {average}{here} than its {own}",
    "best_guess": "it has the best {average}{here}, {own}, and drew the best guess too",
    "lucky_guess": "{leader} has the better {average}, but this one drew the best guess",
    "little_seen": "{you} seen it only {times}{here}, so it may be better than it looks",
    "less_seen": "{you} seen it {times}{here} and {leader} {leader_times}, so it may be better than it looks",
    "outscores": "{leader} has the better {average}, but with the benefit of the doubt this one leads",
}
_SETTLED = {
    "committed",
    "survivor",
    "truth",
    "stay",
    "best",
    "best_with_bonus",
    "tied",
    "best_guess",
    "foresight",
    "hidden",
    "favourite",
}
_LEADS = {
    (True, True): "Go for {name}: {because}.",
    (True, False): "Try {name}: {because}.",
    (False, True): "It goes for {name}: {because}.",
    (False, False): "It tries {name}: {because}.",
}
_PLAIN_GROUNDS = {
    Ground.TURNS: "turns",
    Ground.COMMITTED: "committed",
    Ground.SURVIVOR: "survivor",
    Ground.TRUTH: "truth",
    Ground.FORESIGHT: "foresight",
    Ground.STAY: "stay",
    Ground.SHIFT: "shift",
    Ground.HIDDEN: "hidden",
    Ground.EVEN_LOT: "even",
}
_FEW = 5  # results
_THIN = 0.001


def case_of(thought: Thought) -> str:
    """Which of the reasons is true of this choice."""
    choice, ground, n = thought.choice, thought.ground, thought.n
    if thought.spin and thought.spin.explores:
        return "explores"
    if ground is Ground.WEIGHTED_LOT and thought.chances is not None:
        is_largest = np.count_nonzero(thought.chances >= thought.chances[choice]) == 1
        return "favourite" if is_largest else "weighted"
    if ground in _PLAIN_GROUNDS:
        return _PLAIN_GROUNDS[ground]
    if not thought.pulls[choice]:
        return "untried"
    if ground is Ground.UNTRIED:
        return "awaited"
    if ground is Ground.SECOND_LOOK:
        return "second_look"
    estimates, leader = thought.estimates, _leader(thought)
    if not thought.in_payouts or np.isnan(estimates[choice]):
        return "top_score"
    if estimates[choice] == estimates[leader]:
        if np.count_nonzero(estimates == estimates[choice]) > 1:
            return "tied"
        if thought.has_bonus:
            return "best_with_bonus"
        return "best" if thought.beliefs is None else "best_guess"
    if thought.beliefs is not None:
        return "lucky_guess"
    assert thought.scores is not None
    if 0 < n[choice] < n[leader] and thought.scores[choice] > estimates[choice]:
        if n[choice] <= _FEW:
            return "little_seen"
        if not thought.has_own_estimates:  # which may go by recent or similar rounds, and not by the count
            return "less_seen"
    return "outscores"


def advice_in_words(thought: Thought, voice: Voice) -> str:
    case, choice, leader = case_of(thought), thought.choice, _leader(thought)
    if case == "best_with_bonus" and _has_melted(thought):
        case = "best"
    facts = {
        "name": voice.names[choice],
        "noun": voice.noun,
        "leader": voice.names[leader],
        "you": "you have" if voice.advises else "it has",
        "here": " in rounds like this" if thought.counts_by_context else "",
        "times": _times(thought.n[choice]),
        "leader_times": _times(thought.n[leader]),
        "average": estimate_word(thought),
        "own": voice.amount(thought.estimates[choice]),
        "chance": chance_in_words(thought.chances[choice]) if thought.chances is not None else "",
        "exploring": chance_in_words(thought.spin.slices[0].sum()) if thought.spin else "",
    }
    return _LEADS[voice.advises, case in _SETTLED].format(because=_BECAUSE[case].format(**facts), **facts)


def how_to_read(thought: Thought, voice: Voice) -> str:
    """One sentence on the picture, and one on the rounds that it counts."""
    guide = _guide(thought, voice.for_scores(thought).less_is_better, voice.noun)
    if thought.is_wary and thought.scores is not None:
        guide += f" An estimate leans toward a typical {voice.noun} while results are few."
    if thought.ignores_context:
        return f"It ignores the context. {guide}"
    return "Only rounds like this one count. " * thought.counts_by_context + guide


def _guide(thought: Thought, less_is_better: bool, noun: str) -> str:
    top, tallest, below = ("lowest", "shortest", "above") if less_is_better else ("top", "tallest", "below")
    if thought.ground is Ground.UNTRIED:
        return "It has too little to compare yet, so it looks around."
    if thought.beliefs is not None:
        return (
            f"A shape shows what a true average could be. It draws a guess from each, and the {top} one wins."
        )
    if _has_melted(thought):
        return f"No bonus is left, so the {tallest} bar wins."
    if thought.has_bonus and less_is_better:
        return (
            f"Stripes are minutes taken off, in case a {noun} is quicker than it looks. "
            "The shortest solid bar wins."
        )
    if thought.has_bonus:
        return "The striped bonus is what its rule adds to each bar. The one that ends highest wins."
    if thought.spin:
        return f"Each {noun} has its chance as a slice of the wheel, and a spin decides."
    if countdown(thought) is not None:
        return f"It explores until the countdown ends, and then stays with the bar that was {tallest}."
    if thought.step(Role.IN_RACE) is not None:
        return f"A {noun} is dropped for good once its whisker lies wholly {below} another's."
    if thought.ground is Ground.TRUTH:
        return "It is told the true means, and has no use for the averages."
    return "The bars are the averages so far." if thought.scores is None else f"The {tallest} bar wins."


def formula_in_times(formula: str) -> str | None:
    """The same rule for amounts of which less is better, if it can be turned round word for word."""
    if re.search(r"kl\(|starts at|in proportion|score =", formula) or "highest" not in formula:
        return None
    turned = re.sub(r"(highest q|highest estimate here|E\[θ\]) \+ ", r"\1 − ", formula)
    return turned.replace("max(θ − λ", "max(λ − θ").replace("highest", "lowest")


def estimate_word(thought: Thought) -> str:
    return "estimate" if thought.has_own_estimates else "average"


def chance_in_words(chance: float) -> str:
    """What is only unlikely never reads as impossible, nor what is likely as certain."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1 - 1e-9:
        return f"<{percent(0.01)}" if chance < 0.5 else f">{percent(0.99)}"
    is_half = abs(100 * chance % 1 - 0.5) < 1e-4  # rounded, 92.5% and three of 2.5% would make 98%
    return percent(chance, int(is_half))


def countdown(thought: Thought) -> int | None:
    """The pulls until it commits, if it is such a strategy."""
    owed = thought.step(Role.COUNTDOWN)
    return 0 if thought.ground is Ground.COMMITTED else None if owed is None else int(owed.sum())


def working_shown(thought: Thought, voice: Voice) -> dict[str, Array]:
    """The steps of its working in the voice's units, after the history that they go by."""
    steps = {label: voice.shown(values, thought.roles[label]) for label, values in thought.working.items()}
    history = {"Pulls n": thought.n.astype(float)}
    if thought.step(Role.ESTIMATE) is None:
        history["Estimate q"] = voice.shown(thought.estimates)
    if not steps and thought.scores is not None:
        if thought.has_bonus:
            steps["Bonus"] = voice.shown(thought.scores - thought.estimates, Role.EXTRA)
        steps["Score"] = voice.for_scores(thought).shown(thought.scores)
    return history | steps


def picture_in_words(thought: Thought, voice: Voice) -> str:
    """All that the picture shows, machine by machine."""
    word, scored, lines = estimate_word(thought), voice.for_scores(thought), []
    in_race = thought.step(Role.IN_RACE)
    for place, name in enumerate(voice.names):
        facts = [counted(thought.n[place], voice.pull)]
        if not np.isnan(thought.estimates[place]):
            facts.append(f"{word} {voice.amount(thought.estimates[place])}")
        if thought.beliefs is not None:
            low, high = sorted(scored.shown(thought.beliefs[place, [0, -1]]))
            facts.append(f"plausibly {number(low)} to {number(high)}")
        if thought.scores is not None and not np.array_equal(thought.scores, thought.estimates):
            kind = "score" if thought.beliefs is None else "guess"
            facts.append(f"{kind} {scored.amount(voice.written_scores(thought)[place])}")
        if thought.chances is not None and (thought.spin or thought.repeats):
            facts.append(f"chance {chance_in_words(thought.chances[place])}")
        if in_race is not None and not in_race[place]:
            facts.append("dropped")
        lines.append(f"{name}: {', '.join(facts)}.")
    if left := countdown(thought):
        lines.append(f"It commits after {counted(left, f'more {voice.pull}')}.")
    return " ".join(lines)


def _has_melted(thought: Thought) -> bool:
    """Whether every bonus is too thin to see beside the differences between the estimates."""
    if thought.scores is None or not thought.has_bonus:
        return False
    return bool(np.abs(thought.scores - thought.estimates).max() < _THIN * np.ptp(thought.estimates))


def _leader(thought: Thought) -> int:
    return int(np.where(np.isnan(thought.estimates), -np.inf, thought.estimates).argmax())


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")
