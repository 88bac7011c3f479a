"""What every strategy promises. The cases come from the catalogue, so a new strategy is covered unasked."""

import copy
import pickle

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
from bandit_gui.engine import mind as minds
from bandit_gui.engine.shortcuts import Needs
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.strategies.averages import WeightedExploration
from bandit_gui.strategies.base import Scoring
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.perfect import PerfectPlay
from bandit_gui.strategies.preferences import EXP3
from bandit_gui.strategies.simple import Random
from bandit_gui.strategies.situation import Payouts, Situation
from bandit_gui.strategies.turn import Turn
from tests.helpers import coins, experiment, exponentials, mind_after, normals, spec, strategy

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


def turn_for(mind, seed=1):
    turn = Turn.alone(seed, mind.ledger.t, mind.situation.runs)
    turn.reveal(np.ones(mind.ledger.n.shape))
    return turn


def shares(mind):
    turn = turn_for(mind)
    selector = mind.decide(turn)
    picks = np.bincount(selector.pick(turn), minlength=mind.situation.machines) / mind.situation.runs
    return picks, selector.chances().mean(axis=1)


@each(EVERY)
def test_ties_are_fair_and_picks_follow_the_stated_chances(player):
    history, order = [(0, 1), (1, 0), (2, 1), (3, 1), (0, 0), (1, 1)], [2, 3, 1, 0]
    for kind in kinds_for(player)[::4]:

        def after(pulls, kind=kind):
            return shares(mind_after(player, pulls, 4, runs=4000, rounds=12, payouts=kind))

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
        seen = last(shard.advance(8)).players[0].mind.seen()
        assert (seen.n.sum(axis=0) == 8).all() and np.isfinite(seen.q).all()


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


SOMEONES_HISTORY = [(2, 1), (2, 0), (2, 1), (0, 1), (1, 0), (3, 0), (0, 1), (1, 1)]


def told(mind):
    return mind.explain(turn_for(mind), NAMES)


@each(EVERY)
def test_the_explanation_matches_the_choice_and_looking_changes_nothing(player, monkeypatch):
    """On someone else's history, as in Play."""
    monkeypatch.setattr("bandit_gui.engine.explaining._TRIAL_CELLS", 8000)
    for kind in kinds_for(player):
        watched = mind_after(player, [], 4, rounds=12, payouts=kind)
        for machine, paid in SOMEONES_HISTORY:
            turn = turn_for(watched)
            choice, why = watched.decide(turn).pick(turn)[0], told(watched)
            assert why.choice == choice and why.chances[choice] > 0
            assert [name for name in NAMES if name in why.reason] == [NAMES[choice]]
            assert all(step.shape == (4,) and not np.isnan(step).any() for step in why.working.values())
            watched.observe(np.array([machine]), np.array([float(paid)]))
        unwatched = mind_after(player, SOMEONES_HISTORY, 4, rounds=12, payouts=kind)
        np.testing.assert_equal(vars(told(watched)), vars(told(unwatched)))


@each([*(player for player in EVERY if isinstance(player, Scoring)), *map(strategy, ("greedy", "thompson"))])
def test_the_last_step_of_the_working_is_what_decides(player):
    for kind in kinds_for(player):
        why = told(mind_after(player, SOMEONES_HISTORY, 4, rounds=12, payouts=kind))
        deciding = [*why.working.values()][-1]
        assert deciding[why.choice] == deciding.max()


@each(EVERY)
def test_the_engines_shortcuts_change_no_choice(player, monkeypatch):
    """Guarded, a rule is also caught if it writes to what it is shown, or has a score that is no number."""
    monkeypatch.setattr("bandit_gui.casino.shard._precision", lambda setup: np.float64)
    setups = suited(player, CASINOS.values(), rounds=15, runs=9)
    quick = [result_of(setup).regrets for setup in setups]
    monkeypatch.setattr(minds, "needs_of", lambda *_: Needs())
    assert all(map(np.array_equal, quick, [result_of(setup).regrets for setup in setups]))


@each(EVERY)
def test_a_payout_that_is_still_on_its_way_changes_nothing(player):
    for kind in kinds_for(player)[::2]:
        other_ending = [
            *SOMEONES_HISTORY[:5],
            *((machine, 1 - paid) for machine, paid in SOMEONES_HISTORY[5:]),
        ]
        for late in ({"delay": 3}, {"batch": 5}):
            one, other = (
                mind_after(player, history, 4, runs=50, rounds=12, payouts=kind, **late)
                for history in (SOMEONES_HISTORY, other_ending)
            )
            assert one.seen().n[:, 0].tolist() == [1, 1, 3, 0] and one.seen().pulls[:, 0].tolist() == [
                2,
                2,
                3,
                1,
            ]
            np.testing.assert_equal(shares(one), shares(other))


PICKY = (EXP3, PerfectPlay)  # they refuse payouts outside 0 to 1
UNFUSSY = [player for player in DEFAULTS if not isinstance(player, PICKY)]


@each([kind() for kind in PICKY])
def test_those_that_need_small_payouts_refuse_others_before_the_run(player):
    with pytest.raises(InputError, match=player.heading):
        result_of(setup_for(player, normals(0, 100)))


def same_choices(player, *casinos):
    """The share of runs with the same pulls in both casinos."""
    setups = [setup_for(player, machines, rounds=80, runs=100) for machines in casinos]
    one, other = (last(next(make_shards(setup)).advance(80)).players[0].mind.seen().n for setup in setups)
    return (one == other).all(axis=0).mean()


@each(UNFUSSY)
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
    assert same_choices(player, casino(1), casino(100)) >= 0.97  # rounding may part a few runs


@each(UNFUSSY)
def test_defaults_tell_huge_means_apart_as_well_as_0_and_1(player):
    """A mistake that other bandit programs have made."""
    small, huge = (setup_for(player, normals(base, base + 1), rounds=200, runs=300) for base in (0, 1e9))
    if isinstance(player, WeightedExploration):  # ratios of averages depend on the origin by definition
        small = setup_for(player, normals(1000, 1001), rounds=200, runs=300)
    assert result_of(huge).regrets.mean() == pytest.approx(result_of(small).regrets.mean(), rel=0.05)


@each([player for player in DEFAULTS if not isinstance(player, Random)])
def test_defaults_learn_on_every_kind_of_payout_that_they_accept(player):
    rounds = 30 if player.objection(Situation(3, 300, Payouts.WIN_OR_LOSE)) else 300
    for setup in suited(player, CASINOS.values(), rounds=rounds, runs=100):
        worst, _, best = result_of(setup).pulls.mean[0]
        assert best > 1.25 * worst


@each(DEFAULTS)
def test_memory_stays_within_a_few_times_what_the_limits_reckon_with(player):
    def size(who, kind):
        return len(pickle.dumps(minds.mind_for(who, Situation(4, 12, kind, runs=1000, precision=np.float32))))

    assert max(
        size(player, kind) / size(strategy("greedy"), kind) for kind in kinds_for(player)
    ) < 3 * player.cells_per_machine(Situation(4, 12))
