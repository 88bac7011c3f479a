"""Be the learner: do one backup by hand, as Q-learning does or as a planner does."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.core.words import listed, number
from bandit_gui.gridworld.cells import MOVES, cell_name
from bandit_gui.gridworld.dynamics import Dynamics
from bandit_gui.gridworld.world import Layout, Reward, World
from bandit_gui.lessons.tasks.task import Dice, Question, Task

ALPHA, DISCOUNT = 0.5, 0.9
_BONUS = 12  # k, which each count of tries divides
_ROUNDING = 0.051  # one decimal is enough
_MIDDLE, _CORNERS = 4, [0, 2, 6, 8]  # of the 3×3 map


@dataclass(frozen=True)
class Footstep:
    """A map with its Q values, and the step that is to be learned from."""

    layout: Layout
    q: Array | None  # (moves, cells)
    left: int
    entered: int


def _deal(dice: Dice, exit_pays: int = 0) -> tuple[Dynamics, Array, int]:
    """A 3×3 map with whole Q values and one best move in each cell, and a move out of its middle."""
    move, marks = int(dice.integers(len(MOVES))), list("S........")
    plain = Layout(rows=("S..", "...", "..."))
    ahead, rewards = Dynamics(World(layout=plain), plain).entered[move, _MIDDLE], []
    if exit_pays:
        marks[ahead] = "E"
        rewards.append(Reward(cell=cell_name(divmod(int(ahead), 3)), amount=exit_pays))
    layout = Layout(rows=tuple("".join(marks[at : at + 3]) for at in (0, 3, 6)), rewards=tuple(rewards))
    q = np.array([dice.choice(10, len(MOVES), replace=False) for _ in marks], float).T
    q[:, _CORNERS] = 0  # less to look at
    return Dynamics(World(layout=layout), layout), q * (np.array(marks) != "E"), move


def _solved(step: Footstep, move: int, value: float) -> Footstep:
    assert step.q is not None
    q = step.q.copy()
    q[move, step.left] = value
    return replace(step, q=q)


class QUpdate(Task, frozen=True, kw_only=True, tag="q_update"):
    """A plain step, then one into an exit, then one that pays on the way; then a bonus in the backup."""

    def question(self, dice: Dice, place: int) -> Question:
        if place == 3:
            return _curiosity(dice)
        reward, is_exit = int(dice.integers(2, 10)) * bool(place % 3), place % 3 == 1
        world, q, move = _deal(dice, reward * is_exit)
        step = Footstep(world.layout, q, _MIDDLE, int(world.entered[move, _MIDDLE]))
        old, best = q[move, step.left], q[:, step.entered].max()
        target = reward + DISCOUNT * best
        new, here, there = (1 - ALPHA) * old + ALPHA * target, world.name(step.left), world.name(step.entered)
        ahead = "After an exit nothing follows, so the best Q there counts as 0."
        if not is_exit:
            ahead = f"The best Q in {there} is {number(best)}."
        return Question(
            prompt=f"The walker went **{MOVES[move]}** from **{here}** to **{there}**, and got a reward of "
            f"**{reward}**. What is Q({here}, {MOVES[move]}) now?",
            picture=step,
            right=(float(new),),
            tolerance=_ROUNDING,
            tempting=float(target),
            why=f"The old Q was {number(old)}. {ahead}\n\n{number(1 - ALPHA)}×{number(old)} + "
            f"{number(ALPHA)}×({reward} + {number(DISCOUNT)}×{number(best)}) = **{number(new, 4)}**",
            solved=_solved(step, move, new),
        )


def _curiosity(dice: Dice) -> Question:
    """The highest Q loses, and the fewest tries need not win. It is the same with the backup's extra try."""
    while True:
        world, q, _ = _deal(dice)
        q[:, _MIDDLE], ahead, tries = 0, world.entered[:, _MIDDLE], dice.permutation([2, 3, 6, 12])
        best = q[:, ahead].max(axis=0)
        scores = best + _BONUS / tries
        move = int(scores.argmax())
        is_clear = np.sort(scores)[-2] < scores[move] and (best + _BONUS / (tries + 1)).argmax() == move
        if is_clear and best[move] < best.max():
            break
    names = [world.name(cell) for cell in ahead.tolist()]
    counts = listed([f"**{n}** in {name}" for n, name in zip(tries.tolist(), names, strict=True)])
    sums = (
        f"{MOVES[at]}: {number(best[at])} + {_BONUS}/{tries[at]} = {number(scores[at])}"
        for at in range(len(MOVES))
    )
    return Question(
        prompt=f"Now a bonus of **{_BONUS}/n** goes into the backup. Every move's n is {counts}. "
        f"No step pays. Which move from {world.name(_MIDDLE)} gets the highest backup?",
        picture=Footstep(world.layout, q, _MIDDLE, _MIDDLE),
        options=tuple(MOVES),
        right=(move,),
        tempting=int(best.argmax()),
        why=f"The move **{MOVES[move]}**. The backup judges the next cell by its best Q plus its bonus, so a "
        f"little-known cell attracts.\n\n{'; '.join(sums)}.",
    )


