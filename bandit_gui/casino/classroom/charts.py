"""The class's curves beside those of the strategies, which played the same table."""

from collections.abc import Callable

import numpy as np

from bandit_gui.casino.classroom.marking import Marked, Score
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.core.arrays import Array
from bandit_gui.core.chart import YOU, Chart, Series
from bandit_gui.core.statistics import Estimate, checkpoints
from bandit_gui.core.words import counted, distinct, percent

_BLOCKS = 10  # of rounds: one game's single pulls are too jumpy to read


def class_charts(marked: Marked) -> list[Chart]:
    """There must be a student."""
    deal = marked.deal
    rounds, shown = np.arange(deal.rounds), checkpoints(deal.rounds)
    shortfall = deal.truth.max(axis=1, keepdims=True) - deal.truth
    edges = np.unique(np.linspace(0, deal.rounds, _BLOCKS + 1).round().astype(np.intp))
    middles, whole = (edges[:-1] + 1 + edges[1:]) / 2, (1, max(deal.rounds, 2))

    def per_block(marks: Array) -> Array:
        return np.add.reduceat(marks.astype(np.float64), edges[:-1]) / np.diff(edges)

    def series(x: Array, curve: Callable[[Score], Array], oracle: bool = True) -> tuple[Series, ...]:
        rivals = [each for each in marked.strategies if oracle or not each.player.sees_truth]
        everyone = Estimate.of(np.stack([curve(each) for each in marked.students], axis=1))
        *names, ours = distinct([*(each.player.name for each in rivals), "Class average"])
        return (
            Series(ours, YOU, x, everyone.mean, everyone.margin),
            *(Series(name, s.player.style, x, curve(s)) for name, s in zip(names, rivals, strict=True)),
        )

    exploring = series(middles, lambda score: per_block(score.moves == Move.EXPLORE), oracle=False)
    here = " in its context" if deal.setup.contexts else ""
    best = "the best machine for each context" if deal.setup.contexts else "the best machine"
    first, last = exploring[0].y[[0, -1]]
    return [
        Chart(
            "Winnings per round",
            "Round",
            "Average so far",
            series(shown, lambda score: score.player.totals[shown] / shown - deal.setup.stake),
            "Everyone had the same machines and the same luck. Each strategy played one game.",
            whole,
            settles_after=deal.rounds / 20,
        ),
        Chart(
            "Regret",
            "Round",
            "Regret so far",
            series(shown, lambda score: shortfall[rounds, score.player.choices].cumsum()[shown - 1]),
            f"Regret is what choices cost against always pulling {best}. Flatter is better.",
            whole,
        ),
        Chart(
            "Finding the best machine",
            "Round",
            "Pulls of the best",
            series(middles, lambda score: per_block(shortfall[rounds, score.player.choices] == 0), False),
            f"The share of pulls that went to {best}, in each tenth of the game.",
            whole,
            (0, 1),
            percent=True,
        ),
        Chart(
            "Exploring over time",
            "Round",
            "Pulls that explored",
            exploring,
            f"The class explored in {percent(first)} of its pulls in the first "
            f"{counted(int(edges[1]), 'round')}, and in {percent(last)} at the end. A pull explores if it "
            f"neither takes the best average known by then{here} nor stays with a machine that has "
            "fallen behind.",
            whole,
            (0, 1),
            percent=True,
        ),
    ]
