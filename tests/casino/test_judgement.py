"""What the debrief says: on games whose truth is built, and on many players' games for contradictions."""

import re
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.dealing import deal_game, handing_over
from bandit_gui.casino.game.judging.boards import Move
from bandit_gui.casino.game.judging.judgement import GOOD_SKILL, luckier_winner
from bandit_gui.casino.game.judging.rating import Grade, Unrated, rate, rate_person
from bandit_gui.casino.game.judging.remarks import Better, Habit, Hindsight, Kind, Luck, Place, Praise, Remark
from bandit_gui.casino.game.judging.sentences import advice, sentence
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.casino.game.outcome import outcome
from bandit_gui.casino.game.review import split
from bandit_gui.casino.game.themes import THEMES, Wording
from bandit_gui.core.progress import finish
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import difficulties, pull_rows
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.casino import people
from tests.casino.people import PEOPLE, commits_early, game_of, judged, made, played_by
from tests.helpers import coins, experiment, spec, strategy

EASY = difficulties()["easy"]
NOISE = np.random.default_rng(1).normal(size=(40, 3))
STEADY = np.add((1, 5, 9), NOISE).tolist()
GOOD, ROUND_ROBIN = [0, 1] + [2] * 38, [0, 1, 2] * 13 + [0]


def test_pressing_only_a_machine_that_happens_to_be_best_is_a_lucky_guess():
    for seed in range(8):
        deal = deal_game(EASY, 100, seed).deal
        best = int(deal.truth[0].argmax())
        told = judged(game_of(deal, [best] * 100))
        assert told.ratings.skill < 0.1 and not told.celebrates and told.headline.kind is not Place.WON
        assert told.headline.kind is not Place.WON_BY_LUCK
        assert told.luck == Remark(Luck.LUCKY_GUESS, best)
        assert told.verdict.kind is told.advice is Habit.LEFT_UNTRIED
        assert [point.remark.kind for point in told.turning_points] == [Better.UNTRIED]  # one decision


def fallen_behind():
    """Four machines get two pulls each. A leads, and is kept although it pays less than B from then on."""
    payouts = [(9, 6, 1, 2), (9, 6, 1, 2), (9, 7, 2, 1), (9, 7, 2, 1)] * 2 + [(2, 6, 1, 1), (3, 6, 1, 1)] * 46
    return made((2.5, 6.5, 1.5, 1.5), payouts, [0, 1, 2, 3] * 2 + [0] * 92)


def test_staying_on_one_machine_from_round_9_is_never_exploring():
    game = fallen_behind()
    told = judged(game)
    assert told.ratings.boards.moves[8:].tolist() == [Move.EXPLOIT] * 2 + [Move.STAY_BEHIND] * 90
    assert told.verdict.kind is told.advice is Habit.STAYED_BEHIND
    header, *rows = pull_rows(game)
    assert [row[header.index("move")] for row in rows].count("explore") == 7  # round 5 took the leader


def test_someone_who_commits_explores_far_less_than_a_strategy_that_only_explores():
    for seed in range(5):
        deal = deal_game(preset("four-machines"), 100, seed).deal
        (explorer,) = (rival for rival in deal.rivals if rival.name == "Explore(100)")
        person, only = (
            rate(deal, each).boards.moves for each in (played_by(commits_early, deal).you, explorer)
        )
        assert (person == Move.EXPLORE).sum() <= 8 and (only == Move.EXPLORE).sum() > 70
        assert not (only == Move.STAY_BEHIND).any()


@pytest.mark.parametrize("helper", ["thompson", "random", "gittins"])
def test_a_strategys_moves_are_never_put_down_to_the_person(helper):
    deal = deal_game(difficulties()["medium"], 100, 2).deal
    own = game_of(deal, played_by(commits_early, deal).you.choices[:15])
    told = judged(finish(handing_over(own, "Helper", strategy(helper))))
    assert told.ratings.skill == pytest.approx(rate_person(own).skill)
    assert (told.ratings.grades[15:] == Grade.NOT_OWN).all() and told.verdict.count <= 15
    assert told.turning_points and all(point.played < 15 for point in told.turning_points)
    assert told.luck == Remark(Luck.SHARED, names=("Helper",), count=85, out_of=100)
    assert told.headline.kind is Place.WITH_HELP and not told.celebrates
    nothing_own = finish(handing_over(game_of(deal, []), "Helper", strategy(helper)))
    assert judged(nothing_own).verdict.kind is Unrated.HANDED_OVER


