"""What the projector says, on classes whose truth is built in."""

import re

import numpy as np
import pytest

from bandit_gui.casino.classroom.challenge import Challenge, word_of
from bandit_gui.casino.classroom.editions import newest_editions
from bandit_gui.casino.classroom.reveal.flow import Seeking, flow_of
from bandit_gui.casino.classroom.reveal.podiums import Skill, Win, skill_podium, winnings_podium
from bandit_gui.casino.classroom.reveal.slides import WordSlide, revealing
from bandit_gui.casino.classroom.reveal.standing import Among, standing_of
from bandit_gui.casino.classroom.reveal.truth import Lead, truth_of
from bandit_gui.core.progress import finish
from tests.casino.classes import challenge_of, deal_of, learners, marks_of, stickers, wanderers
from tests.helpers import coins, normals, spec

CLEAR = challenge_of(normals(0, 1, 3), "ucb", "random", "oracle")
ALIKE = challenge_of(normals(2, 2, 2), "ucb")
CLOSE_LEADERS = (0.6, 0.55, 0.2, 0.1, 0.05)
# Machines that always pay 1, 2 and 4. Greedy tries each, and then wins 4 a round: 27 in all.
SURE = challenge_of(normals(1, 2, 4, sd=0), "greedy", "oracle", rounds=8)


@pytest.fixture
def dice():
    return np.random.default_rng(5)


def paying(challenge, *games):
    """Games written as the true means of the machines pulled."""
    places = {mean: place for place, mean in enumerate(deal_of(challenge).means[0])}
    return np.array([[places[mean] for mean in game] for game in games])


def script(*steps):
    return spec("schedule", steps=[{"round": at, "means": means} for at, means in steps])


def signs(*rows):
    return spec("named", rows=[{"name": f"Sign {n}", "share": 1, "means": row} for n, row in enumerate(rows)])


@pytest.mark.parametrize(
    ("challenge", "kind"),
    [
        (CLEAR, Lead.ONE),
        (ALIKE, Lead.NONE),
        (challenge_of(normals(1)), Lead.NONE),
        (challenge_of(normals(1, 3, 3)), Lead.SEVERAL),
        (challenge_of(normals(1, 2), change=script((20, [3, 2]))), Lead.CHANGED),
        (challenge_of(normals(1, 2), change=script((20, [4, 5]))), Lead.ALWAYS_THE_SAME),
        (challenge_of(normals(1, 1), change=script((20, [4, 4]))), Lead.NONE),
        (challenge_of(normals(1, 2), contexts=signs([1, 2], [2, 1])), Lead.BY_CONTEXT),
        (challenge_of(normals(1, 2), contexts=signs([1, 2], [5, 6])), Lead.ALWAYS_THE_SAME),
    ],
)
def test_the_truth_is_told_as_it_was_built(challenge, kind):
    assert truth_of(deal_of(challenge), True).finding.kind is kind


def test_the_truth_is_less_the_stake_and_has_letters_only_if_all_shared_them():
    deal = deal_of(challenge_of(normals(1, 5, 2), stake=1))
    lettered, numbered = truth_of(deal, True), truth_of(deal, False)
    assert lettered.rows[""].tolist() == [4, 1, 0] and numbered.names == ["1", "2", "3"]
    assert lettered.names == ["ABC"[deal.order.index(machine)] for machine in (1, 2, 0)]


def test_drawing_level_is_no_change_of_the_best_machine():
    steps = script((10, [2, 2]), (15, [1, 2]), (20, [3, 2]), (25, [1, 2]), (30, [3, 2]))
    assert "3" in truth_of(deal_of(challenge_of(normals(1, 2), change=steps)), True).finding.headline


@pytest.mark.parametrize("guessers", [wanderers, stickers])
@pytest.mark.parametrize("students", [1, 2, 5, 17, 200])
@pytest.mark.parametrize("means", [(0, 1, 3), CLOSE_LEADERS])
def test_a_class_that_only_guessed_is_seldom_said_to_have_done_anything_else(means, guessers, students, dice):
    deal = deal_of(challenge_of(normals(*means), rounds=8))
    kinds = [flow_of(deal, guessers(deal, students, dice)).finding.kind for _ in range(100)]
    assert kinds.count(Seeking.CANNOT_TELL) >= 95


