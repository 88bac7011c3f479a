"""The rating of each pull, and the skill that comes from it."""

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.boards import Move, boards_of
from bandit_gui.casino.game.judging.judgement import GOOD_SKILL
from bandit_gui.casino.game.judging.rating import Grade, Unrated, rate, rate_person
from bandit_gui.casino.game.judging.remarks import Habit
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import difficulties
from bandit_gui.strategies.perfect import foresight_for
from tests.benchmarks.skill import predictions, tournament
from tests.casino.people import PEOPLE, flees_every_loss, game_of, judged, made, never_explores, played_by
from tests.helpers import coins, experiment, exponentials, normals, spec

WEATHER = spec("named", rows=[{"name": "Sun", "means": [9, 1, 2]}, {"name": "Rain", "means": [1, 9, 2]}])


def test_the_three_kinds_of_move():
    payouts = [(-5, 0), (-1, 0), (0, -2), (0, -4), (-9, 0), (-9, 0), (0, -3), (0, 0)]
    game = made((0, 0), payouts, (0, 0, 1, 1, 0, 0, 1, 0))
    # Untried; the only one known; untried; −2 beats −3; a tie at −3; −5 is behind −3; −3 leads; a look back.
    names = "explore exploit explore exploit exploit stay_behind exploit explore"
    assert [Move(move).exported for move in boards_of(game.deal, game.you).moves] == names.split()


def test_giving_each_machine_ten_pulls_in_a_row_is_exploring_and_going_on_is_not():
    game = made((2, 1), [(2, 1)] * 22, [0] * 10 + [1] * 12)
    assert boards_of(game.deal, game.you).moves[10:].tolist() == [Move.EXPLORE] * 11 + [Move.STAY_BEHIND]


@pytest.mark.parametrize(("machines", "rounds"), [(2, 40), (3, 16), (4, 12)])
def test_grades_agree_with_exact_dynamic_programming(machines, rounds):
    setup = experiment([spec("drawn", count=machines, kind="bernoulli")], "perfect", "random")
    foresight, losses, grades = foresight_for(machines, rounds), [], []
    for seed in range(15):
        deal = deal_game(setup, rounds, seed).deal
        assert Grade.MISTAKE not in rate(deal, deal.rivals[0]).grades
        for player in (*deal.rivals, *(played_by(person, deal).you for person in PEOPLE)):
            pulled = np.eye(machines)[player.choices]
            wins, lost = (
                (marks := pulled * paid[:, None]).cumsum(axis=0) - marks
                for paid in (player.paid, 1 - player.paid)
            )
            worth = foresight.worth(wins.T, lost.T).T
            losses += list(worth.max(axis=1) - worth[np.arange(rounds), player.choices])
            grades += list(rate(deal, player).grades)
    losses, grades = np.array(losses), np.array(grades)
    sound, doubtful, mistakes = (losses[grades == grade] for grade in list(Grade)[:3])
    assert (mistakes < 1e-9).mean() < 0.01  # a perfect pull is hardly ever called a mistake
    assert sound.mean() < 0.02 < doubtful.mean() < mistakes.mean() and sound.max() < np.median(mistakes)


@pytest.mark.parametrize("machines", [coins(0.3, 0.5, 0.7), normals(1, 2, 3, sd=2), exponentials(1, 2, 3)])
@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1e12, 0), (1, -50), (7, 1e9)])
def test_the_units_of_the_payouts_change_nothing(machines, factor, offset):
    deal = deal_game(experiment(machines), 40, 3).deal
    for person in PEOPLE:
        game = played_by(person, deal)
        other = made(
            (factor * deal.truth[0] + offset).tolist(),
            (factor * deal.paid + offset).tolist(),
            game.you.choices,
        )
        one, two = judged(game), judged(other)
        assert one.ratings.skill == pytest.approx(two.ratings.skill, abs=1e-5)
        assert (one.verdict, one.advice) == (two.verdict, two.advice)
        assert [p.played for p in one.turning_points] == [p.played for p in two.turning_points]


@pytest.mark.parametrize("rule", [{}, {"contexts": WEATHER}, {"change": spec("drift", step=1)}])
@pytest.mark.parametrize("feedback", [None, {"delay": 4}, {"batch": 7}])
def test_a_rating_rests_only_on_what_was_known_then(feedback, rule):
    game = played_by(
        flees_every_loss,
        deal_game(experiment(normals(1, 2, 3, sd=3), feedback=feedback, **rule), 50, 1).deal,
    )
    deal, now = game.deal, 25
    game = game_of(deal, [0] * 10 + game.you.choices[10:].tolist())  # so that there is a mistake
    seen = np.arange(deal.known[now])
    other = np.random.default_rng(0).normal(40, 9, deal.paid.shape)
    other[seen, game.you.choices[seen]] = game.you.paid[seen]
    unseen_changed = replace(deal, payouts=tuple(map(tuple, other.tolist())), means=((7.0, 0.0, -7.0),))
    before = rate_person(game).given_away
    after = rate_person(game_of(unseen_changed, [*game.you.choices[: now + 1], *[0] * 24])).given_away
    assert after[: now + 1] == pytest.approx(before[: now + 1]) and before[: now + 1].max() > 0.5