@pytest.mark.parametrize(
    ("person", "habit"),
    [
        (people.never_explores, Habit.LEFT_UNTRIED),
        (people.tries_two, Habit.LEFT_UNTRIED),
        (people.never_settles, Habit.KEPT_EXPLORING),
        (people.flees_every_loss, Habit.FLED),
    ],
)
def test_a_habit_is_recognised(person, habit):
    deals = (deal_game(replace(difficulties()["hard"], strategies=()), 100, seed).deal for seed in range(10))
    assert sum(judged(played_by(person, deal)).advice is habit for deal in deals) >= 9


def with_windfall(machine, played):
    """A payout in the last round teaches nobody anything, but it decides the game."""
    payouts = np.array(STEADY)
    payouts[played, machine] += 1000
    return payouts.tolist()


@pytest.mark.parametrize(
    ("payouts", "yours", "theirs", "luck", "headline", "celebrates"),
    [
        (STEADY, GOOD, ROUND_ROBIN, Luck.YOU_OUTPLAYED, Place.WON, True),
        (STEADY, ROUND_ROBIN, GOOD, Luck.YOU_WERE_OUTPLAYED, Place.PLACED, False),
        (with_windfall(0, -1), ROUND_ROBIN, GOOD, Luck.YOU_WERE_LUCKY, Place.WON_BY_LUCK, False),
        (with_windfall(0, -1), GOOD, ROUND_ROBIN, Luck.RIVAL_WAS_LUCKY, Place.PLACED, False),
        (STEADY, GOOD, GOOD, Luck.EVENLY_MATCHED, Place.TIED, True),
        (
            with_windfall(0, -1),
            ROUND_ROBIN,
            [*ROUND_ROBIN[:-1], 1],
            Luck.NEITHER_PLAYED_WELL,
            Place.WON_BY_LUCK,
            False,
        ),
        (STEADY, GOOD, [2] * 40, Luck.MIXED, Place.PLACED, False),
    ],
)
def test_a_win_is_put_down_to_skill_or_to_luck(payouts, yours, theirs, luck, headline, celebrates):
    told = judged(made((1, 5, 9), payouts, yours, theirs))
    assert (told.luck.kind, told.headline.kind, told.celebrates) == (luck, headline, celebrates)


def test_leaving_a_long_winning_run_is_a_turning_point_and_equal_machines_are_all_better():
    choices = [0, 1, 1, 2, 2, 3, 3, 4, 0, 1, 1, 2] + [3] * 19 + [4, 0] + [1] * 6 + [2]
    payouts = np.zeros((40, 5))
    payouts[np.arange(39), choices[:-1]] = np.diff(choices) == 0  # each loss is followed by a move
    early, key, *_ = judged(made((0.4, 0.6, 0.3, 0.9, 0.1), payouts.tolist(), choices)).turning_points
    assert (early.played, early.remark.machine, early.remark.alike) == (8, 1, (2, 3))
    assert (key.played, key.remark.machine) == (31, 3)


def test_someone_who_explored_only_at_the_start_is_not_told_about_the_end():
    opening = game_of(made((1, 5, 9), STEADY, []).deal, ROUND_ROBIN[:9])
    for game in (opening.pull(2, times=31), opening.pulled_by("Helper", ROUND_ROBIN[9:])):
        assert judged(game).advice is Habit.TOURED


@pytest.mark.parametrize("means", [(4, 7, 2), (2, 7, 2)])
def test_taking_turns_is_not_fleeing(means):
    def advice_for(choices):
        return judged(made(means, (means + NOISE[: len(choices)] / 2).tolist(), choices)).advice

    assert advice_for([0, 1, 2] * 3 + [1] * 11) is Habit.TOURED
    assert advice_for(([0, 1, 2] * 3 + [1] * 11) * 2) is Habit.KEPT_EXPLORING


def test_the_best_machine_looked_poor_only_if_it_did():
    def story(first_payout):
        payouts = [(1, first_payout)] + [(1, 3)] * 19
        return judged(made((1, 3), payouts, [1] + [0] * 19)).hindsight.kind

    assert story(0) is Hindsight.LOOKED_POOR
    assert story(2) is Hindsight.GOT_SHARE  # below its mean, but still the best average seen


def test_flawless_play_that_missed_the_best_machine_is_told_that_both_can_be():
    told = judged(made((0.2, 0.8, 0.9), [(0, 1, 1)] * 19 + [(1, 1, 0)], [0] + [1] * 19))
    assert (told.verdict.kind, told.hindsight.kind) == (Praise.FLAWLESS, Hindsight.FAIRLY_MISSED)