@pytest.mark.parametrize(
    ("games", "kind"),
    [
        ([[1, 2, 4, 4, 4, 4, 4, 4]], Seeking.FOUND),
        ([[4] * 8], Seeking.HEAD_START),
        ([[1, 2, 4, 4, 4, 4, 1, 2]], Seeking.MISLED),
        ([[1, 2, 4, 4, 4, 4, 4, 4], [2] * 8], Seeking.LEANED),
    ],
)
def test_the_flow_names_what_the_class_did(games, kind):
    assert flow_of(deal_of(SURE), paying(SURE, *games * 40)).finding.kind is kind


def test_a_class_that_split_between_two_close_leaders_has_learned(dice):
    challenge = challenge_of(normals(*CLOSE_LEADERS), rounds=5)
    endings = [0.6] * 4 + [0.55] * 11 + [0.2, 0.1]  # the best gets little more than its blind fifth
    games = paying(challenge, *([0.05, 0.2, 0.1, last, last] for last in endings))
    finding = flow_of(deal_of(challenge), games).finding
    assert finding.kind is Seeking.LEANED
    figures = [float(each) for each in re.findall(r"0\.\d+", finding.detail)]
    assert figures == pytest.approx([np.mean(endings), np.mean(CLOSE_LEADERS), 0.6], abs=0.005)
    deal = deal_of(challenge_of(coins(*CLOSE_LEADERS)))
    kinds = [flow_of(deal, learners(deal, 17, dice)).finding.kind for _ in range(20)]
    assert set(kinds) <= {Seeking.LEANED, Seeking.FOUND}


def test_a_class_that_followed_drifting_machines_has_learned():
    deal = deal_of(Challenge.of_preset(newest_editions()["restless-four"], 60, luck=1))
    assert flow_of(deal, learners(deal, 30, np.random.default_rng(1))).finding.kind is Seeking.LEANED


def test_the_bands_are_the_shares_of_each_round():
    flow = flow_of(deal_of(SURE), paying(SURE, [1, 2, 4, 4, 4, 4, 4, 4], [1, 1, 1, 2, 2, 2, 4, 4]))
    assert flow.shares[[0, 1, 2, 3, 7]].tolist() == [
        *([0, 0, 1], [0, 0.5, 0.5], [0.5, 0, 0.5], [0.5, 0.5, 0], [1, 0, 0])
    ]
    assert flow.guessing == pytest.approx([1 / 3] * 8)


def test_the_best_machine_is_that_of_each_round_and_equals_share_it(dice):
    for more in ({"change": script((21, [3, 2]))}, {"contexts": signs([1, 2], [2, 1])}):
        deal = deal_of(challenge_of(normals(1, 2), **more))
        flow = flow_of(deal, np.tile(deal.truth.argmax(axis=1), (30, 1)))
        assert flow.finding.kind is Seeking.FOUND and (flow.shares[:, 0] == 1).all()
        assert flow_of(deal, stickers(deal, 30, dice)).finding.kind is Seeking.CANNOT_TELL
    twins = deal_of(challenge_of(normals(1, 3, 3)))
    flow = flow_of(twins, wanderers(twins, 200, dice))
    assert flow.finding.kind is Seeking.CANNOT_TELL and flow.guessing == pytest.approx(2 / 3)


def test_a_class_that_stays_with_the_old_best_machine_has_not_kept_up():
    deal = deal_of(challenge := challenge_of(normals(1, 2), change=script((36, [3, 2]))))
    assert flow_of(deal, paying(challenge, *[[2] * 40] * 30)).finding.kind is Seeking.MISLED


def test_where_machines_do_not_differ_everything_is_put_down_to_luck(dice):
    games = learners(deal_of(ALIKE), 20, dice)
    marked = marks_of(ALIKE, games)
    assert flow_of(marked.deal, games).finding.kind is Seeking.NOTHING_TO_FIND
    assert standing_of(marked).finding.kind is Among.ONLY_LUCK
    assert winnings_podium(marked).finding.kind is Win.ONLY_LUCK


@pytest.mark.parametrize(
    ("games", "kind", "champions"),
    [
        ([[4] * 8, [2, *[4] * 7]], Among.ABOVE_ALL, 2),
        ([[4, 4, 4, 4, 4, 4, 2, 1]], Among.LEVEL, 0),
        ([[4] * 8, [1] * 8], Among.ABOVE_NONE, 1),
    ],
)
def test_the_class_is_placed_among_the_strategies_without_the_oracle(games, kind, champions):
    standing = standing_of(marks_of(SURE, paying(SURE, *games)))
    assert (standing.finding.kind, standing.champions) == (kind, champions)
    assert [rival.winnings for rival in standing.rivals] == [27]
    assert standing.guessing == pytest.approx(8 * 7 / 3)


