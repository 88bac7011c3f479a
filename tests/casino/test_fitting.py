import itertools
import math
import re

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax
from scipy.stats import norm

from bandit_gui.casino.fitting import summary, wording
from bandit_gui.casino.fitting.evidence import Untried
from bandit_gui.casino.fitting.fit import Verdict, fit_people, fit_person
from bandit_gui.casino.fitting.history import History, Person
from bandit_gui.casino.fitting.models import NAMES, Order, Prior
from bandit_gui.casino.fitting.offers import with_offers
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from tests.casino.misfits import MISFITS, misfit
from tests.casino.players import MACHINES, simulated, true_settings


def of(fit, model):
    return next(each for each in fit.ranked if each.model == model)


def named(fit):
    return [each.model for each in fit.candidates]


def bics(fit):
    return {each.model: each.bic for each in fit.ranked}


@pytest.mark.parametrize("model", NAMES)
def test_100_pulls_give_back_the_strategy(model):
    games = [*simulated(model, 20, 100, seed=7), *simulated(model, 20, 100, coins=True, seed=7)]
    assert np.mean([named(fit_person([game], MACHINES))[:1] == [model] for game in games]) >= 0.9


@pytest.mark.parametrize("coins", [False, True])
@pytest.mark.parametrize("model", list(NAMES)[1:])
def test_many_games_give_back_the_settings(model, coins):
    fit = fit_person(simulated(model, 30, 100, coins, seed=7), MACHINES)
    assert named(fit) == [model]
    for name, true in true_settings(model, coins).items():
        assert fit.best.settings[name] == pytest.approx(true, rel=0.15)


def test_likelihoods_worked_by_hand():
    fit = fit_person([([0, 0, 1, 1, 0, 0], [1, 0, 1, 1, 1, 0])], 2)
    assert of(fit, "random").bic == pytest.approx(12 * math.log(2))
    # After the first pull it keeps the rule four times in five, and half of all lapses look like keeping it.
    habit = of(fit, "win_stay")
    assert habit.settings["lapse"] == pytest.approx(0.4)
    assert habit.bic == pytest.approx(math.log(6) - 2 * math.log(0.5 * 0.8**4 * 0.2))


def boltzmann_by_loop(games, machines, untried):
    """The method in docs/fitting.md, pull by pull: a log-likelihood of 1/τ, k/τ and the stickiness."""
    spread, rows = np.concatenate([paid for _, paid in games]).std(), []
    for choices, paid in games:
        for t, choice in enumerate(choices):
            seen = [paid[:t][choices[:t] == machine] for machine in range(machines)]
            known = [each.mean() for each in seen if len(each)] or [0]
            guess = {"better": max(known) + spread, "worse": min(known) - spread}.get(untried.value)
            guess = guess if guess is not None else paid[:t].mean() if t else 0
            again = [t > 0 and machine == choices[t - 1] for machine in range(machines)]
            q = [s.mean() if len(s) else guess for s in seen]
            rows.append((q, [len(s) or 0.5 for s in seen], again, choice))
    q, n, again, chosen = map(np.array, zip(*rows, strict=True))

    def score(w):
        return log_softmax(w[0] * q + w[1] / n + w[2] * again, axis=1)[range(len(q)), chosen].sum()

    return score, spread


@pytest.mark.parametrize(("model", "pulls"), list(itertools.product(NAMES, (8, 40))))
def test_no_optimiser_finds_a_likelier_boltzmann(model, pulls):
    games = simulated(model, 3, pulls, seed=pulls)
    fit = fit_person(games, MACHINES)
    for untried in Untried:
        score, spread = boltzmann_by_loop(games, MACHINES, untried)
        for key, bonus, habit in (("boltzmann", 0, 0), ("boltzmann_bonus", 1000, 0), ("sticky", 0, 1000)):
            found, bounds = of(fit, key), [(0.01 / spread, 1000 / spread), (0, bonus), (0, habit)]
            best = minimize(lambda w, score=score: -score(w), [1, 0, 0], bounds=bounds)
            assert found.bic < (2 + bool(bonus + habit)) * math.log(3 * pulls) + 2 * best.fun + 0.02
            if untried is found.untried:
                tau, k, sticky = (found.settings.get(name, 0) for name in ("temperature", "k", "stickiness"))
                assert found.log_likelihood == pytest.approx(score([1 / tau, k / tau, sticky]), abs=1e-4)


