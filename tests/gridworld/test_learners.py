import itertools

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.core import striding
from bandit_gui.core.errors import InputError
from bandit_gui.core.luck import Stream
from bandit_gui.core.pacing import last
from bandit_gui.core.progress import finish
from bandit_gui.files.worlds import world_presets
from bandit_gui.gridworld.agents.catalogue import agent_for
from bandit_gui.gridworld.agents.lots import MoveTurn
from bandit_gui.gridworld.charts import CHARTS
from bandit_gui.gridworld.optimum import solve
from bandit_gui.gridworld.simulate import simulation
from bandit_gui.gridworld.standings import standings, verdict
from bandit_gui.gridworld.walk import Walk, rival_totals, surprise
from bandit_gui.gridworld.watch import watch
from bandit_gui.strategies.seen import Seen
from bandit_gui.strategies.situation import Situation
from tests.gridworld.worlds import layout, learner, plain_model, result_of, setup_of, world

UP, RIGHT, DOWN, LEFT = range(4)
CHANGING = world(
    "S..E .#C. ...E", {"D1": 1, "D3": 5, "A3": -1}, slip=0.2, step_cost=0.1, cliff_cost=3,
    change_after=30, later=layout("S#.E ..C. ...E", D1=4),
)  # fmt: skip
EVERY_KIND = [
    learner(strategy={"type": "epsilon_greedy", "epsilon": 0.5, "schedule": "linear", "decay_rounds": 50}),
    learner(strategy={"type": "boltzmann", "schedule": "exponential"}, alpha_falls_after=2),
    learner(strategy="bonus", bonus_in_backup=True),
    learner(strategy="ucb", bonus_in_backup=True),
    learner(strategy={"type": "formula", "expression": "2*q + N*t/n/T"}, bonus_in_backup=True),
    learner("sarsa", "weighted"),
    learner("model_based", "ucb", memory=3, told_moves="A1:B3", told_rewards="D3"),
    learner("uct", simulations=4, depth=2),
    learner("dyna_q", planning_steps=3),
    learner("dyna_q_plus", "boltzmann", planning_steps=2, kappa=0.1, alpha_falls_after=2),
]


def first_agent(setup, runs=1):
    return agent_for(setup.learners[0], setup, range(runs))


def preset_rows(name, **settings):
    return {row.name: row for row in standings(result_of(replace(world_presets()[name], **settings)))}


def test_a_q_update_worked_by_hand():
    agent = first_agent(
        setup_of(world("S.E", {"C1": 10}, step_cost=1, discount=0.9), learner(strategy="greedy", alpha=0.25))
    )
    agent.q[RIGHT, 0], agent.q[:, 1, 0] = 2, [1, 6, -3, 4]
    agent.walk(1)
    assert agent.q[RIGHT, 0, 0] == pytest.approx(2.6)  # 0.75×2 + 0.25×(−1 + 0.9×6)
    assert agent.lesson().endswith("= 0.75×2 + 0.25×(−1 + 0.9×6) = 2.6")
    assert agent.why().reason == "Right has the highest estimate."
    agent.walk(1)
    assert agent.q[RIGHT, 1, 0] == pytest.approx(6.75)  # 0.75×6 + 0.25×(9 + 0): an exit has no future
    assert (agent.cells[0], agent.total[0]) == (0, 8)


def test_the_bonus_in_the_backup_is_k_over_n_plus_one():
    agent = first_agent(
        setup_of(world("S.E", discount=0.5), learner(strategy="bonus", alpha=1, bonus_in_backup=True))
    )
    agent.n[:, 0, 0], agent.n[:, 1, 0], agent.q[:, 1, 0] = [1, 0, 1, 1], [1, 4, 9, 9], [0, 2, 0, 0]
    agent.walk(1)
    assert agent.q[RIGHT, 0, 0] == 0.5 * (2 + 5 / 5)


def test_ucb_counts_the_visits_to_the_cell_and_schedules_count_steps():
    agent = first_agent(setup_of(world("S.E"), learner(strategy={"type": "ucb", "c": 2})))
    agent.n[:, 0, 0], agent.steps = [1, 2, 3, 4], 70
    agent.walk(1)
    assert agent.why().working["Bonus"] == pytest.approx(2 * np.sqrt(np.log(11) / np.arange(1, 5)))
    agent = first_agent(setup_of(CHANGING, EVERY_KIND[0]))
    agent.walk(25)
    assert "ε = 0.25," in agent.why().reason


