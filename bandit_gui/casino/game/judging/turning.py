"""The two or three pulls that say most about a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.casino.game.judging.boards import LATELY, Move
from bandit_gui.casino.game.judging.habits import Habits
from bandit_gui.casino.game.judging.rating import SOUND_UP_TO, Grade, Ratings
from bandit_gui.casino.game.judging.remarks import Better, Remark
from bandit_gui.core.arrays import Array

_LEAST_POINTS, MOST_POINTS = 2, 3
_APART = 0.1  # of the game, so that the boards differ
_ROUNDING = 1e-14
_STALE_AFTER = 10  # rounds


@dataclass(frozen=True)
class TurningPoint:
    played: int  # pulls before it
    grade: Grade
    move: Move
    chosen: int
    pulls: Array  # of each machine, as the board stood
    averages: Array  # NaN where none was known
    remark: Remark  # its `machine` is the better pull, or the chosen one if that was right


def turning_points(habits: Habits, played_well: bool) -> list[TurningPoint]:
    """In the order of play. A good game shows something that was right, and a poor one its slips first."""
    slips, right = list(_slips(habits)), list(_right_moves(habits.ratings))
    later_slips = [rounds[len(rounds) // 2 :] for rounds in slips]
    key = habits.ratings.decisions[_key_slip(habits)].tolist()
    slips = [rounds for rounds in slips if not np.isin(key, rounds).any()]
    candidates = (
        [*right[:1], *slips[:1], *right[1:], *slips[1:]] if played_well else [*slips, *later_slips, *right]
    )
    picked = _spread_out(habits.ratings, key, candidates, _APART * len(habits.paid), MOST_POINTS)
    picked = _spread_out(habits.ratings, picked, [*candidates, *habits.slips.values()], 0, _LEAST_POINTS)
    return [_point(habits, played) for played in sorted(picked)]


def _spread_out(
    ratings: Ratings, picked: list[int], candidates: list[Array], apart: float, wanted: int
) -> list[int]:
    """Adds the first of each candidate's rounds that is far enough from those picked.

    Each kind of move is praised only once, as a second card would say the same.
    """
    sound, moves = ratings.grades == Grade.SOUND, ratings.boards.moves
    for rounds in (ratings.decisions[each] for each in candidates):
        clear = rounds[(np.abs(rounds[:, None] - np.array(picked)) > apart).all(axis=1)]
        clear = clear[~(sound[clear] & np.isin(moves[clear], [moves[at] for at in picked if sound[at]]))]
        picked = picked + clear[: max(wanted - len(picked), 0)][:1].tolist()
    return picked


def _key_slip(habits: Habits) -> list[int]:
    """Where the dearest unbroken run of slips went wrong, whichever machines it went on to."""
    ratings = habits.ratings
    unsound = np.isin(ratings.grades, (Grade.DOUBTFUL, Grade.MISTAKE))
    if not unsound.any():
        return []
    rounds, runs = np.flatnonzero(unsound), (~unsound).cumsum()[unsound]
    dearest = rounds[runs == np.bincount(runs, ratings.given_away[rounds]).round(5).argmax()]
    return [int(dearest[ratings.grades[dearest].argmax()])]


def _slips(habits: Habits) -> Iterator[Array]:
    """The rounds of one habit on one machine, dearest first. Where there were mistakes, only those."""
    ratings, spells = habits.ratings, []
    for rounds in habits.slips.values():
        machines = ratings.boards.choices[rounds]
        spells += [rounds[machines == machine] for machine in np.unique(machines)]
    for rounds in sorted(spells, key=habits.cost, reverse=True):
        yield rounds[ratings.grades[rounds] == ratings.grades[rounds].max()]


def _right_moves(ratings: Ratings) -> Iterator[Array]:
    """Settling for good, looking where the best average would have been a slip, and exploiting."""
    boards, (promise, given_away) = ratings.boards, ratings.appraisal
    sound = ratings.grades == Grade.SOUND
    leader_is_sound = (boards.leads & (given_away <= SOUND_UP_TO)).any(axis=1)
    looks = np.flatnonzero(sound & (boards.moves == Move.EXPLORE) & ~leader_is_sound)
    exploits = (boards.moves == Move.EXPLOIT) & (boards.taken(promise) == promise.max(axis=1))
    unsettled = np.flatnonzero(~exploits | (boards.choices != boards.choices[-1])).max(initial=0)
    right_exploits = np.flatnonzero(sound & exploits)
    yield right_exploits[right_exploits > unsettled][:1]
    yield looks[::-1]
    yield looks
    yield right_exploits
    yield right_exploits[::-1]
    yield np.flatnonzero(
        sound & (boards.moves == Move.EXPLORE) & (boards.taken(promise) == promise.max(axis=1))
    )


def _point(habits: Habits, played: int) -> TurningPoint:
    boards, grade = habits.ratings.boards, Grade(habits.ratings.grades[played])
    chosen, move = int(boards.choices[played]), Move(boards.moves[played])
    if grade is Grade.SOUND and move is Move.EXPLOIT and habits.may_change:
        count, average = min(int(boards.known[played, chosen]), LATELY), boards.averages(played)[chosen]
        remark = Remark(Better.RIGHT_LATELY, chosen, count=count, average=float(average))
    elif grade is Grade.SOUND:
        remark = Remark(Better.RIGHT_TO_EXPLOIT if move is Move.EXPLOIT else Better.RIGHT_TO_LOOK, chosen)
    else:
        remark = _why_better(habits, played)
    remark = replace(remark, rounds=len(boards.choices) - played)
    return TurningPoint(played, grade, move, chosen, boards.pulls[played], boards.averages(played), remark)


def _why_better(habits: Habits, played: int) -> Remark:
    boards = habits.ratings.boards
    better, chosen = int(habits.better[played]), int(boards.choices[played])
    pulls, known, averages = boards.pulls[played], boards.known[played], boards.averages(played)
    if not pulls[better]:
        kind = Better.UNTRIED
    elif not known[chosen]:
        kind = Better.THAN_AN_AWAITED_ONE if pulls[chosen] else Better.THAN_A_NEW_ONE
    elif not known[better]:
        kind = Better.UNHEARD_FROM
    elif averages[better] > averages[chosen] and not boards.leads[played, chosen]:
        kind = Better.HIGHER_LATELY if habits.may_change else Better.HIGHER_AVERAGE
    elif habits.may_change and (remark := _on_change(habits, played)):
        return remark
    else:
        kind = Better.BETTER_KNOWN if known[better] > known[chosen] else Better.LITTLE_KNOWN
    is_alike = (pulls == pulls[better]) & (known == known[better])
    is_alike &= (known == 0) | (np.abs(averages - averages[better]) <= _ROUNDING * np.abs(averages[better]))
    is_alike &= habits.ratings.appraisal.given_away[played] <= SOUND_UP_TO
    return Remark(
        kind,
        better,
        chosen,
        alike=tuple(at for at in np.flatnonzero(is_alike).tolist() if at != better),
        count=int(known[better]),
        out_of=int(known[chosen]),
        average=float(averages[better]),
        other_average=float(averages[chosen]),
    )


def _on_change(habits: Habits, played: int) -> Remark | None:
    """Reasons that the latest payouts do not show."""
    boards = habits.ratings.boards
    better, chosen = int(habits.better[played]), int(boards.choices[played])
    unseen_for = played - 1 - int(np.flatnonzero(boards.choices[:played] == better)[-1])
    if unseen_for >= _STALE_AFTER:
        return Remark(Better.STALE, better, chosen, count=unseen_for)
    overall = boards.above_origin[played]
    has_record = boards.known[played, better] > LATELY and overall[better] > overall[chosen]
    return Remark(Better.LONGER_RECORD, better, chosen) if has_record else None