@pytest.mark.parametrize("model", ["learning_rate", "win_stay", "boltzmann", "explore_then_commit"])
def test_the_recency_learner_is_the_delta_rule_at_its_likeliest(model):
    games = simulated(model, 2, 40)

    def cost(settings):
        (alpha, temperature, start), rows = settings, []
        for choices, payouts in games:
            q = [start] * MACHINES
            for choice, paid in zip(choices, payouts, strict=True):
                rows.append([(each - q[choice]) / temperature for each in q])
                q[choice] += alpha * (paid - q[choice])
        return np.logaddexp.reduce(rows, axis=1).sum()

    found = of(fit_person(games, MACHINES), "learning_rate")
    assert cost(found.settings.values()) == pytest.approx(-found.log_likelihood)
    for start in ([0.1, 0.3, 1], [0.8, 1, 0]):
        best = minimize(cost, start, bounds=[(0.02, 1), (0.01, 50), (-4, 4)])
        assert found.log_likelihood > -best.fun - 0.01


def test_the_kalman_learner_is_gershmans_probit():
    """His task and his filter, pull by pull, with players whose weights are known."""
    rng, games, rows, took_first = np.random.default_rng(1), [], [], []
    for means in rng.normal(0, 10, (300, 2)):
        m, s, game = np.zeros(2), np.full(2, 100.0), []
        for _ in range(10):
            rows.append([(m[0] - m[1]) / math.sqrt(s.sum()), math.sqrt(s[0]) - math.sqrt(s[1])])
            choice = int(rng.normal() > 0.8 * rows[-1][0] + 0.05 * rows[-1][1])
            paid, gain = rng.normal(means[choice], math.sqrt(10)), s[choice] / (s[choice] + 10)
            m[choice], s[choice] = m[choice] + gain * (paid - m[choice]), s[choice] * (1 - gain)
            game.append((choice, paid))
            took_first.append(1 - 2 * choice)
        games.append(tuple(zip(*game, strict=True)))
    signed = np.array(rows) * np.array(took_first)[:, None]
    probit = minimize(lambda w: -norm.logcdf(signed @ w).sum(), [0, 0])
    found = fit_person(games, 2, prior=Prior(0, 100, 10)).best
    assert found.model == "kalman" and found.log_likelihood == pytest.approx(-probit.fun, abs=1e-3)
    assert list(found.settings.values()) == pytest.approx(probit.x, rel=1e-2)
    assert list(found.settings.values()) == pytest.approx([0.8, 0.05], rel=0.2)
    estimated = fit_person(games, 2).best
    assert estimated.model == "kalman" and estimated.prior.noise == pytest.approx(10, rel=0.1)


def test_a_prior_far_from_the_payouts_only_fits_badly():
    choices, paid = np.random.default_rng(1).integers(2, size=(2, 60))
    assert named(fit_person([(choices, paid)], 2, prior=Prior(1e6, 1e-6, 1e-6))) == ["random"]


@pytest.mark.parametrize("bad", [(0, 0, 1), (0, 1, -1), (math.nan, 1, 1), (0, math.inf, 1)])
def test_an_impossible_prior_is_refused(bad):
    with pytest.raises(InputError, match="prior"):
        Prior.typed_in(*bad)


@pytest.mark.parametrize(
    ("opening", "order"),
    [
        ("01230123", None),
        ("20313120", None),
        ("000111222333", Order.STREAKS),
        ("0021110322103", Order.RANDOM),
    ],
)
@pytest.mark.parametrize("kept", [1, 2])
def test_exploring_and_then_committing_is_found_even_if_the_choice_was_not_the_best(opening, order, kept):
    choices = np.array([*map(int, opening), *[kept] * 40])
    fit = fit_person([(choices, np.random.default_rng(3).normal(choices == 1, 0.5))], MACHINES)
    assert named(fit) == ["explore_then_commit"] and fit.best.order is order
    assert fit.best.settings == {"rounds": len(opening), "lapse": 0}


def test_the_likelihood_of_committing_worked_by_hand():
    fit = fit_person([([0, 1, 1, 0] + [1] * 8, [0, 1, 1, 0] + [0] * 8)], 2)
    # Two free choices of order. Then the leader: half for being the leader, and a quarter for being any.
    assert of(fit, "explore_then_commit").log_likelihood == pytest.approx(math.log(0.5 * 0.5 * 0.75))


@pytest.mark.parametrize(("scale", "shift"), [(100, 0), (0.1, -7), (1e-6, 0), (1e20, 0), (1, 1e6), (2, -1)])
@pytest.mark.parametrize("payouts", ["any", "two", "few"])
def test_how_payouts_are_coded_changes_only_the_unit_of_settings(scale, shift, payouts):
    for model in ("boltzmann_bonus", "win_stay"):
        games = simulated(model, 4, 30, coins=payouts == "two")
        games = [(c, paid.round() if payouts == "few" else paid) for c, paid in games]  # with many ties
        plain = fit_person(games, MACHINES)
        other = fit_person([(c, paid * scale + shift) for c, paid in games], MACHINES)
        assert bics(other) == pytest.approx(bics(plain), abs=0.01) and named(other) == named(plain)
        bonus = of(plain, "boltzmann_bonus").settings["k"]
        assert of(other, "boltzmann_bonus").settings["k"] == pytest.approx(bonus * scale, rel=1e-3, abs=1e-9)


