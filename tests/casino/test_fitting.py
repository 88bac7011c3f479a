import itertools
import math

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from bandit_gui.casino.fitting import summary
from bandit_gui.casino.fitting.evidence import Untried
from bandit_gui.casino.fitting.fit import fit_person
from bandit_gui.casino.fitting.models import NAMES
from bandit_gui.core.errors import InputError
from tests.casino.players import DISTINCT, MACHINES, simulated


def of(fit, model):
    return next(each for each in fit.ranked if each.model == model)


@pytest.mark.parametrize("coins", [False, True])
@pytest.mark.parametrize("model", NAMES)
def test_500_pulls_give_back_the_strategy_and_its_settings(model, coins):
    fits = [fit_person([game], MACHINES) for game in simulated(model, 30, 500, coins, seed=7)]
    assert np.mean([fit.best.model == model and not fit.too_few for fit in fits]) >= 0.8
    for name, true in DISTINCT[model].items():
        true *= 0.5 if coins and name in ("temperature", "k") else 1
        assert np.median([of(fit, model).settings[name] for fit in fits]) == pytest.approx(true, rel=0.15)


def test_likelihoods_worked_by_hand():
    fit = fit_person([([0, 0, 1, 1, 0, 0], [1, 0, 1, 1, 1, 0])], 2)
    assert of(fit, "random").bic == pytest.approx(12 * math.log(2))
    # After the first pull it keeps the rule four times in five, and half of all lapses look like keeping it.
    habit = of(fit, "win_stay")
    assert habit.settings["lapse"] == pytest.approx(0.4)
    assert habit.bic == pytest.approx(math.log(6) - 2 * math.log(0.5 * 0.8**4 * 0.2))


def boltzmann_by_loop(games, machines, untried):
    """The method in docs/fitting.md, pull by pull: a log-likelihood of 1/τ and k/τ."""
    spread, rows = np.concatenate([paid for _, paid in games]).std(), []
    for choices, paid in games:
        for t, choice in enumerate(choices):
            seen = [paid[:t][choices[:t] == machine] for machine in range(machines)]
            known = [each.mean() for each in seen if len(each)] or [0]
            guess = {"better": max(known) + spread, "worse": min(known) - spread}.get(untried.value)
            guess = guess if guess is not None else paid[:t].mean() if t else 0
            rows.append(
                ([s.mean() if len(s) else guess for s in seen], [len(s) or 0.5 for s in seen], choice)
            )
    q, n, chosen = map(np.array, zip(*rows, strict=True))
    return lambda w: log_softmax(w[0] * q + w[1] / n, axis=1)[range(len(q)), chosen].sum(), spread


@pytest.mark.parametrize(("model", "pulls"), list(itertools.product(NAMES, (8, 40))))
def test_no_optimiser_finds_a_likelier_boltzmann(model, pulls):
    for seed in range(3):
        games = simulated(model, 3, pulls, seed=seed)
        fit = fit_person(games, MACHINES)
        for key, most_bonus in (("boltzmann", 0), ("boltzmann_bonus", 1000)):
            found = of(fit, key)
            for untried in Untried:
                score, spread = boltzmann_by_loop(games, MACHINES, untried)
                bounds = [(0.01 / spread, 1000 / spread), (0, most_bonus)]
                best = minimize(lambda w, score=score: -score(w), [1, 0], bounds=bounds)
                assert found.log_likelihood > -best.fun - 0.01
                if untried is found.untried:
                    weights = np.array([1, found.settings.get("k", 0)]) / found.settings["temperature"]
                    assert found.log_likelihood == pytest.approx(score(weights), abs=1e-4)


@pytest.mark.parametrize(("scale", "shift"), [(100, 0), (0.1, -7), (1e-6, 0), (1, 1e6)])
def test_the_unit_of_payouts_changes_only_the_unit_of_settings(scale, shift):
    ((choices, paid),) = simulated("boltzmann_bonus", 1, 200)
    plain, other = (fit_person([(choices, p)], MACHINES) for p in (paid, paid * scale + shift))
    assert [f.bic for f in other.ranked] == pytest.approx([f.bic for f in plain.ranked], abs=0.01)
    assert other.best.settings["k"] == pytest.approx(plain.best.settings["k"] * scale, rel=1e-3)


def test_every_game_starts_afresh():
    (game,) = simulated("epsilon_greedy", 1, 60)
    once, twice = fit_person([game], MACHINES), fit_person([game, game], MACHINES)
    for model in NAMES:
        assert of(twice, model).log_likelihood == pytest.approx(2 * of(once, model).log_likelihood, abs=0.01)


def test_never_leaving_the_first_machine_is_not_random():
    fit = fit_person([([2] * 50, np.random.default_rng(1).normal(-5, 1, 50))], 4)
    assert fit.best.untried is Untried.WORSE and of(fit, "epsilon_greedy").settings["epsilon"] == 0
    assert fit.too_few and "“ε-greedy” and “Boltzmann” fit these 50 pulls" in fit.sentences()[0]


@pytest.mark.parametrize(
    ("games", "machines"),
    [([], 3), ([([], [])], 3), ([([1], [5])], 3), ([([0] * 30, [1] * 30)], 1), ([([0, 1] * 9, [0] * 18)], 2)],
)
def test_too_little_to_go_on_is_said(games, machines):
    fit = fit_person(games, machines)
    assert fit.too_few and len(fit.sentences()) == 1
    assert summary.written("Al", fit)[1] == "–"
    header, row = summary.records([("Al", fit)])
    assert len(header) == len(row) and "too few to tell" in row


def test_sentences_give_the_fitted_number():
    fit = fit_person(simulated("epsilon_greedy", 1, 500), MACHINES)
    assert fit.sentences()[0] == "You play most like ε-greedy."
    assert fit.sentences("Al")[0] == "Al plays most like ε-greedy."
    assert f"in {fit.best.settings['epsilon']:.0%} of pulls" in fit.sentences()[1]


def test_only_a_poor_fit_is_called_poor():
    rng = np.random.default_rng(1)
    ((choices, payouts),) = simulated("epsilon_greedy", 1, 500)
    nearly_random = np.arange(3000) % MACHINES
    for pull in range(1, 3000):
        nearly_random[pull] = nearly_random[pull - 1] if rng.random() < 0.25 else rng.integers(MACHINES)
    good, poor = (
        fit_person([game], MACHINES) for game in ((choices, payouts), (nearly_random, np.ones(3000)))
    )
    assert poor.best.model != "random" and "none of these" in " ".join(poor.sentences())
    assert "none of these" not in " ".join(good.sentences())


def test_too_much_is_refused():
    with pytest.raises(InputError, match="at most 1,000 pulls"):
        fit_person([([0] * 1001, [0] * 1001)], 2000)