def test_the_same_look_is_sound_early_and_a_mistake_in_the_last_round():
    opening = [0, 0, 0, 0, 1]
    payouts = [(5, 0), (7, 0), (3, 0), (6, 0), (0, 3.5)]
    early, late = (
        rate_person(made((5, 4), payouts + [(5, 4)] * left, opening + [1] * left)).grades[5]
        for left in (200, 1)
    )
    assert late == Grade.MISTAKE and early in (Grade.SOUND, Grade.UNRATED)


def test_each_context_is_learned_by_itself():
    strategies = spec("ucb", by_context=True), "ucb"
    deal = deal_game(experiment(normals(0, 0, 0), *strategies, contexts=WEATHER), 100, 2).deal
    sighted, blind = (rate(deal, rival).skill for rival in deal.rivals)
    assert sighted > 0.85 and blind < 0.5


def test_where_machines_swap_a_pull_is_blamed_only_once_the_payouts_have_shown_it():
    deal = deal_game(experiment(normals(0, 10), change=spec("switch", every=40)), 80, 1).deal
    old = int(deal.truth[0].argmax())
    opening = [1 - old] + [old] * 41
    stubborn, alert = (judged(game_of(deal, opening + [then] * 38)) for then in (old, 1 - old))
    assert Grade.MISTAKE not in stubborn.ratings.grades[:41]  # the last of these met the swap unwarned
    assert stubborn.verdict.kind is Habit.TRUSTED_OLD_NEWS and stubborn.ratings.skill < GOOD_SKILL - 0.1
    assert alert.ratings.skill > 0.9
    other = replace(deal, payouts=tuple(map(tuple, (1e6 * deal.paid - 5e9).tolist())))
    assert rate_person(game_of(other, opening + [old] * 38)).skill == pytest.approx(stubborn.ratings.skill)


def test_with_late_payouts_spreading_the_first_pulls_is_sound_and_piling_them_up_is_not():
    deal = deal_game(experiment(normals(1, 2, 3), feedback={"batch": 12}), 60, 2).deal
    spread, piled = (rate_person(game_of(deal, opening)).grades for opening in ([0, 1, 2] * 4, [0] * 12))
    assert set(spread) <= {Grade.SOUND, Grade.UNRATED} and (piled[4:] == Grade.MISTAKE).all()


def prizes(*rows):
    return [spec("pay_table", prizes=[{"amount": amount, "chance": chance}]) for amount, chance in rows]


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        (experiment(normals(1, 2), change=spec("drift")), None),
        (replace(preset("news-site"), strategies=()), Unrated.VISITORS),
        (experiment(normals(1, 2), feedback={"delay": 29}), Unrated.NO_NEWS),
        (replace(preset("rare-jackpot"), strategies=()), Unrated.JACKPOTS),
        (experiment(prizes((1, 0.5), (2, 0.7), (20, 0.01))), None),  # the jackpot changes nothing
        (experiment(prizes((20, 0.02), (20, 0.04))), None),  # win or lose
        (experiment(prizes((1, 0.5), (90, 0.01))), Unrated.JACKPOTS),
        (experiment(normals(1)), Unrated.TOO_FEW),
        (experiment(coins(1, 1)), Unrated.LUCKY_START),
    ],
)
def test_where_no_rating_is_fair_there_is_none(setup, why):
    told = judged(played_by(never_explores, deal_game(setup, 30, 1).deal))
    assert told.ratings.unrated is why and (told.ratings.skill is None) == bool(why)
    assert not why or (told.verdict.kind is why and not told.turning_points)


def test_never_leaving_a_machine_that_always_pays_the_same_is_no_skill():
    assert rate_person(made((2, 1), [(2, 1)] * 30, [0] * 30)).skill < 0.1


@pytest.mark.parametrize("level", list(difficulties()))
def test_one_short_game_tells_good_play_from_bad(level):
    games = tournament(difficulties()[level], 20, range(12))
    skill = {name: np.nan_to_num(each.skill) for name, each in games.items()}
    assert np.nanmedian(games["gittins"].skill) > 0.9
    assert max(skill["never_explores"].max(), skill["never_settles"].max()) < GOOD_SKILL - 0.2


def test_one_games_skill_predicts_regret_in_other_games_better_than_hindsight_does():
    games, others = (tournament(difficulties()["hard"], 100, seeds) for seeds in (range(6), range(6, 26)))
    by_skill, by_hindsight = predictions(games, others)
    assert by_skill > max(0.7, by_hindsight + 0.1)