@pytest.mark.parametrize("kind", ["q_learning", "sarsa"])
def test_updates_match_a_plain_loop_over_the_same_moves(kind):
    place = world("SE .C", {"B1": 2}, slip=0.3, step_cost=0.1, cliff_cost=3, discount=0.8)
    agent, steps = (
        first_agent(
            setup_of(place, learner(kind, {"type": "epsilon_greedy", "epsilon": 0.5}, alpha_falls_after=3))
        ),
        [],
    )
    for _ in range(200):
        agent.walk(1)
        step = agent.latest
        assert agent.why().choice == step.decision.moves[0]
        steps.append((step.decision.moves[0], step.cells[0], step.rewards[0], agent.q[..., 0].copy()))
    q, n = np.zeros((2, 4, 4))
    for (move, cell, reward, learned), (next_move, next_cell, *_) in itertools.pairwise(steps):
        n[move, cell] += 1
        future = 0 if reward > 0 else q[next_move, next_cell] if kind == "sarsa" else q[:, next_cell].max()
        q[move, cell] += 0.5 * min(3 / n[move, cell], 1) * (reward + 0.8 * future - q[move, cell])
        assert learned == pytest.approx(q)


def test_a_random_walk_earns_what_the_rules_say():
    place = replace(CHANGING, change_after=None)
    chances, rewards, start = plain_model(place)
    flow, here, expected = chances.mean(axis=0), np.eye(12)[start], 0
    flow[:, start] += 1 - flow.sum(axis=1)
    for _ in range(40):
        here, expected = here @ flow, expected + here @ rewards.mean(axis=0)
    total = result_of(setup_of(place, learner(strategy="random"), rounds=40, runs=5000)).tallies[0, -1, 0]
    assert abs(total.mean - expected) < 4 * total.error


def test_watching_and_batch_give_the_same_q():
    setup, strides = setup_of(CHANGING, *EVERY_KIND, rounds=80), iter([1, 7, 2] * 80)
    for each, sight in zip(setup.learners, finish(watch(setup, lambda: next(strides))).sights, strict=True):
        batch = agent_for(each, setup, range(40))
        batch.walk(80)
        assert np.array_equal(batch.q[..., 0], sight.q) and sight.q.any()
        assert (batch.total[0], batch.latest.decision.moves[0]) == (sight.total, sight.why.choice)
        assert not np.array_equal(batch.q[..., 1], sight.q)


