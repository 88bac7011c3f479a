import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import linprog

from bandit_gui.core.errors import InputError
from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.cells import cell_name, read_cells
from bandit_gui.gridworld.dynamics import dynamics_of
from bandit_gui.gridworld.evaluation import Judge
from bandit_gui.gridworld.optimum import solve, way_out_problem
from bandit_gui.gridworld.world import Tile
from tests.gridworld.worlds import layout, plain_model, world


@pytest.mark.parametrize(
    ("name", "value", "within"),
    [
        ("cliff", -13, 1e-12),  # Gymnasium's CliffWalking
        ("frozen-lake", 0.542026, 1e-6),  # Gymnasium's FrozenLake
        ("four-by-three", 0.705, 5e-4),  # Russell and Norvig
        ("two-treasures", 10 * 0.95**11, 1e-12),
    ],
)
def test_optimal_values(name, value, within):
    assert solve(world_presets()[name].world)[0].value == pytest.approx(value, abs=within)


def test_top_row_of_four_by_three():
    (optimum,) = solve(world_presets()["four-by-three"].world)
    assert optimum.q.max(axis=0)[:3] == pytest.approx([0.812, 0.868, 0.918], abs=5e-4)


@st.composite
def worlds(draw, discounts):
    draws = np.random.default_rng(draw(st.integers(0, 10**6)))
    grid = draws.choice(list("......#CE"), draws.integers(1, 7, 2))
    grid.flat[draws.integers(grid.size)] = "S"
    paying = np.argwhere((grid == "E") | ((grid == ".") & (draws.random(grid.shape) < 0.2))).tolist()
    return world(
        " ".join(map("".join, grid)),
        {cell_name(cell): int(draws.integers(-5, 6)) for cell in paying},
        slip=draw(st.sampled_from([0, 0.2, 1])),
        step_cost=draw(st.sampled_from([0.01, 1.1])),
        cliff_cost=7,
        discount=draw(st.sampled_from(discounts)),
    )


@given(worlds([0.5, 0.99]))
def test_policy_values_match_a_general_solver(place):
    chances, rewards, start = plain_model(place)
    (dynamics,) = dynamics_of(place)
    votes = np.random.default_rng(1).integers(3, size=(4, dynamics.size, 3))
    policy, judge = votes == votes.max(axis=0), Judge(dynamics)
    for run, value in enumerate(judge.start_values(policy)):
        shares = policy[..., run] / policy[..., run].sum(axis=0)
        flow = (shares[..., None] * chances).sum(axis=0)
        exact = np.linalg.solve(np.eye(dynamics.size) - place.discount * flow, (shares * rewards).sum(axis=0))
        assert value == pytest.approx(exact[start])
        assert judge.cell_values(policy[..., run]) == pytest.approx(exact * dynamics.reachable)


@given(worlds([0.9, 0.9999, 1, 1]))
def test_optimum_matches_linear_programming(place):
    assume(not way_out_problem(place))
    chances, rewards, start = plain_model(place)
    open_cells = dynamics_of(place)[0].reachable
    bounds = (place.discount * chances - np.eye(len(open_cells)))[:, open_cells][..., open_cells]
    answer = linprog(
        np.ones(open_cells.sum()), np.vstack(bounds), -rewards[:, open_cells].ravel(), bounds=(None, None)
    )
    if answer.status == 2:  # no finite values satisfy Bellman's inequalities
        with pytest.raises(InputError, match="endless reward"):
            solve(place)
    else:
        assert solve(place)[0].value == pytest.approx(answer.x[open_cells[:start].sum()], rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(("cost", "value"), [(1, -np.inf), (0, 0)])
def test_a_policy_that_circles_without_discount(cost, value):
    (dynamics,) = dynamics_of(world("S.E", {"C1": 1}, step_cost=cost, discount=1))
    to_and_fro = np.eye(4, dtype=bool)[:, [1, 3, 0], None]
    assert Judge(dynamics).start_values(to_and_fro).tolist() == [value]


def test_staying_for_free_beats_a_bad_exit():
    assert solve(world("S.E", {"C1": -1}, discount=1))[0].value == 0


def test_a_ledge_that_a_random_walk_never_survives():
    bends = ["." * 30, "C" * 29 + ".", "." * 30, "." + "C" * 29] * 3
    ledge = " ".join(["S" + bends[0][1:], *bends[1:-1], "E" + "C" * 29])
    assert solve(world(ledge, discount=1, step_cost=1))[0].value == -(6 * 29 + 11)
    with pytest.raises(InputError, match="next to never reaches an exit"):
        solve(world(ledge, discount=1, step_cost=1, slip=0.5))


def test_values_that_sweeps_alone_would_never_reach():
    assert solve(world("S.E", {"C1": -1}, discount=1, step_cost=1e-9))[0].value == pytest.approx(-1)
    circling = world("S.E", {"B1": 1}, discount=0.999999)
    assert solve(circling)[0].value == pytest.approx(1 / (1 - 0.999999**2))


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (world("S.."), "no way out: it has no exit"),
        (world("S#E"), "no exit can be reached"),
        (world("SCE"), "no exit can be reached"),
        (world("S.E", change_after=5, later=layout("S#E")), "no way out after the change"),
        (world("S.E", {"B1": 1e-6}, discount=1), "endless reward"),
        (
            world(
                " ".join(["S" + "." * 29, *["." * 30] * 28, "." * 29 + "E"]),
                {"A30": 3},
                discount=1,
                step_cost=1,
                slip=0.1,
            ),
            "endless",
        ),
    ],
)
def test_worlds_without_an_answer_are_refused(place, words):
    with pytest.raises(InputError, match=words):
        solve(place)


def test_painting_keeps_one_start_and_carries_over_to_the_later_map():
    place = world("S..E", change_after=5, later=layout("S#.E"))
    painted = place.painted([(0, 0), (0, 1), (0, 2)], Tile("C"))
    assert (painted.layout.rows, painted.later.rows) == (("SCCE",), ("S#CE",))
    assert place.painted([(0, 2)], Tile("S")).later.rows == (".#SE",)
    assert world("... ..S").resized(1, 2).layout.rows == (".S",)


def test_reading_cells():
    assert read_cells("c1, B2:A1") == {(0, 2), (0, 0), (0, 1), (1, 0), (1, 1)}
    assert len(read_cells("All", 2, 3)) == 6
    for text in ("A0", "AE1", "A1:", "7", "A31"):
        with pytest.raises(InputError, match="not a cell"):
            read_cells(text)