def test_someone_who_always_won_is_judged_by_the_whole_tables_two_payouts():
    people = [Person("lucky", [History(np.zeros(30, int), np.full(30, 5.0))])]
    people += [Person("other", [History(np.arange(30) % 2, np.full(30, -5.0))])]
    for _, fit in finish(fit_people(people, 2)):
        assert of(fit, "win_stay").settings["lapse"] == 0


def test_pulls_by_a_strategy_are_history_but_not_evidence():
    ((choices, paid),) = simulated("epsilon_greedy", 1, 160, epsilon=0.0)
    own = np.arange(160) >= 60
    fit = fit_person([(choices, paid)], MACHINES, own=own)
    assert fit.pulls == 100 and of(fit, "random").log_likelihood == pytest.approx(-100 * math.log(4))
    assert of(fit, "epsilon_greedy").log_likelihood == 0  # without the history, the first pull is a guess
    alone = fit_person([(choices[:60], paid[:60])], MACHINES)
    helped = fit_person([(np.r_[choices[:60], np.arange(100) % 4], paid)], MACHINES, own=~own)
    assert helped.pattern == pytest.approx(alone.pattern)
    for model in ("win_stay", "epsilon_greedy", "explore_then_commit"):
        assert of(helped, model).bic == pytest.approx(of(alone, model).bic)
    guesses = np.random.default_rng(1).integers(4, size=60)
    assert named(fit_person([(np.r_[guesses, [3] * 100], paid)], MACHINES, own=~own)) == ["random"]
    assert fit_person([(choices, paid)], MACHINES, own=[False] * 160).verdict is Verdict.TOO_FEW


def offers(machines, *games):
    people = [Person("", [History(np.array([*map(int, game)]), np.zeros(len(game)))]) for game in games]
    return ["".join(map(str, person.offered[0])) for person in with_offers(people, machines)]


def test_what_was_on_offer():
    assert offers(4, "0110", "000", "2332") == ["01", "01", "23"]
    assert offers(4, "0123", "01111111111111", "3333") == ["0123"] * 3  # never tried is not never offered
    assert offers(4, "0123", "01" * 8, "12" * 8) == ["0123", "01", "12"]
    assert offers(2, "000", "111") == ["01", "01"]


@pytest.mark.parametrize("model", ["random", "win_stay", "learning_rate", "explore_then_commit"])
def test_machines_that_others_were_offered_change_nothing(model):
    one, two = simulated(model, 2, 60)
    people = [Person("a", [one]), Person("b", [History(two.choices + 4, two.payouts)])]
    people.append(Person("c", [one, History(two.choices + 4, two.payouts)]))
    fits = [fit for _, fit in finish(fit_people(with_offers(people, 8), 8))]
    for fit, games in zip(fits, ([one], [two], [one, two]), strict=True):
        assert bics(fit) == pytest.approx(bics(fit_person(games, 4)))


def test_games_with_more_and_fewer_machines():
    rng = np.random.default_rng(2)
    fit = fit_person([(rng.integers(k, size=60), rng.random(60)) for k in (2, 5)], [2, 5])
    assert named(fit) == ["random"] and fit.best.log_likelihood == pytest.approx(-60 * math.log(10))
    assert all(abs(each.log_likelihood - fit.best.log_likelihood) < 15 for each in fit.ranked)


def test_every_game_starts_afresh():
    (game,) = simulated("epsilon_greedy", 1, 60)
    once, twice = fit_person([game], MACHINES), fit_person([game, game], MACHINES)
    for model in NAMES.keys() - {"kalman"}:  # whose noise is estimated anew
        assert of(twice, model).log_likelihood == pytest.approx(2 * of(once, model).log_likelihood, abs=0.01)


def test_never_leaving_the_first_machine_is_sticking():
    fit = fit_person([([2] * 50, np.random.default_rng(1).normal(-5, 1, 50))], 4)
    assert named(fit) == ["sticky"] and "temperature" not in fit.best.settings


def test_strategies_that_make_the_same_choices_are_not_told_apart():
    choices = np.array([0, 1, 2] + [1] * 97)
    fit = fit_person([(choices, np.random.default_rng(1).normal(5 * (choices == 1)))], 3)
    assert fit.verdict is Verdict.TOO_CLOSE
    assert set(named(fit)) == {"epsilon_greedy", "boltzmann", "explore_then_commit"}
    assert all(each.name in wording.headline(fit) for each in fit.candidates)
    record = dict(zip(*summary.records([("Al", fit)]), strict=True))
    assert [record["best"], *record["as_good"].split()] == named(fit)


