import math
import random

import numpy as np
import pytest
from msgspec.structs import replace

import bandit_gui as bg
from bandit_gui.core.luck import Stream
from bandit_gui.gridworld.agents.catalogue import agent_for
from tests.gridworld.worlds import layout, learner, plain_model, setup_of, world

CHANGING = world(
    "S..E .#C. ....", {"D1": 2}, slip=0.2, step_cost=0.1, cliff_cost=3, discount=0.9,
    change_after=60, later=layout("S#.E ..C. ....", D1=4),
)  # fmt: skip


class PlainDyna:
    """The book's box "Tabular Dyna-Q", and its footnote on Dyna-Q+. After an exit the next cell is None."""

    def __init__(self, cells, alpha, discount, kappa=None):
        self.q, self.model, self.steps = [[0.0] * 4 for _ in range(cells)], {}, 0
        self.alpha, self.discount, self.kappa = alpha, discount, kappa

    def update(self, cell, move, reward, following):
        future = 0 if following is None else self.discount * max(self.q[following])
        self.q[cell][move] += self.alpha * (reward + future - self.q[cell][move])

    def learn(self, cell, move, reward, following, lots):
        self.steps += 1
        self.update(cell, move, reward, following)
        untried = {} if self.kappa is None else dict.fromkeys(range(4), (0, cell, 0))
        self.model.setdefault(cell, untried)[move] = reward, following, self.steps
        for first, second in lots:
            cell = list(self.model)[int(first * len(self.model))]
            move = list(self.model[cell])[int(second * len(self.model[cell]))]
            reward, following, then = self.model[cell][move]
            self.update(cell, move, reward + (self.kappa or 0) * math.sqrt(self.steps - then), following)


@pytest.mark.parametrize(("kind", "extra"), [("dyna_q", {}), ("dyna_q_plus", {"kappa": 0.05})])
def test_every_q_matches_a_plain_loop_with_the_same_moves_and_lots(kind, extra):
    setup = setup_of(CHANGING, learner(kind, "random", planning_steps=4, alpha=0.3, **extra))
    agent, plain = agent_for(setup.learners[0], setup, range(3)), PlainDyna(12, 0.3, 0.9, **extra)
    lots = Stream(setup.seed, "planning", range(3)).block(range(600)).pair[..., 2].T.reshape(150, 4, 2)
    for drawn in lots.tolist():
        agent.walk(1)
        step = agent.latest
        following = None if step.rewards[2] > 0 else agent.cells[2]
        plain.learn(step.cells[2], step.decision.moves[2], step.rewards[2], following, drawn)
        assert np.allclose(getattr(agent, "curious_q", agent.q)[..., 2].T, plain.q, rtol=1e-9)
    assert agent.q.max() > 1


def test_steps_per_trip_match_a_plain_loop_with_luck_of_its_own():
    place, draws = world("S.#E ....", {"D1": 1}), random.Random(3)
    chances, rewards, start = plain_model(place)
    leads = [[int(row.argmax()) if row.any() else None for row in table] for table in chances]
    lengths = np.zeros((300, 4))
    for run in lengths:
        plain = PlainDyna(8, 0.5, 0.95)
        for trip in range(4):
            cell = start
            while cell is not None:
                q = plain.q[cell]
                move = draws.choice([m for m in range(4) if q[m] == max(q)])
                move = draws.randrange(4) if draws.random() < 0.1 else move
                lots = [(draws.random(), draws.random()) for _ in range(2)]
                plain.learn(cell, move, float(rewards[move, cell]), leads[move][cell], lots)
                cell = leads[move][cell]
                run[trip] += 1
    setup = setup_of(place, learner("dyna_q", planning_steps=2), runs=300, rounds=200, trips=4)
    (curve,) = bg.run(setup).curves("trip_steps").values()
    assert (abs(curve.y - lengths.mean(axis=0)) < 2.5 * curve.margin).all()
    assert curve.y[3] < curve.y[0] / 4


def test_dyna_q_plus_is_judged_without_its_bonuses():
    place = world("S.E", {"C1": 1}, discount=0.5)
    setup = setup_of(place, learner("dyna_q_plus", "epsilon_greedy", kappa=1, alpha=1), rounds=200)
    agent = agent_for(setup.learners[0], setup)
    agent.walk(200)
    assert agent.q[:, :2, 0].max(axis=0).tolist() == [0.5, 1] and agent.curious_q.max() > 2
    working = agent.why().working
    assert working["Estimate q"] + working["Bonuses further on"] == pytest.approx(
        agent.latest.decision.seen.q[:, 0]
    )
    assert bg.run(setup).table[0]["optimal_share"] == 1


def test_without_planning_it_is_q_learning():
    setup = setup_of(CHANGING, learner(), learner("dyna_q", planning_steps=0))
    plain, dyna = (agent_for(each, setup, range(5)) for each in setup.learners)
    plain.walk(100)
    dyna.walk(100)
    assert np.array_equal(plain.q, dyna.q)


def test_in_the_dyna_maze_more_planning_needs_fewer_trips():
    """Figure 8.2: about 25 trips without planning, about five with 5 steps, and three with 50."""
    results = bg.run(bg.preset("dyna-maze"), runs=8, rounds=1800, trips=30, cores=1)
    none, some, much = (curve.y for curve in results.curves().values())
    assert results.optimal_value == pytest.approx(0.95**13)
    assert none[0] == some[0] == much[0] > 300  # before the first reward there is nothing to replay
    needed = [1 + np.argmax(steps < 25) for steps in (none, some, much)]
    assert 15 <= needed[0] <= 30 and 4 <= needed[1] <= 8 and needed[2] == 3


@pytest.mark.parametrize(("name", "shortest"), [("blocking-maze", 16), ("shortcut-maze", 10)])
def test_after_a_change_dyna_q_plus_collects_more(name, shortest):
    """Figures 8.4 and 8.5."""
    setup = bg.preset(name)
    results = bg.run(replace(setup, runs=20), cores=1)
    plain, plus = results.curves().values()
    late = plain.x.searchsorted(setup.rounds - 1000)
    plain_trips, plus_trips = (curve.y[-1] - curve.y[late] for curve in (plain, plus))
    assert results.optimal_value == pytest.approx(0.95 ** (shortest - 1))
    assert plus.y[-1] - plus.margin[-1] > plain.y[-1] + plain.margin[-1]
    assert plus_trips > 1.25 * plain_trips
    assert results.table[1]["policy_value"] > results.table[0]["policy_value"]
    if name == "shortcut-maze":
        assert plus_trips > 1000 / 16 > plain_trips  # more than the old way allows


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (learner("dyna_q", planning_steps=201), "at most 200"),
        (learner("dyna_q", kappa=1), "no setting"),
        (learner("dyna_q_plus", kappa=-1), "at least 0"),
        (learner("dyna_q_plus"), "add up for ever"),
    ],
)
def test_what_cannot_work_is_refused(settings, words):
    with pytest.raises(bg.InputError, match=words):
        bg.run(setup_of(world("S.E", {"C1": 1}, discount=1), settings))