def test_neither_pace_nor_company_nor_cores_change_a_curve(monkeypatch):
    setup = setup_of(CHANGING, *EVERY_KIND, rounds=45)
    together, alone = (
        result_of(setup),
        finish(simulation(replace(setup, learners=setup.learners[5:6]), lambda: 3)),
    )
    assert np.array_equal(together.judged.mean[5], alone.judged.mean[0])
    assert np.array_equal(together.tallies.squares[5], alone.tallies.squares[0])
    assert np.array_equal(together.trips[5].squares, alone.trips[0].squares)
    pools, real_pool = [], striding.Pool
    monkeypatch.setattr(striding, "Pool", lambda cores: pools.append(cores) or real_pool(cores))
    monkeypatch.setattr(striding, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(striding, "_WARM_UP_SECONDS", 0)
    shared = result_of(setup, cores=2)
    assert pools and np.array_equal(shared.judged.mean, together.judged.mean)
    for _, make in CHARTS.values():
        assert all(
            np.isfinite(series.y).all() and len(series.x) == len(series.y) for series in make(shared).series
        )
    assert CHARTS["value"][1](shared).series[-1].y[[0, -1]].tolist() == [
        each.value for each in solve(CHANGING)
    ]


def test_two_treasures_needs_the_bonus_in_the_backup():
    setup = world_presets()["two-treasures"]
    result = result_of(setup)
    reached_the_ten = dict(zip(setup.learner_names(), (result.values > 1).mean(axis=1), strict=True))
    assert reached_the_ten == {"ε-greedy 0.1": 0, "Bonus only to act": 0, "Bonus in the backup": 1}
    assert "Bonus in the backup has the best policy" in verdict(result) and "more than luck" in verdict(
        result
    )


def test_on_the_cliff_sarsa_earns_more_and_q_learning_learns_better():
    rows = preset_rows("cliff", runs=20, rounds=10_000)
    assert rows["Q-learning"].policy_value == -13 > rows["SARSA"].policy_value
    assert rows["SARSA"].reward_per_step > rows["Q-learning"].reward_per_step + 0.5


def test_a_policy_that_circles_counts_as_the_floor_and_the_verdict_says_so():
    result = result_of(replace(world_presets()["cliff"], runs=2, rounds=50))
    assert (result.values == -100).all() and "count as −100" in verdict(result)


def test_a_model_learns_the_true_values_from_counts():
    place = world("S. .E", {"B2": 1}, slip=0.4, step_cost=0.1, discount=0.9)
    agent = first_agent(setup_of(place, learner("model_based", "random", sweeps=1)), 20)
    agent.walk(1500)
    assert agent.q.mean(axis=2)[:, :3] == pytest.approx(solve(place)[0].q[:, :3], abs=0.02)


def test_told_everything_it_is_optimal_from_the_first_step():
    place = world_presets()["four-by-three"].world
    (row,) = standings(
        result_of(
            setup_of(
                place,
                learner("model_based", {"type": "bonus", "k": 0.1}, told_rewards="all", told_moves="all"),
                rounds=1,
            )
        )
    )
    assert row.optimal_share == 1


def test_facts_help_most_together():
    rows = preset_rows("told-in-advance", runs=20, rounds=150)
    assert rows.pop("Told both").optimal_share == 1
    assert max(row.optimal_share for row in rows.values()) < 0.5


def test_a_told_reward_draws_it_from_next_door_and_a_false_certainty_gives_way():
    agent = first_agent(
        setup_of(world("SE", {"B1": 3}), learner("model_based", "greedy", told_rewards="B1")), 20
    )
    agent.walk(1)
    assert (agent.total == 3).all()
    closing = world("S.E ...", {"C1": 1}, change_after=4, later=layout("S#E ...", C1=1))
    told = learner("model_based", "greedy", told_rewards="all", told_moves="all", memory=1, sweeps=10)
    assert standings(result_of(setup_of(closing, told, rounds=30)))[0].policy_value == pytest.approx(0.95**3)


def test_a_model_needs_fewer_steps_than_q_learning():
    rows = preset_rows("model-or-not", runs=20, rounds=1000)
    assert rows["Model-based with a bonus"].optimal_share == 1
    assert rows["Model-based"].policy_value > 3 > 1 > rows["Q-learning"].policy_value


def test_a_model_adapts_sooner_if_it_forgets():
    rows = preset_rows("reward-moves", runs=10, rounds=2600)
    others = rows["Model that never forgets"].policy_value, rows["Q-learning"].policy_value
    assert rows["Model that forgets"].policy_value > max(others)


def test_a_shortcut_is_found_only_by_those_who_still_explore():
    rows = preset_rows("wall-opens")
    assert rows["Model-based, ε-greedy"].optimal_share > rows["Q-learning, ε-greedy"].optimal_share > 0
    assert rows["Model-based, UCB"].optimal_share > 0.5 and rows["Model-based, bonus"].optimal_share == 0


def test_on_the_frozen_lake_exploring_less_and_less_learns_the_best_way():
    rows = preset_rows("frozen-lake")
    falling, steady = (rows["Falling ε"], rows["Cooling Boltzmann"]), (rows["Constant ε"], rows["UCB"])
    worst = min(row.policy_value - row.policy_value_margin for row in falling)
    assert worst > max(row.policy_value + row.policy_value_margin for row in steady)


def test_in_four_by_three_only_a_falling_alpha_averages_luck_away():
    constant, falling = preset_rows("four-by-three", runs=30, rounds=4000).values()
    assert falling.policy_value > 0.65 and falling.policy_value_margin < constant.policy_value_margin / 2
    assert falling.policy_value > constant.policy_value


def test_in_the_uct_preset_only_low_optimism_spends_unevenly():
    setup = world_presets()["uct"]
    low, high = (agent_for(each, setup, range(20)) for each in setup.learners[:2])
    for agent in (low, high):
        agent.walk(1)
    most = [agent.latest.decision.seen.n.max(axis=0).mean() / 80 for agent in (low, high)]
    assert most[0] > 0.5 and most[1] < 0.3


@pytest.mark.parametrize("strategy", ["greedy", {"type": "epsilon_greedy", "epsilon": 0.4}, "ucb", "bonus"])
def test_picking_by_table_gives_the_selectors_own_moves(strategy):
    agent, draws = first_agent(setup_of(CHANGING, learner(strategy=strategy))), np.random.default_rng(1)
    q, n = draws.integers(0, 2, (4, 3000)).astype(float), draws.choice([0.0, 1, 1, 1], (4, 3000))
    turn = MoveTurn(Stream(1, "dice", range(3000)).block(range(1)))
    turn.at = 0
    selector = agent.strategy.decide(None, Seen(Situation(4, 10, runs=3000), q, n), turn)
    assert np.array_equal(turn.pick(selector), selector.pick(turn))


@pytest.mark.parametrize("discount", [0.9, 1])
def test_a_model_that_saves_work_plans_as_one_that_does_it_all(discount):
    place = replace(CHANGING, slip=0, discount=discount, change_after=300)
    for each in (learner("model_based", "random"), learner("model_based", "ucb", told_moves="all")):
        thrifty, thorough = (first_agent(setup_of(place, each), 2) for _ in range(2))
        thorough._bonus, rested = None, 0
        for _ in range(350):
            thorough._is_settled, rested = False, rested + thrifty._is_settled
            thrifty.walk(1)
            thorough.walk(1)
        assert np.array_equal(thrifty.q, thorough.q) and bool(rested) == (thrifty._bonus is None)


def test_uct_spends_its_simulations_unevenly_and_finds_the_best_move():
    def search(c):
        place = world("E.S.E", {"A1": 1, "E1": 10}, discount=0.5)
        agent = first_agent(setup_of(place, learner("uct", simulations=200, depth=3, c=c)), 30)
        agent.walk(1)
        tries = agent.latest.decision.seen.n
        assert (tries.sum(axis=0) == 200).all()
        return agent, tries.mean(axis=1)

    agent, tries = search(5)
    assert (agent.cells == 3).mean() > 0.9 and tries[RIGHT] > 120
    assert np.median(agent.q[RIGHT, 2]) == pytest.approx(5, abs=0.7)
    assert search(1e6)[1] == pytest.approx(50)


def test_a_formula_that_feeds_on_itself_stays_finite():
    wild = learner(strategy={"type": "formula", "expression": "exp(q)/0"}, bonus_in_backup=True)
    assert np.isfinite(finish(watch(setup_of(CHANGING, wild))).sights[0].q).all()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (learner(strategy={"type": "greedy", "step_size": 0.1}), "belongs to the learner"),
        (learner(strategy={"type": "formula", "expression": "q + sd"}), "no meaning in a gridworld"),
        (learner(strategy="oracle"), "not one of the known choices"),
        (learner("model_based", told_moves="Z9"), "outside the map"),
        (learner("uct", simulations=5000, depth=100), "at most 20,000"),
    ],
)
def test_settings_without_meaning_are_refused(settings, words):
    with pytest.raises(InputError, match=words):
        result_of(setup_of(CHANGING, settings))


