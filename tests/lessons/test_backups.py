"""The sums that the gridworld lessons ask for, against the question's own words and picture."""

import math
import re

import numpy as np
import pytest

from bandit_gui.core.progress import finish
from bandit_gui.gridworld.cells import MOVES, read_cell
from bandit_gui.gridworld.steering import Steering
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.scatter import Scatter
from bandit_gui.lessons.tasks.backup import DISCOUNT
from tests.gridworld.worlds import learner, setup_of, world
from tests.lessons.running import TASKS, tries_at


def bold(question):
    return re.findall(r"\*\*(.+?)\*\*", question.prompt)


def q_in(question, name):
    return question.picture.q.reshape(4, 3, 3)[:, *read_cell(name)]


def test_a_q_update_is_the_textbooks_and_one_decimal_is_enough():
    for question in np.ravel([each[:3] for each in tries_at(TASKS["q-learning"], 30)]):
        move, here, there, reward = bold(question)
        row, column = read_cell(there)
        ahead = 0 if question.picture.layout.rows[row][column] == "E" else q_in(question, there).max()
        old = q_in(question, here)[MOVES.index(move)]
        new = old + 0.5 * (int(reward) + 0.9 * ahead - old)
        assert question.accepts(new) and question.accepts(round(new, 1)) and not question.accepts(new + 0.11)


def test_a_planned_q_is_the_average_over_the_tries_and_ignoring_slips_fails():
    for first, count, last, _ in tries_at(TASKS["models"], 30):
        for question in (first, last):
            _, _, often, ahead, seldom, aside = bold(question)
            tries = [q_in(question, ahead).max()] * int(often) + [q_in(question, aside).max()] * int(seldom)
            assert question.accepts(0.9 * np.mean(tries)) and not question.accepts(0.9 * tries[0])
        cells = len(count.picture.layout.tiles())
        assert count.accepts(cells * 4 * cells) and not count.accepts(cells * 4)


def test_a_steered_learner_goes_where_it_is_told_and_learns_as_ever():
    steering = Steering(setup_of(world("S.E", {"C1": 10}, discount=0.9), learner(alpha=0.5)))
    for move in (1, 1, 3, 1, 1):
        steering.move(move)
    (sight,) = steering.frame.sights
    assert steering.trips == 2 and sight.q[1, :2].tolist() == [2.25, 7.5] and sight.tries[3, 0] == 1


@pytest.mark.parametrize("cells", [4, 16])
def test_the_tries_that_a_model_needs_grow_with_the_cells_that_a_move_can_reach(cells):
    """By the normal approximation, the misplaced share after n tries is √((cells − 1)/(2πn))."""
    facts = finish(Scatter(cells=cells, rounds=300, runs=400).run()).facts
    assert facts["gale_tries"].value == pytest.approx((cells - 1) / (2 * math.pi * 0.1**2), rel=0.15)


def test_the_planned_q_that_the_text_quotes_is_plotted():
    scatter = Scatter(rounds=20, runs=10)
    curves = np.array(list(scatter.points())).T
    assert [each.y.tolist() for each in scatter.chart(curves).series[:4]] == curves.tolist()
    assert curves[3] == pytest.approx(curves[2])


def test_the_bonus_of_the_next_cell_decides_and_neither_q_nor_tries_alone():
    fewest_wins = []
    for *_, question in tries_at(TASKS["q-learning"], 30):
        tries = {cell: int(n) for n, cell in re.findall(r"\*\*(\d+)\*\* in (\w+)", question.prompt)}
        cells = ["B1", "C2", "B3", "A2"]  # up, right, down and left of the middle
        best, n = np.array([[q_in(question, cell).max(), tries[cell]] for cell in cells]).T
        assert question.accepts((best + 12 / n).argmax()) and not question.accepts(best.argmax())
        fewest_wins.append(question.accepts(n.argmin()))
    assert not all(fewest_wins)


def test_the_trips_that_a_planner_saves_are_those_of_real_learners():
    def trips_until_the_flag_hears(layout, kind):
        steering = Steering(setup_of(world(layout.rows[0], {layout.rewards[0].cell: 10}), kind))
        while not (steering.frame and steering.frame.sights[0].q[:, 0].any()):
            steering.move(1)
        return steering.trips

    for *_, question in tries_at(TASKS["models"], 3):
        kinds = learner(), learner("model_based", "greedy", sweeps=12)
        slow, quick = (trips_until_the_flag_hears(question.picture.layout, kind) for kind in kinds)
        # Q-learning's news reaches the flag on the first step of a trip, which is not yet counted.
        assert quick == 1 and question.accepts(slow + 1 - quick)


def test_every_lesson_has_the_discount_that_its_text_and_task_name():
    setups = [step.activity.setup for lesson in lessons().values() for step in lesson.steps]
    assert {setup.world.discount for setup in setups if hasattr(setup, "world")} == {DISCOUNT}
