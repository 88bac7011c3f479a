"""What every strategy promises. The cases come from the catalogue, so a new strategy is covered unasked."""

import pickle

import msgspec
import numpy as np
import pytest
from msgspec import inspect

from bandit_gui.casino.player import Player
from bandit_gui.casino.shard import make_shards
from bandit_gui.casino.simulate import result_of
from bandit_gui.checking import contract
from bandit_gui.checking.casinos import CASINOS, ODD_CASINOS
from bandit_gui.checking.contract import SOMEONES_HISTORY, suited, told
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
from tests.helpers import coins, experiment, exponentials, mind_after, normals, spec, strategy

KINDS, USUAL = list(CASINOS), list(CASINOS.values())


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


def setup_for(player, machines, **settings):
    return experiment(machines, msgspec.to_builtins(player), **settings)


def kinds_for(player):
    return [kind for kind in Payouts if not player.objection(Situation(4, 12, kind))]


@each(EVERY)
def test_ties_are_fair_and_picks_follow_the_stated_chances(player):
    contract.breaks_ties_fairly(player, kinds_for(player)[::4])


@each([*EVERY, *variants(extreme=True)])
def test_odd_casinos_raise_no_warning_and_every_round_is_a_pull(player):
    contract.plays(player, ODD_CASINOS)


@each(DEFAULTS)
def test_the_shortest_games_can_be_played(player):
    contract.plays_the_shortest_games(player, USUAL)


@each(EVERY)
def test_live_and_in_company_it_plays_as_in_a_batch_alone(player):
    contract.repeats_itself(player, USUAL[::4])


@each(EVERY)
def test_no_run_affects_another(player):
    contract.keeps_runs_apart(player, USUAL, rounds=8, strictly=True)


@each(EVERY)
def test_a_single_run_leaps_to_the_same_bits_as_it_steps(player, monkeypatch):
    rounds = 30 if player.objection(Situation(3, 90, Payouts.WIN_OR_LOSE)) else 90
    setups = suited(player, USUAL[::2], rounds=rounds, runs=1)
    leapt = [result_of(setup).history.mean for setup in setups]
    monkeypatch.setattr(Player, "_leap", Player._step)
    assert all(map(np.array_equal, leapt, [result_of(setup).history.mean for setup in setups]))


@each(EVERY)
def test_a_game_carries_on_alike_after_pickling_or_copying(player):
    contract.survives_copying(player, USUAL[::4], lambda shard: pickle.loads(pickle.dumps(shard)))


@each(EVERY)
def test_settings_survive_a_file_and_have_words(player, tmp_path):
    EXPERIMENT.save(tmp_path / "a.bandit", setup_for(player, coins(0.5)))
    assert EXPERIMENT.load(tmp_path / "a.bandit").strategies == (player,)
    assert player.summary.endswith(".") and player.default_name(4) and player.formula()


@each(EVERY)
def test_the_explanation_matches_the_choice_and_looking_changes_nothing(player, monkeypatch):
    monkeypatch.setattr("bandit_gui.engine.explaining._TRIAL_CELLS", 8000)
    contract.explains_without_changing(player, KINDS)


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
    setups = suited(player, USUAL, rounds=15, runs=9)
    quick = [result_of(setup).regrets for setup in setups]
    monkeypatch.setattr(minds, "needs_of", lambda *_: Needs())
    assert all(map(np.array_equal, quick, [result_of(setup).regrets for setup in setups]))


@each(EVERY)
def test_a_payout_that_is_still_on_its_way_changes_nothing(player):
    contract.waits_for_late_payouts(player, kinds_for(player)[::2])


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
    contract.learns(player, USUAL)


@each(DEFAULTS)
def test_memory_stays_within_a_few_times_what_the_limits_reckon_with(player):
    def size(who, kind):
        return len(pickle.dumps(minds.mind_for(who, Situation(4, 12, kind, runs=1000, precision=np.float32))))

    assert max(
        size(player, kind) / size(strategy("greedy"), kind) for kind in kinds_for(player)
    ) < 3 * player.cells_per_machine(Situation(4, 12))
