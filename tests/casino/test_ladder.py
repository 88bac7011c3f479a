import numpy as np
import pytest
from msgspec.structs import replace

from bandit_gui.casino.game.characters import CHARACTERS, handful, introduced, nicknames
from bandit_gui.casino.game.dealing import advisers, deal_game
from bandit_gui.casino.game.judging.remarks import Habit
from bandit_gui.casino.game.ladder import first_unplayed, ladder, level_after
from bandit_gui.casino.game.news import news
from bandit_gui.casino.game.outcome import LESSONS, farewell, next_time, outcome, stars_earned
from bandit_gui.casino.game.review import reviewing
from bandit_gui.casino.game.themes import THEMES, Wording
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.files.games import GAME
from bandit_gui.files.home.stars import StarBook
from bandit_gui.lessons.lesson import lessons
from bandit_gui.strategies.catalogue import STRATEGIES
from tests.benchmarks.ladder import (
    GRASPED,
    NOISY,
    PLAIN_RULE_WILL_DO,
    never_explores,
    never_settles,
    one_try_each,
    star_share,
    tours,
    tries_each,
)
from tests.helpers import strategy


def level_game(name, player=None, seed=1):
    level = ladder()[name]
    game = replace(deal_game(level.setup, level.setup.rounds, seed), level=name, theme=level.theme)
    while player and not game.finished:
        game = game.pull(player(game, None))
    return game


def test_every_level_is_whole_and_has_an_opponent_of_its_own():
    assert len({level.opponent for level in ladder().values()}) == len(ladder()) == 12
    for name, level in ladder().items():
        game = level_game(name)
        assert not level.setup.problem() and level.lesson in lessons() and level.theme in THEMES
        assert [rival.name for rival in game.deal.rivals] == [level.opponent.name]
        assert level.theme == "routes" or (game.deal.paid == np.round(game.deal.paid)).all()
    assert set(LESSONS) == set(Habit) and set(LESSONS.values()) <= set(lessons())


def test_every_character_is_a_strategy_and_has_a_face():
    assert set(CHARACTERS) <= {kind.__struct_config__.tag for kind in STRATEGIES}
    assert {each.face for each in CHARACTERS.values()} == {p.stem for p in (RESOURCES / "faces").iterdir()}


def test_the_handful_is_few_and_named_both_ways():
    offered = advisers(level_game("professor").deal)
    named = [introduced(name, offered[name]) for name in handful(offered)]
    assert len(named) == 5 < len(offered)
    assert named[2] == "Scout (UCB)" and named[4].startswith("Professor Hoot (Gittins")


@pytest.mark.parametrize("name", ladder())
def test_three_stars_go_to_those_who_grasp_the_twist(name):
    assert star_share(name, GRASPED[name], 10) > 0.5
    assert star_share(name, never_explores, 4) == star_share(name, never_settles, 4) == 0
    assert name in PLAIN_RULE_WILL_DO or star_share(name, one_try_each, 10) <= 0.4


def test_a_lucky_first_guess_wins_but_earns_no_stars():
    game = level_game("first-coins")
    game = game.pull(int(game.deal.truth[0].argmax()), times=20)
    assert game.standing()[0] == 1 and stars_earned(game) == 0


def test_only_a_finished_scored_level_earns_stars():
    game = level_game("first-coins", GRASPED["first-coins"])
    assert stars_earned(game) == stars_earned(GAME.decode(GAME.encode(game))) == 3
    others = game.as_practice(), replace(game, pulls=game.pulls[:-1]), replace(game, level="a later one")
    assert [stars_earned(other) for other in others] == [None] * 3
    assert [ladder()["jackpot"].stars_for(skill) for skill in (None, 0.39, 0.4, 0.7, 0.844, 0.846)] == [
        0,
        0,
        1,
        2,
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("name", "player", "lesson"),
    [
        ("professor", never_explores, "what-you-pull"),
        ("professor", tours, "how-long-to-explore"),
        ("professor", GRASPED["professor"], "optimism"),
    ],
)
def test_a_result_points_to_the_lesson_about_the_mistake(name, player, lesson):
    assert outcome(finish(reviewing(level_game(name, player)))).lesson == lesson


def test_a_level_with_a_knack_tells_it_to_those_who_lack_it():
    level, players = ladder()["jackpot"], (tours, GRASPED["jackpot"])
    told = [outcome(finish(reviewing(level_game("jackpot", player, 0)))).sentence for player in players]
    assert told == [level.knack, level.moral]