def test_one_long_stay_is_one_decision_and_one_turning_point():
    told = judged(fallen_behind())
    slips = np.flatnonzero(np.isin(told.ratings.grades, (Grade.DOUBTFUL, Grade.MISTAKE)))
    stay = slips[slips >= 8]
    assert len(stay) > 80 and len(set(told.ratings.decisions[stay])) == 1
    assert sum(point.played in stay for point in told.turning_points) == 1
    wandering = judged(made((1, 5, 9), STEADY, ROUND_ROBIN)).ratings
    assert wandering.decisions.tolist() == list(range(40))


def test_nobody_is_told_to_watch_the_averages_when_the_best_average_was_a_slip_too():
    payouts = np.zeros((60, 4))
    payouts[[3, 4], [3, 2]] = 1  # C and D each win once, and never again; A and B are tried once
    told = judged(made((0.7, 0.2, 0.1, 0.1), payouts.tolist(), [0, 1, 2, 3] + [2] * 11 + [3] * 45))
    assert (told.ratings.boards.moves == Move.STAY_BEHIND).sum() > 30
    assert told.verdict.kind is told.advice is Habit.SETTLED_EARLY


def test_a_rival_who_sat_on_the_best_with_little_skill_is_said_to_have_guessed():
    def luck(theirs):
        return judged(made((1, 5, 9), STEADY, ROUND_ROBIN, theirs)).luck

    assert luck([2] * 40).rival_guessed and luck([2] * 40).count == 40
    assert not any(luck(theirs).rival_guessed for theirs in (GOOD, [0] * 40, ROUND_ROBIN))


def test_a_winner_with_more_regret_is_explained_and_no_other():
    assert luckier_winner(made((1, 5, 9), with_windfall(0, -1), ROUND_ROBIN, GOOD)).names == ("You",)
    assert not any(luckier_winner(made((1, 5, 9), STEADY, GOOD, theirs)) for theirs in (ROUND_ROBIN, GOOD))


def test_three_rated_pulls_are_too_few_to_tell():
    told = judged(made((1, 5, 9), STEADY, [0, 1, 2, 0, 1]).pulled_by("Helper", [2] * 35))
    assert told.ratings.counts.sum() in (3, 4) and told.verdict.kind is Unrated.HANDED_OVER


def test_no_sentence_on_the_routes_takes_more_for_better():
    words = Wording(replace(fallen_behind(), theme="routes"))
    said = [sentence(Remark(kind), words) for group in get_args(Kind) for kind in group]
    said += [advice(about, words) for about in (*Habit, *Unrated, *Praise)]
    assert not re.findall(r"\b(?:drops|only|higher|highest|lower|prizes?|machines?)\b", " ".join(said))


def test_equal_machines_make_no_guess_lucky():
    told = judged(made((1, 1, 1), (1 + NOISE).tolist(), [0] * 40))
    assert told.hindsight.kind is Hindsight.ALL_EQUAL and told.luck.kind is not Luck.LUCKY_GUESS


@pytest.mark.parametrize("theme", list(THEMES))
def test_every_kind_has_words_of_its_own(theme):
    words = Wording(replace(fallen_behind(), theme=theme))
    kinds = [kind for group in get_args(Kind) for kind in group]
    assert len({sentence(Remark(kind, names=("UCB",)), words) for kind in kinds}) == len(kinds)
    assert all(advice(about, words) for about in (*Habit, *Unrated, *Praise))


def test_missing_a_change_by_staying_put_is_not_called_exploring():
    means = np.repeat([(5.0, 8, 4), (5, 2, 8), (8, 5, 2)], (26, 9, 25), axis=0)
    paid = means + np.random.default_rng(1).normal(size=means.shape) / 2
    deal = deal_game(ladder()["roadworks"].setup, 60, 1).deal
    deal = replace(deal, means=tuple(map(tuple, means.tolist())), payouts=tuple(map(tuple, paid.tolist())))
    game = replace(game_of(deal, [0, 1, 2] * 2 + [1] * 27 + [0] + [2] * 26), level="roadworks")
    review = people.review_of(game)
    told, moves = review.judgement, review.judgement.ratings.boards.moves
    assert told.verdict.kind is told.advice is Habit.TRUSTED_OLD_NEWS and outcome(review).lesson == "change"
    assert Move.EXPLORE not in moves[35:] and (moves[40:] == Move.STAY_BEHIND).all()
    header, *rows = pull_rows(game)
    assert [row[header.index("move")] for row in rows] == [Move(move).exported for move in moves]
    assert told.ratings.boards.averages(38)[1] == pytest.approx(2, abs=0.5)  # it was 6.6 overall
    check_agreement(game, told)
    wanderer = replace(game_of(deal, [0, 1, 2] * 20), level="roadworks")
    assert judged(wanderer).verdict.kind is Habit.KEPT_EXPLORING


