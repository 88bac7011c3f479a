"""Judge it: is one of two strategies better, or could its lead be luck?"""

import itertools

from msgspec.structs import replace

from bandit_gui.casino import charts
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.arrays import Array
from bandit_gui.core.statistics import Estimate
from bandit_gui.core.words import counted, number
from bandit_gui.lessons.tasks.task import CasinoTask, Dice, Question

_NAMES = "System X", "System Y"
_RUNS = 5, 7, 10, 15, 25, 40, 100, 200
_MOST_DEALS = 20
_NEVER_FAIR = "These strategies never give a case that is clear enough to ask about."


class JudgeLead(CasinoTask, frozen=True, kw_only=True, tag="judge"):
    """Two of the setup's strategies meet. Half the time, too few runs are shown to tell them apart."""

    def question(self, dice: Dice, place: int) -> Question:
        is_open = dice.random() < 0.5
        for casino in self.casinos(dice, _MOST_DEALS, _NEVER_FAIR):
            setup = replace(casino, runs=_RUNS[-1])
            regrets = result_of(setup).regrets  # fewer runs would be the first of these
            cases = itertools.product(itertools.permutations(range(len(regrets)), 2), _RUNS)
            if fair := [(pair, runs) for pair, runs in cases if _is_plain(regrets[pair, :runs], is_open)]:
                break
        pair, runs = fair[dice.integers(len(fair))]
        named = tuple(replace(setup.strategies[at], name=name) for at, name in zip(pair, _NAMES, strict=True))
        chart = charts.regret(result_of(replace(setup, runs=runs, strategies=named)))
        ends = [(each.y[-1], each.margin[-1]) for each in chart.series if each.margin is not None]
        x, y = (f"{number(mean)} ± {number(margin, 2)}" for mean, margin in ends)
        leader = ends.index(min(ends))
        return Question(
            prompt=f"After {counted(runs, 'night')}, X has a regret of {x} and Y of {y}. Which is better?",
            picture=chart,
            options=(*_NAMES, "We cannot tell yet"),
            right=(len(_NAMES) if is_open else leader,),
            tempting=leader,
            why=f"{_NAMES[leader]} leads, but by much less than the margin of error. **It could be luck.**"
            if is_open
            else f"The bands end far apart, so the lower one, **{_NAMES[leader]}**, is really better.",
        )


def _is_plain(regrets: Array, is_open: bool) -> bool:
    """Whether the eye, which compares the bands, and a test of the nights in pairs both clearly say so."""
    both, apart = Estimate.of(regrets), Estimate.of(regrets[0] - regrets[1])
    assert both.margin is not None and apart.margin is not None
    lead = abs(float(apart.mean))
    if is_open:
        return bool(0.1 * both.mean.min() < lead < 0.6 * min(float(apart.margin), both.margin.max()))
    return bool(lead > 1.3 * both.margin.sum())