def test_levels_speak_in_their_own_unit_and_other_games_in_bare_amounts():
    first = level_game("first-coins")
    assert list(map(Wording(first).amount, (1, 4, 6.667))) == ["1 coin", "4 coins", "7 coins"]
    assert Wording(level_game("too-many")).amount(3.667) == "3.7 hearts"
    assert Wording(level_game("pay-to-play")).amount(3) == "−2 coins"
    assert Wording(level_game("roadworks")).amount(9.1234).removesuffix(" min").isdecimal()
    assert (
        Wording(first).figures([0.276, 7.29]) == ["0", "7"] and Wording(first).figures([7.1, 7.4])[0] != "7"
    )
    assert Wording(replace(first, level="")).amount(6.667) == "6.67"


def test_a_machine_counts_its_jackpots_and_each_is_cheered():
    game = level_game("jackpot")
    words, place = Wording(game), int(game.deal.truth[0].argmax())
    told = [news(game.pull(place, times=n), game.pull(place, times=n + 1), words) for n in range(1, 30)]
    assert [words.level.cheer in each for each in told] == (game.deal.paid[1:30, place] == 100).tolist()
    assert words.tally(np.array([1, 100, 1, 1, 100]))[0] == "2 jackpots in 5 pulls"


@pytest.mark.parametrize("name", NOISY)
def test_a_few_tries_of_each_and_then_staying_for_good_usually_earns_two_stars(name):
    assert star_share(name, tries_each(3, stays=True), 12, least=2) > 0.5


def test_a_second_look_at_each_machine_costs_no_star_in_the_first_game():
    assert star_share("first-coins", tries_each(2, stays=True), 20) == 1


@pytest.mark.parametrize("name", ["one-bad-meal", "roadworks"])
def test_the_result_and_the_review_give_the_same_tip(name):
    review = finish(reviewing(level_game(name, tours)))
    assert outcome(review).sentence == next_time(review)


def test_whiskers_mostly_picks_a_favourite_even_among_sixteen():
    picks = [np.bincount(level_game("too-many", seed=seed).deal.rivals[0].choices) for seed in range(9)]
    assert np.median([each.max() for each in picks]) > 10 > max(map(np.count_nonzero, picks))


def test_roadworks_come_in_other_rounds_each_time():
    rounds = {tuple(s.round for s in ladder()["roadworks"].setup_for(n).change.steps) for n in range(20)}
    assert len(rounds) > 10 and all(10 < first < second - 5 < 45 for first, second in rounds)


def test_with_contexts_staying_keeps_each_contexts_own_choice():
    game = level_game("rain-or-shine")
    weather = game.deal.groups.which
    while not game.has_settled:
        game = game.pull(2 * int(weather[game.played]))
    assert np.bincount(weather[: game.played]).min() == 3
    assert game.stay().you.choices.tolist() == (2 * weather).tolist()


def test_a_loss_is_told_without_a_minus_and_a_true_average_reads_alike_everywhere():
    words = Wording(level_game("pay-to-play"))
    assert "−" not in words.result(0, 2) and "3 coins" in words.result(0, 2)
    assert words.result(0, 2) != words.result(0, 8)
    review = finish(reviewing(level_game("jackpot", tours)))
    assert review.by_group[0].means.tolist() == review.true_means.tolist()


def test_characters_go_by_their_names_unless_two_would_share_one():
    players = {"Greedy": strategy("greedy"), "UCB 1": strategy("ucb"), "UCB 2": strategy("ucb")}
    assert nicknames(players | {"Mine": strategy("random", name="Mine")}) == {"Greedy": "Bruno"}


def test_the_farewell_points_to_the_first_level_with_a_star_left():
    every, titles = dict.fromkeys(ladder(), 3), [level.setup.title for level in ladder().values()]
    assert not any(title in farewell(every) for title in titles)
    assert [title for title in titles if title in farewell(every | {"jackpot": 2})] == ["The jackpot"]


def test_the_way_up():
    assert first_unplayed({}) == "first-coins" and first_unplayed(ladder()) is None
    assert first_unplayed({"first-coins", "jackpot"}) == level_after("first-coins") == "one-bad-meal"
    assert level_after("professor") is None


def test_stars_outlast_a_worse_game_a_second_window_and_a_failed_write(tmp_path):
    one, other = StarBook(tmp_path), StarBook(tmp_path)
    (tmp_path / "stars").write_text("in the way")
    one.award("jackpot", 3)
    with pytest.raises(InputError):
        one.write()
    assert one.best() == {"jackpot": 3}
    (tmp_path / "stars").unlink()
    other.award("jackpot", 1)
    other.award("professor", 0)
    one.write()
    other.write()
    assert StarBook(tmp_path).best() == {"jackpot": 3, "professor": 0}
