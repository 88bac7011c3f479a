"""What every strategy promises. The cases come from the catalogue, so a new strategy is covered unasked."""

import copy
import pickle
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from msgspec import inspect

from bandit_gui.casino.player import Player
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.simulate import result_of, simulate
from bandit_gui.core.errors import InputError
from bandit_gui.core.pacing import last
from bandit_gui.core.settings import changed, fields_of
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.strategies.beliefs import Payouts, Situation
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.explanation import explain
from bandit_gui.strategies.turn import Turn
from tests.helpers import beliefs_after, coins, experiment, exponentials, normals, spec, strategy

NAMES = ["Ash", "Birch", "Cedar", "Deal"]


def other_values(field):
    """An ordinary value for the field (or every choice), and its extremes."""
    match kind := field.kind:
        case inspect.LiteralType():
            return kind.values, ()
        case inspect.BoolType():
            return (True, False), ()
        case inspect.IntType() | inspect.FloatType():
            ordinary = 0.3 if isinstance(kind, inspect.FloatType) and (kind.ge or 0) < 0.3 else 3
            return (ordinary,), (1e-300 if kind.ge is None else kind.ge, kind.le)
    return (), ()


def variants(extreme):
    for default in DEFAULTS:
        for field in fields_of(type(default)):
            for value in other_values(field)[extreme]:
                try:
                    variant = changed(default, **{field.name: value})
                except InputError:
                    continue
                if variant != default and field.name not in variant.unused_fields():
                    yield variant


DEFAULTS = [kind() for kind in STRATEGIES]
EVERY = [
    *DEFAULTS,
    *variants(extreme=False),
    strategy("epsilon_greedy", epsilon=1, schedule="linear", decay_rounds=8),
    strategy("boltzmann", schedule="linear", decay_rounds=8),
    strategy("formula", expression="q + sd*noise/sqrt(n) + last*(pooled - q)*t/(T*N)"),
]


def label(player):
    default = type(player)()
    own = [
        f"{name}={value}"
        for name, value in msgspec.structs.asdict(player).items()
        if value != getattr(default, name)
    ]
    return "-".join([type(player).__name__, *own])


def each(players):
    return pytest.mark.parametrize("player", players, ids=label)


def table(*prizes):
    return spec("pay_table", prizes=[{"amount": amount, "chance": chance} for amount, chance in prizes])


CASINOS = {
    Payouts.WIN_OR_LOSE: coins(0.3, 0.5, 0.6),
    Payouts.FRACTION: [spec("uniform", low=low, high=low + 0.5) for low in (0.25, 0.375, 0.5)],
    Payouts.EXPONENTIAL: exponentials(0.5, 1, 1.5),
    Payouts.COUNT: [spec("poisson", mean=mean) for mean in (0.5, 1, 1.5)],
    Payouts.ANY: normals(-0.5, 0, 0.5),
}
ODD_CASINOS = {
    "one machine": coins(0.5),
    "certain coins": coins(0, 1, 1),
    "no wins": coins(0, 0),
    "nothing paid": exponentials(0, 0),
    "no counts": [spec("poisson", mean=0), spec("poisson", mean=10_000)],
    "constant": normals(-2, -2, -2, sd=0),
    "huge": [*normals(-1e15, 1e15, sd=1e15), spec("lognormal", mean=1e15, sigma=3)],
    "tiny": exponentials(1e-200, 1e-30),
    "18 and -5": [table((18, 0.5), (-5, 0.5)), table((18, 0.2), (-5, 0.8))],
    "more machines than rounds": [spec("drawn", count=40, kind="normal")],
}


def setup_for(player, machines, **settings):
    return experiment(machines, msgspec.to_builtins(player), **settings)


def suited(player, casinos, **settings):
    setups = [setup_for(player, machines, **settings) for machines in casinos]
    playable = [setup for setup in setups if not setup.problem()]
    assert playable
    return playable


def kinds_for(player):
    return [kind for kind in Payouts if not player.objection(Situation(4, 12, kind))]