class Planning(Task, frozen=True, kw_only=True, tag="planning"):
    """A backup on a model counted on ice, the size of a model, another backup, and the trips saved."""

    def question(self, dice: Dice, place: int) -> Question:
        return (_plan, _count, _plan, _trips_saved)[place % 4](dice)


def _plan(dice: Dice) -> Question:
    world, q, move = _deal(dice)
    step = Footstep(world.layout, q, _MIDDLE, _MIDDLE)
    ahead, aside = world.entered[[move, (move + dice.choice([-1, 1])) % len(MOVES)], _MIDDLE].tolist()
    while q[:, ahead].max() - q[:, aside].max() < 2:  # or the slips could be ignored
        q[:, aside] = dice.choice(5, len(MOVES), replace=False)
        q[:, ahead] = dice.choice(10, len(MOVES), replace=False)
    slips, far, near = int(dice.integers(2, 5)), q[:, ahead].max(), q[:, aside].max()
    value, here = DISCOUNT * (far + slips / 10 * (near - far)), world.name(_MIDDLE)
    return Question(
        prompt=f"Of 10 tries of **{MOVES[move]}** from **{here}**, **{10 - slips}** led to "
        f"**{world.name(ahead)}**, and **{slips}** to **{world.name(aside)}**. None paid anything. "
        f"What is the new Q({here}, {MOVES[move]})?",
        picture=step,
        right=(float(value),),
        tolerance=_ROUNDING,
        tempting=float(DISCOUNT * far),
        why=f"The best Q is {number(far)} in {world.name(ahead)}, and {number(near)} in {world.name(aside)}."
        f"\n\n0 + {number(DISCOUNT)}×({number(1 - slips / 10)}×{number(far)} + {number(slips / 10)}×"
        f"{number(near)}) = **{number(value, 4)}**",
        solved=_solved(step, move, value),
    )


def _count(dice: Dice) -> Question:
    height, width = int(dice.integers(2, 5)), int(dice.integers(3, 7))
    cells, layout = height * width, Layout(rows=("S".ljust(width, "."), *["." * width] * (height - 1)))
    return Question(
        prompt=f"This world has **{cells}** cells and 4 moves. In a gale, any move can lead to any cell. "
        "How many chances must a full model hold?",
        picture=Footstep(layout, None, 0, 0),
        right=(4 * cells**2,),
        tempting=4 * cells,
        why=f"One for each cell, move and next cell: {cells}×4×{cells} = **{number(4 * cells**2)}**. "
        f"Q-learning keeps only {cells}×4 = {4 * cells} numbers.",
    )


def _trips_saved(dice: Dice) -> Question:
    steps = int(dice.integers(4, 11))
    layout = Layout(
        rows=("S".ljust(steps, ".") + "E",), rewards=(Reward(cell=cell_name((0, steps)), amount=10),)
    )
    return Question(
        prompt=f"Q-learning and a planner, both new here, walk these **{steps}** steps again and again. "
        "The planner sweeps all it likes. How many **more** trips does Q-learning need until the flag "
        "hears of the reward?",
        picture=Footstep(layout, None, 0, 0),
        right=(steps - 1,),
        tempting=0,
        why=f"Q-learning carries the news back one cell a trip, so it needs {steps}. The planner needs "
        f"one trip to draw its map, and its sweeps do the rest. {steps} − 1 = **{steps - 1}**",
    )