@pytest.mark.parametrize("name", [name for name in MISFITS if "worst" not in name])
@pytest.mark.parametrize(
    ("pulls", "machines", "slips"), [(20, 2, 0), (40, 3, 0), (100, 2, 0.1), (100, 4, 0.1)]
)
def test_a_rule_that_is_not_in_the_list_fits_nothing(name, pulls, machines, slips):
    fits = [fit_person([misfit(name, pulls, machines, slips, seed)], machines) for seed in range(5)]
    assert not any("random" in named(fit) for fit in fits)
    assert sum(fit.verdict is Verdict.NONE_FITS for fit in fits) >= 4


def test_seeking_the_worst_machine_fits_nothing():
    """With fewer machines or pulls, it mostly comes down to keeping to one machine, and is called so."""
    fits = [fit_person([misfit("Pulls the worst average", 100, 4, 0.1, seed)], 4) for seed in range(5)]
    assert sum(fit.verdict is Verdict.NONE_FITS for fit in fits) >= 4


def test_where_nothing_fits_no_strategy_is_named():
    fit = fit_person([misfit("Goes round in order", 60, 3)], 3)
    record = dict(zip(*summary.records([("Al", fit)]), strict=True))
    assert fit.best is None and record["best"] is None and record["random_bic"] > 0
    said = wording.headline(fit) + summary.overview([("Al", fit)]) + "".join(summary.written("Al", fit))
    assert not any(name in said for name in NAMES.values())


@pytest.mark.parametrize(("pulls", "machines"), [(20, 2), (20, 5), (60, 2)])
def test_guessers_are_hardly_ever_told_anything_firm(pulls, machines):
    rng = np.random.default_rng(5)
    fits = [
        fit_person([(rng.integers(machines, size=pulls), rng.random(pulls))], machines) for _ in range(50)
    ]
    assert sum(named(fit) == ["random"] for fit in fits) >= 40
    assert sum(fit.verdict in (Verdict.NONE_FITS, Verdict.CLEAR, Verdict.STRONG) for fit in fits) <= 3


@pytest.mark.parametrize("pulls", range(1, 7))
def test_the_shortest_games_can_be_fitted(pulls):
    for model in ("random", "explore_then_commit"):
        fit = fit_person(simulated(model, 24, pulls), MACHINES)
        assert all(-math.inf < each.log_likelihood <= 0 for each in fit.ranked) and wording.details(fit)


@pytest.mark.parametrize(
    ("games", "machines"),
    [([], 3), ([([], [])], 3), ([([1], [5])], 3), ([([0] * 30, [1] * 30)], 1), ([([0, 1] * 9, [0] * 18)], 2)],
)
def test_too_little_to_go_on_is_said(games, machines):
    fit = fit_person(games, machines)
    assert fit.best is None and wording.headline(fit) and not wording.details(fit)
    assert summary.written("Al", fit)[1] == "–"
    header, row = summary.records([("Al", fit)])
    assert len(header) == len(row) and "too few to tell" in row


@pytest.mark.parametrize("model", list(NAMES)[1:])
def test_the_headline_is_one_sentence_without_symbols_and_the_details_have_the_settings(model):
    fit = fit_person(simulated(model, 5, 100), MACHINES)
    said = wording.headline(fit, "Al")
    assert said.startswith("Al ") and NAMES[model] in said and said.count(".") == 1
    assert not any(term in said.replace(NAMES[model], "") for term in ("BIC", "τ", "ε", "α", "lapse", "="))
    for name in fit.best.settings.keys() & {"epsilon", "lapse", "alpha"}:
        assert f"{fit.best.settings[name]:.0%}" in wording.details(fit)


def test_the_overview_counts_everyone_once():
    fits = [(model, fit_person(simulated(model, 1, 100), MACHINES)) for model in NAMES]
    fits += [("Al", fit_person([misfit("Goes round in order", pulls, 3)], 3)) for pulls in (5, 60)]
    total, *parts = map(int, re.findall(r"\d+", summary.overview(fits)))
    assert total == sum(parts) == len(fits) and len(parts) <= 7


def test_only_a_poor_fit_is_called_poor():
    rng = np.random.default_rng(1)
    ((choices, payouts),) = simulated("epsilon_greedy", 1, 500)
    nearly_random = np.arange(3000) % MACHINES
    for pull in range(1, 3000):
        nearly_random[pull] = nearly_random[pull - 1] if rng.random() < 0.25 else rng.integers(MACHINES)
    good, poor = (
        fit_person([game], MACHINES) for game in ((choices, payouts), (nearly_random, np.ones(3000)))
    )
    assert poor.best.model != "random" and "none of these" in wording.details(poor)
    assert "none of these" not in wording.details(good)


def test_too_much_is_refused():
    with pytest.raises(InputError, match="at most 1,000 pulls"):
        fit_person([([0] * 1001, [0] * 1001)], 2000)