def test_too_much_memory_is_refused():
    with pytest.raises(InputError, match=r"at most [\d,]+ runs"):
        result_of(setup_of(CHANGING, EVERY_KIND[6], runs=100_000))


def test_a_person_who_copies_a_learner_meets_the_same_luck():
    setup = setup_of(CHANGING, learner(strategy="random"))
    walk, agent = Walk(setup, 60), first_agent(setup)
    while not walk.finished:
        agent.walk(1)
        walk.move(agent.latest.decision.moves[0])
    rivals = last(rival_totals(setup, 60))
    assert walk.totals == rivals[0].tolist()
    assert "share first place" in walk.verdict(rivals[:, -1])


def test_the_best_possible_score_is_that_of_the_best_of_all_walks():
    later = layout("S#E ...", C1=9)
    place = world("S.E .C.", {"C1": 2}, slip=0.4, step_cost=0.1, cliff_cost=1, change_after=1, later=later)
    setup, walks = setup_of(place, learner()), []
    for moves in itertools.product(range(4), repeat=4):
        walks.append(Walk(setup, 4))
        for move in moves:
            walks[-1].move(move)
    worst, *_, best = sorted(walks, key=lambda walk: walk.totals[-1])
    assert best.totals[-1] == pytest.approx(worst.best_possible) == pytest.approx(8.6)
    assert "Nobody could" in best.verdict(np.zeros(1)) and "possible was 8.6" in worst.verdict(np.zeros(1))


def test_surprise_worlds_can_be_walked_and_differ():
    setups = [surprise(setup_of(CHANGING, learner()), seed) for seed in range(20)]
    assert not any(setup.problem() for setup in setups)
    assert len({setup.world for setup in setups}) == 20