def board_at(game, played):
    """Each machine's pulls and known payouts in that round's context, worked out the slow way."""
    deal, pulls, seen = game.deal, [0] * game.deal.machines, [[] for _ in range(game.deal.machines)]
    for then, pull in enumerate(game.pulls[:played]):
        if deal.context_name(then) == deal.context_name(played):
            pulls[pull.machine] += 1
            seen[pull.machine] += [game.you.paid[then]] * (then < deal.feedback.known(played))
    return pulls, seen


def check_turning_point(game, told, point):
    pulls, seen = board_at(game, point.played)
    latest = -5 if game.deal.setup.change else 0
    averages = [np.mean(paid[latest:]) if paid else np.nan for paid in seen]
    assert point.pulls.tolist() == pulls and point.averages == pytest.approx(averages, nan_ok=True)
    said, chosen = point.remark, game.pulls[point.played].machine
    better, is_right = said.machine, point.grade is Grade.SOUND
    assert (better == chosen) == is_right and said.rounds == game.played - point.played
    assert {
        Better.UNTRIED: lambda: not pulls[better],
        Better.UNHEARD_FROM: lambda: pulls[better] and not seen[better],
        Better.LITTLE_KNOWN: lambda: 0 < len(seen[better]) <= len(seen[chosen]),
        Better.HIGHER_AVERAGE: lambda: averages[better] > averages[chosen],
        Better.BETTER_KNOWN: lambda: len(seen[better]) > len(seen[chosen]),
        Better.STALE: lambda: better not in game.you.choices[point.played - said.count : point.played],
        Better.HIGHER_LATELY: lambda: latest and averages[better] > averages[chosen],
        Better.LONGER_RECORD: lambda: latest and np.mean(seen[better]) > np.mean(seen[chosen]),
        Better.THAN_A_NEW_ONE: lambda: seen[better] and not pulls[chosen],
        Better.THAN_AN_AWAITED_ONE: lambda: pulls[chosen] and not seen[chosen],
        Better.RIGHT_TO_LOOK: lambda: (
            is_right and not averages[chosen] >= np.nan_to_num(averages, nan=-1e99).max()
        ),
        Better.RIGHT_TO_EXPLOIT: lambda: is_right and averages[chosen] >= np.nanmax(averages) - 1e-9,
        Better.RIGHT_LATELY: lambda: (
            is_right and said.average == pytest.approx(np.mean(seen[chosen][-said.count :]))
        ),
    }[said.kind](), (said, pulls, seen)
    assert not (said.kind is Better.RIGHT_TO_EXPLOIT and game.deal.setup.change)
    for other in said.alike:
        assert pulls[other] == pulls[better] and averages[other] == pytest.approx(
            averages[better], nan_ok=True
        )
    if said.kind in (Better.UNTRIED, Better.HIGHER_AVERAGE) and not game.deal.setup.change:
        twins = {at for at in range(len(seen)) if (pulls[at], seen[at]) == (pulls[better], seen[better])}
        assert twins <= {better, *said.alike}
    followed = rate_person(game_of(game.deal, [*game.you.choices[: point.played], better]))
    assert followed.grades[-1] in (Grade.SOUND, Grade.UNRATED)


