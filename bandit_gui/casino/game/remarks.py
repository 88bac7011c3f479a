"""Two or three specific sentences on how a game was played."""

from collections.abc import Iterator

import numpy as np

from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import counted, number, percent

_FEW_PULLS = 5


def remarks(review: Review) -> list[str]:
    """The story of the best machine, then what cost the most, then luck."""
    if review.is_best.all():
        story = [f"Every {review.wording.theme.machine} was equally good, so no choice could be wrong."]
    else:
        on_moving_best = _on_contexts if review.has_contexts else _on_changes
        story = [(on_moving_best if _best_changed(review) else _on_best)(review), next(_on_habits(review))]
    return [*story, _on_luck(review)]


def _best_changed(review: Review) -> bool:
    return not review.is_best.all(axis=0).any()


def _saw_it_plainly(review: Review) -> bool:
    """Whether each choice was made with all the earlier payouts known, and all of them bearing on it."""
    return not (review.has_contexts or review.deal.feedback.is_late)


def _on_best_pulls(review: Review) -> np.ndarray:
    return review.is_best[np.arange(review.game.played), review.game.you.choices]


def _on_best(review: Review) -> str:
    game, words, theme = review.game, review.wording, review.wording.theme
    pulls = np.bincount(game.you.choices, minlength=review.deal.machines)
    best = int(np.where(review.is_best.all(axis=0), pulls, -1).argmax())
    name, seen, mean = words.name(best), game.seen(best), review.true_means[best]
    hits, truth = _on_best_pulls(review), f"averaging {words.amount(mean)}"
    if not len(seen):
        return f"You never tried {name}; it was the best, {truth}."
    last = int((game.you.choices == best).nonzero()[0][-1]) + 1
    left_early = len(seen) <= _FEW_PULLS and last <= 0.75 * game.played and hits.mean() < 0.5
    if left_early and seen.mean() < mean and _saw_it_plainly(review):
        poor = f"one poor {theme.payout}" if len(seen) == 1 else f"{len(seen)} unlucky {theme.payout}s"
        saw = words.amount(seen.mean()) if len(seen) == 1 else f"average {words.amount(seen.mean())}"
        return f"You left {name} after {poor} ({saw}); it was the best, {truth}."
    if hits.all():
        return f"Every {theme.pull} was on the best, {name}, {truth}."
    settled = int((~hits).nonzero()[0][-1]) + 2
    share = f"{number(len(seen))} of your {counted(game.played, theme.pull)}"
    if settled <= 0.8 * game.played:
        return f"You found the best, {name}, and stayed from round {number(settled)} on: it got {share}."
    if len(seen) == pulls.max() and len(seen) > game.played / 2:
        return f"You favoured the right one: {name} was the best, {truth}, and it got {share}."
    return f"{words.title(best)} was the best, {truth}, but it got only {share}."


def _on_contexts(review: Review) -> str:
    theme, hits = review.wording.theme, int(_on_best_pulls(review).sum())
    return (
        f"Which {theme.machine} was best depended on the context. You chose the best one for it in "
        f"{number(hits)} of {counted(review.game.played, 'round')}."
    )


def _on_changes(review: Review) -> str:
    """The longest spell of a new best machine, and whether the person noticed."""
    best, words = review.deal.truth.argmax(axis=1), review.wording
    starts = np.diff(best).nonzero()[0] + 1
    lengths = np.diff(starts, append=len(best))
    start, length = int(starts[lengths.argmax()]), int(lengths.max())
    pulls = int((review.game.you.choices[start : start + length] == best[start]).sum())
    return (
        f"The {words.theme.machine}s changed as you played. From round {number(start + 1)} the best was "
        f"{words.name(int(best[start]))}, for {counted(length, 'round')}; you chose it in {number(pulls)}."
    )


def _on_habits(review: Review) -> Iterator[str]:
    """Whichever apply, the most telling first."""
    game, words, theme, truth = review.game, review.wording, review.wording.theme, review.deal.truth
    choices, explored = game.you.choices, review.exploring
    costs = truth.max(axis=1) - truth[np.arange(game.played), choices]
    if review.deal.feedback.is_late and not review.deal.known[-2]:
        yield "No result came before the game ended, so every choice was a guess."
    by_machine = np.bincount(choices, costs)
    dearest, regret = int(by_machine.argmax()), review.split.regret
    seen, mean = game.seen(dearest), review.true_means[dearest]
    if costs[~explored].sum() > regret / 2 and len(seen) > game.played / 3:
        is_plain = not review.changing and _saw_it_plainly(review)
        flattered = is_plain and seen[:3].mean() > review.true_means.max()
        start = f", which began well ({words.amount(seen[:3].mean())}) but" if flattered else ", which"
        truly = f"{start} truly averages {words.amount(mean)}"
        if review.changing:
            truly = f", {number((costs[choices == dearest] > 0).sum())} of them when another was better"
        yield (
            f"You spent {counted(len(seen), theme.pull)} on {words.name(dearest)}{truly}. "
            f"That cost you {words.gap(by_machine[dearest])}."
        )
    tail = game.played // 4
    stayed = game.played - 1 - int(np.diff(choices).nonzero()[0].max(initial=-1))
    behind = explored & (np.arange(game.played) > game.played - stayed)
    # Nobody would call that exploring.
    if _saw_it_plainly(review) and stayed >= max(tail, _FEW_PULLS) and behind.sum() > stayed / 2:
        cost = costs[behind].sum()
        yield (
            f"You stayed with {words.name(int(choices[-1]))} for the last {number(stayed)} rounds. In "
            f"{number(behind.sum())} of them you had seen a better average elsewhere"
            + (f", and staying cost you {words.gap(cost)}." if cost else ", but staying cost you nothing.")
        )
    late = explored & (np.arange(game.played) >= game.played - tail)
    had_news = review.deal.known[game.played - tail - 1] > 0  # or there was nothing to exploit
    if had_news and not review.changing and late.sum() >= max(tail / 3, 3) and costs[late].sum() > regret / 8:
        yield (
            f"You were still exploring in {number(late.sum())} of the last {number(tail)} rounds, with "
            f"little time left to use what you learned. That cost you {words.gap(costs[late].sum())}."
        )
    yield (
        f"You explored in {percent(explored.mean())} of the rounds, at a cost of "
        f"{words.gap(costs[explored].sum())}; exploiting the wrong {theme.machine} cost you "
        + (f"{words.gap(wrong)}." if (wrong := costs[~explored].sum()) else "nothing.")
    )


def _on_luck(review: Review) -> str:
    game, words, mine = review.game, review.wording, review.split
    ranked = [player for place, player in game.ranking() if place]
    rival = next((player for player in ranked if player is not game.you), None)
    if rival is not None:
        lead, regret = game.you.totals[-1] - rival.totals[-1], review.deal.regret(rival.choices)
        costs = f"your choices cost {words.gap(mine.regret)}, and its choices {words.gap(regret)}"
        winner, loser = ("You", rival.name) if lead > 0 else (rival.name, "you")
        if abs(lead) > 1e-13 * abs(mine.winnings):
            earned = (regret - mine.regret) / lead  # the share of the lead that better choices explain
            if earned >= 0.5:
                return f"{winner} outplayed {loser}: {costs}."
            return f"{winner} beat {loser} {'mostly by luck' if earned > 0 else 'by luck alone'}: {costs}."
    if not mine.luck:
        return "Luck played no part: you got just what your choices could expect."
    side = "better" if mine.luck > 0 else "worse"
    return f"By luck, you did {words.gap(mine.luck)} {side} than your choices could expect."