def test_a_class_can_stand_between_strategies_or_have_none():
    standing = standing_of(marks_of(CLEAR, paying(CLEAR, [3, 3, 1] * 13 + [1])))
    assert (standing.finding.kind, standing.beaten) == (Among.BETWEEN, 1)
    alone = standing_of(marks_of(challenge_of(normals(1, 2), rounds=2), [[0, 1]]))
    assert (alone.finding.kind, alone.champions) == (Among.ALONE, 0)


def test_ties_share_a_step_and_take_up_places():
    games = [[4] * 8, [4] * 8, [2] * 8, [1, 4, 1, 2, 2, 2, 2, 2], [1] * 7 + [2], [1] * 8]
    podium = winnings_podium(marks_of(SURE, paying(SURE, *games)))
    assert podium.steps == [(1, ["S0", "S1"], "32"), (3, ["S2", "S3"], "16")]
    assert podium.finding.kind is Win.LEAST_REGRET
    assert winnings_podium(marks_of(SURE, paying(SURE, *games[2:4]))).finding.kind is Win.ALL_TIED
    assert winnings_podium(marks_of(SURE, paying(SURE, games[0]))).finding.kind is Win.ALONE


def test_a_win_over_better_choices_is_put_down_to_luck():
    deal = deal_of(CLEAR)
    podium = winnings_podium(marks_of(CLEAR, [deal.truth.argmax(axis=1), deal.paid.argmax(axis=1)]))
    assert podium.finding.kind is Win.HELPED_BY_LUCK and podium.steps[0].names == ["S1"]


@pytest.mark.parametrize(
    ("challenge", "guessers", "students"),
    [
        (CLEAR, wanderers, 4),
        (CLEAR, stickers, 4),
        (ALIKE, wanderers, 4),
        (challenge_of(coins(0.4, 0.5, 0.6), rounds=8), wanderers, 40),  # of whom one scores 89%
    ],
)
def test_no_guesser_is_praised_for_skill(challenge, guessers, students, dice):
    podium = finish(skill_podium(marks_of(challenge, guessers(deal_of(challenge), students, dice))))
    assert podium.finding.kind in (Skill.LIKE_GUESSING, Skill.NOBODY)


def test_the_one_who_learned_tops_the_skill_podium_and_a_lucky_guess_only_the_other(dice):
    deal = deal_of(CLEAR)
    games = [*learners(deal, 1, dice), deal.truth.argmax(axis=1), *wanderers(deal, 3, dice)]
    podium = finish(skill_podium(marked := marks_of(CLEAR, games)))
    assert podium.finding.kind is Skill.PLAYED_WELL and podium.steps[0].names == ["S0"]
    assert winnings_podium(marked).steps[0].names == ["S1"]


def test_play_between_guessing_and_good_is_neither():
    podium = finish(skill_podium(marks_of(CLEAR, paying(CLEAR, [0, 1, 3, 3, 3, 3, 3, 3] * 5))))
    assert podium.finding.kind is Skill.MIDDLING


def test_a_game_without_a_rating_has_a_podium_by_regret_unless_all_are_level():
    challenge = Challenge.of_preset(newest_editions()["rare-jackpot"], 5, luck=1)
    by_truth = np.argsort(deal_of(challenge).means[0])
    podium = finish(skill_podium(marks_of(challenge, [[by_truth[0]] * 5, [by_truth[-1]] * 5])))
    assert podium.finding.kind is Skill.BY_REGRET and [s.names for s in podium.steps] == [["S1"], ["S0"]]
    level = finish(skill_podium(marks_of(challenge, [[0] * 5] * 2)))
    assert level.finding.kind is Skill.NOTHING_TO_RANK and not level.steps


@pytest.mark.parametrize("sealed", [False, True])
def test_the_word_comes_last_if_there_is_one(sealed):
    challenge = challenge_of(normals(1, 2), rounds=1, sealed=sealed)
    slides = list(finish(revealing(marks_of(challenge, [[0]]))).values())
    assert [each.word for each in slides if isinstance(each, WordSlide)] == [word_of(challenge)] * sealed
    assert isinstance(slides[-1], WordSlide) == sealed