def turn_for(beliefs, seed=1):
    turn = Turn.alone(seed, beliefs.t, beliefs.n.shape[1])
    turn.true_means = np.ones(beliefs.n.shape)
    return turn


def shares(player, beliefs):
    turn = turn_for(beliefs)
    selector = player.decide(beliefs, turn)
    picks = np.bincount(selector.pick(turn), minlength=len(beliefs.n)) / beliefs.n.shape[1]
    return picks, selector.chances().mean(axis=1)


@each(EVERY)
def test_ties_are_fair_and_picks_follow_the_stated_chances(player):
    history, order = [(0, 1), (1, 0), (2, 1), (3, 1), (0, 0), (1, 1)], [2, 3, 1, 0]
    for kind in kinds_for(player)[::4]:

        def after(pulls, kind=kind):
            return shares(player, beliefs_after(player, pulls, 4, runs=4000, rounds=12, payouts=kind))

        assert after([])[0] == pytest.approx([0.25] * 4, abs=0.03)
        assert np.ptp(after([(1, 0)])[0][[0, 2, 3]]) < 0.05
        picks, chances = after(history)
        assert picks == pytest.approx(chances, abs=0.03) and chances.sum() == pytest.approx(1)
        relabelled, _ = after([(order[machine], paid) for machine, paid in history])
        assert relabelled[order] == pytest.approx(picks, abs=0.045)


@each([*EVERY, *variants(extreme=True)])
def test_odd_casinos_raise_no_warning_and_every_round_is_a_pull(player):
    for setup in suited(player, ODD_CASINOS.values(), rounds=8, runs=7):
        (shard,) = make_shards(setup)
        beliefs = last(shard.advance(8)).players[0].beliefs
        assert (beliefs.n.sum(axis=0) == 8).all() and np.isfinite(beliefs.q).all()


@each(DEFAULTS)
def test_the_shortest_games_can_be_played(player):
    for rounds, runs in [(1, 1), (2, 1), (3, 5)]:
        for setup in suited(player, CASINOS.values(), rounds=rounds, runs=runs):
            assert result_of(setup).pulls.mean.sum() == pytest.approx(rounds)


@each(EVERY)
def test_live_and_in_company_it_plays_as_in_a_batch_alone(player):
    for alone in suited(player, [CASINOS[Payouts.WIN_OR_LOSE], CASINOS[Payouts.ANY]], rounds=20, runs=300):
        company = msgspec.structs.replace(alone, strategies=(strategy("thompson"), player))
        batch, live = result_of(alone), last(simulate(company, pace=lambda: 7))
        assert np.array_equal(batch.history.mean[0], live.history.mean[1])
        assert np.array_equal(batch.regrets[0], live.regrets[1])


@each(EVERY)
def test_a_single_run_leaps_to_the_same_bits_as_it_steps(player, monkeypatch):
    rounds = 30 if player.objection(Situation(3, 90, Payouts.WIN_OR_LOSE)) else 90
    setups = suited(player, [*CASINOS.values()][::2], rounds=rounds, runs=1)
    leapt = [result_of(setup).history.mean for setup in setups]
    monkeypatch.setattr(Player, "_leap", Player._step)
    assert all(map(np.array_equal, leapt, [result_of(setup).history.mean for setup in setups]))


@each(EVERY)
def test_a_game_carries_on_alike_after_pickling_or_copying(player):
    for setup in suited(player, [*CASINOS.values()][::4], rounds=20, runs=9):
        (shard,) = make_shards(setup)
        last(shard.advance(10))
        copies = [pickle.loads(pickle.dumps(shard)), copy.deepcopy(shard), shard]
        first, *others = [last(one.advance(20)).players[0].tally for one in copies]
        assert all(np.array_equal(first, other) for other in others)


@each(EVERY)
def test_settings_survive_a_file_and_have_words(player, tmp_path):
    EXPERIMENT.save(tmp_path / "a.bandit", setup_for(player, coins(0.5)))
    assert EXPERIMENT.load(tmp_path / "a.bandit").strategies == (player,)
    assert player.summary.endswith(".") and player.default_name(4) and player.formula()