def check_agreement(game, told):
    deal, ratings, choices = game.deal, told.ratings, game.you.choices
    verdict, luck, place = told.verdict, told.luck, game.standing()[0]
    slips = np.isin(ratings.grades, (Grade.DOUBTFUL, Grade.MISTAKE))
    is_praised, never_looked = isinstance(verdict.kind, Praise), len(set(choices)) == 1
    assert (ratings.skill is None) == isinstance(verdict.kind, Unrated)
    assert not is_praised or ratings.skill >= GOOD_SKILL
    assert ratings.skill is None or (verdict.kind is Praise.FLAWLESS) == (not slips.any())
    assert told.advice is verdict.kind or verdict.kind is Praise.PLAYED_WELL
    assert not (never_looked and (is_praised or told.celebrates or luck.kind is Luck.YOU_OUTPLAYED))
    assert not told.celebrates or (
        place == 1 and luck.kind in (Luck.YOU_OUTPLAYED, Luck.EVENLY_MATCHED, Luck.COSTS)
    )
    assert told.headline.count == place
    switches = (choices != ratings.boards.last_choices).sum()
    explores = ratings.boards.moves == Move.EXPLORE
    if verdict.kind in (Habit.KEPT_EXPLORING, Habit.TOURED):
        assert 0 < verdict.count <= verdict.out_of == explores.sum()
    if told.advice is Habit.KEPT_EXPLORING:
        assert (slips & explores)[deal.rounds // 2 :].any()
    if verdict.kind is Habit.STAYED_BEHIND:
        assert 0 < verdict.count <= verdict.out_of == (ratings.boards.moves == Move.STAY_BEHIND).sum()
        assert verdict.out_of <= len(choices) - switches
    if told.headline.kind is Place.WON_BY_LUCK:
        assert split(deal, choices).luck > 0 and luck.kind is not Luck.LUCKY_GUESS
    assert not (verdict.kind is Praise.FLAWLESS and told.hindsight.kind is Hindsight.NEVER_TRIED)
    if verdict.kind is Habit.FLED:
        assert verdict.out_of / 2 < verdict.count <= switches
    if luck.kind is Luck.LUCKY_GUESS:
        assert not is_praised and deal.regret(np.full(deal.rounds, luck.machine)) == 0
    for rival in (each for each in deal.rivals if (each.name,) == luck.names):
        lead, saved = (
            game.you.totals[-1] - rival.totals[-1],
            round(deal.regret(rival.choices) - deal.regret(choices), 9),
        )
        edge, luckier = (
            luck.skill - luck.other_skill,
            split(deal, choices).luck - split(deal, rival.choices).luck,
        )
        assert {
            Luck.YOU_OUTPLAYED: lead >= 0 and saved >= 0 and edge > 0 and place == 1,
            Luck.YOU_WERE_OUTPLAYED: lead < 0 and saved <= 0 and edge < 0,
            Luck.YOU_WERE_LUCKY: lead >= 0 > edge and saved < 0 < luckier,
            Luck.RIVAL_WAS_LUCKY: lead < 0 < edge and luckier < 0 < saved,
            Luck.MIXED: edge * saved <= 0,
            Luck.EVENLY_MATCHED: abs(edge) < 0.1,
            Luck.NEITHER_PLAYED_WELL: not is_praised,
            Luck.COSTS: luck.other_gap - luck.gap == pytest.approx(saved, abs=1e-9),
        }[luck.kind], luck
    points = told.turning_points
    assert len(points) <= 3 and len({point.played for point in points}) == len(points)
    assert len({sentence(point.remark, Wording(game)) for point in points}) == len(points)
    assert len(points) >= min(len(set(ratings.decisions[slips])), 2) or ratings.unrated
    assert ratings.unrated or slips.any() == any(slips[point.played] for point in points)
    for point in points:
        check_turning_point(game, told, point)


SETUPS = difficulties() | {
    "four-machines": preset("four-machines"),
    "late": experiment([spec("drawn", count=4)], "ucb", "greedy", feedback={"delay": 2, "batch": 3}),
    "late swaps": experiment(
        coins(0.2, 0.5, 0.8), "ucb", change=spec("switch", every=17), feedback={"delay": 3}
    ),
    "contexts": preset("two-signs"),
}


@pytest.mark.parametrize("name", SETUPS)
def test_no_sentence_contradicts_another_or_the_game(name, seeds=range(8)):
    """Each seed has all the people, and a share of the catalogue playing in the person's place."""
    catalogue = tuple(kind() for kind in STRATEGIES)
    for seed in seeds:
        rounds = (20, 45)[seed // 4 % 2]
        deal = deal_game(SETUPS[name], rounds, seed).deal
        stand_ins = deal_game(
            replace(deal.setup, strategies=catalogue[seed % 4 :: 4]), rounds, seed
        ).deal.rivals
        games = [played_by(person, deal) for person in PEOPLE] + [game_of(deal, s.choices) for s in stand_ins]
        for game in games:
            check_agreement(game, judged(game))


def test_after_a_sudden_change_a_fallen_favourite_is_not_trusted_for_its_past():
    paid = np.repeat([(6.0, 16, 7), (6, 4, 4)], (26, 34), axis=0)
    paid += np.random.default_rng(1).normal(size=paid.shape)
    deal = deal_game(ladder()["roadworks"].setup, 60, 1).deal
    deal = replace(deal, payouts=tuple(map(tuple, paid.tolist())))
    before = [0, 1, 2] * 2 + [1] * 27 + [0] + [2] * 7  # B let them down for seven rounds, and then C
    assert judged(game_of(deal, before + [0] * 19)).ratings.grades[41] == Grade.SOUND