@each(EVERY)
def test_the_explanation_matches_the_choice_and_looking_changes_nothing(player):
    """On someone else's history, as in Play."""
    history = [(2, 1), (2, 0), (2, 1), (0, 1), (1, 0), (3, 0), (0, 1), (1, 1)]
    for kind in kinds_for(player):
        watched = beliefs_after(player, [], 4, rounds=12, payouts=kind)
        for machine, paid in history:
            turn = turn_for(watched)
            choice = player.decide(watched, turn).pick(turn)[0]
            used_draws = turn.draws.random() != turn_for(watched).draws.random()
            assert player.uses_draws or not used_draws
            told = explain(player, watched, turn_for(watched), NAMES)
            assert told.choice == choice and told.chances[choice] > 0
            assert [name for name in NAMES if name in told.reason] == [NAMES[choice]]
            assert all(step.shape == (4,) and not np.isnan(step).any() for step in told.working.values())
            if "has the highest" in told.reason:
                deciding = [*told.working.values()][-1]
                assert deciding[choice] == deciding.max() or "explores" in told.reason
            watched.observe(np.array([machine]), np.array([float(paid)]))
        unwatched = beliefs_after(player, history, 4, rounds=12, payouts=kind)
        one, other = (explain(player, each, turn_for(each), NAMES) for each in (watched, unwatched))
        np.testing.assert_equal(vars(one), vars(other))


def same_choices(player, machines, other_machines):
    """The share of runs with the same pulls in both casinos; None if it refuses the second, saying why."""
    setups = [setup_for(player, each, rounds=80, runs=100) for each in (machines, other_machines)]
    if setups[1].problem():
        with pytest.raises(InputError, match=r"needs payouts|can only"):
            result_of(setups[1])
        return None
    one, other = (last(next(make_shards(setup)).advance(80)).players[0].beliefs.n for setup in setups)
    return (one == other).all(axis=0).mean()


@each(DEFAULTS)
@pytest.mark.parametrize(
    "casino",
    [
        lambda x: exponentials(0.5 * x, x, 1.5 * x),
        lambda x: normals(-x, 0, 0.5 * x, sd=x),
        lambda x: [spec("uniform", low=0, high=high * x) for high in (0.5, 0.75, 1)],
    ],
    ids=["exponential", "normal", "uniform"],
)
def test_defaults_are_indifferent_to_the_scale_of_payouts(player, casino):
    agreement = same_choices(player, casino(1), casino(100))
    assert agreement is None or agreement >= 0.97  # rounding may part a few runs


@each(DEFAULTS)
def test_defaults_tell_huge_means_apart_as_well_as_0_and_1(player):
    """A mistake that other bandit programs have made."""
    small, huge = (setup_for(player, normals(base, base + 1), rounds=200, runs=300) for base in (0, 1e9))
    if small.problem():
        return
    if "in proportion to q" in player.formula():  # ratios of averages depend on the origin by definition
        small = setup_for(player, normals(1000, 1001), rounds=200, runs=300)
    assert result_of(huge).regrets.mean() == pytest.approx(result_of(small).regrets.mean(), rel=0.05)


@each([player for player in DEFAULTS if player.formula() != "each machine with chance 1/N"])
def test_defaults_learn_on_every_kind_of_payout_that_they_accept(player):
    rounds = 30 if player.objection(Situation(3, 300, Payouts.WIN_OR_LOSE)) else 300
    for setup in suited(player, CASINOS.values(), rounds=rounds, runs=100):
        worst, _, best = result_of(setup).pulls.mean[0]
        assert best > 1.25 * worst


@each(DEFAULTS)
def test_memory_stays_within_a_few_times_that_of_plain_beliefs(player):
    def size(who, kind):
        beliefs = who.start(replace(Situation(4, 12, kind, runs=1000), precision=np.float32))
        return len(pickle.dumps(beliefs))

    assert max(size(player, kind) / size(strategy("greedy"), kind) for kind in kinds_for(player)) < 3
