import re

import numpy as np
import pytest

from bandit_gui.casino.game.ladder import ladder
from bandit_gui.ui.plots.canvas import Canvas
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.tabs.play.coach import OWN_ADVICE
from bandit_gui.ui.tabs.play.ladder.result import on_stars
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.views.machines.thinking.words import columns_written
from tests.benchmarks.ladder import GRASPED, tours
from tests.ui.test_play import all_words, dealt


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


@pytest.fixture
def tab(user):
    dealt(user)
    return user.window.tab(PlayTab)


def start(user, tab, name):
    tab.start_level(name, seed=1)
    dealt(user)


def play(user, tab, player):
    while not tab.game.finished:
        user.click(tab.board.stage.machines[player(tab.game, None)])
    user.wait_until(lambda: tab.page is tab.result and tab.result.outcome)


def test_a_new_user_meets_no_symbol_or_decimal_before_the_result(user, tab):
    assert (tab.game.level, tab.game.deal.rounds, tab.game.deal.machines) == ("first-coins", 20, 3)
    assert tab.board.rival.habit.isVisible()
    for played in range(19):
        user.press("123"[played % 3])
        assert not re.findall(r"\d\.\d|[×√ε±%=]", " ".join(all_words(tab)))


def test_a_result_leads_on_and_its_stars_are_kept(user, tab, open_window):
    play(user, tab, GRASPED["first-coins"])
    assert tab.result.stars.earned == 3
    shown = [(each.average, each.is_best, each.pulls["You"]) for each in tab.result.reveal.rows[0][1]]
    assert sorted(shown) == [("2 coins", False, 1), ("4 coins", False, 1), ("7 coins", True, 18)]
    user.press("Space")
    assert tab.page is tab.result and not tab.dealer.busy
    user.click(tab.result.review_button)
    assert tab.page is tab.debrief and tab.debrief.game is tab.game
    user.press("Esc")
    user.press("Return")
    assert dealt(user).level == "one-bad-meal" and tab.page is tab.board
    user.press("Ctrl+L")
    assert (
        tab.ladder_page.cards["first-coins"].stars == 3 and tab.ladder_page.cards["one-bad-meal"].hasFocus()
    )
    user.window.close()
    later = open_window().tab(PlayTab)
    user.wait_until(lambda: later.game)
    assert later.game.level == "one-bad-meal" and later.keeping.stars.best() == {"first-coins": 3}


def test_no_level_is_locked_and_a_mistake_leads_to_its_lesson(user, tab):
    user.click(user.button("levels"))
    user.click(tab.ladder_page.cards["last-orders"])
    assert dealt(user).level == "last-orders"
    user.pick_from(tab.restart_menu, "new_luck")
    assert dealt(user).level == "last-orders"
    start(user, tab, "first-coins")
    play(user, tab, tours)
    assert tab.result.stars.earned == 0 and tab.result.outcome.lesson == "how-long-to-explore"
    user.click(tab.result.lesson_button)
    assert isinstance(user.window.current_tab, LessonsTab) and user.window.current_tab.page.isVisible()


def test_staying_to_the_end_needs_a_favourite_and_counts_as_your_own_play(user, tab):
    for key in ("1", "2", "2", "Ctrl+End"):
        user.press(key)
    assert tab.game.played == 3 and not tab.board.stay_button.isEnabled()
    user.press("2")
    user.press("Ctrl+End")
    assert tab.game.you.choices.tolist() == [0] + [1] * 19 and not tab.game.practice


def test_undo_asks_once_before_it_costs_the_stars(user, tab):
    start(user, tab, "one-bad-meal")
    tab.board.pull(0, times=2)
    user.will(lambda dialog: dialog.reject())
    user.click(tab.board.undo_button)
    assert (tab.game.played, tab.game.practice) == (2, False)
    user.will_click("lose")
    user.click(tab.board.undo_button)
    user.click(tab.board.undo_button)
    assert (tab.game.played, tab.game.practice) == (0, True)


def test_a_card_goes_on_with_the_unfinished_game_of_its_level(user, tab):
    def reopen(name):
        tab.show_ladder()
        user.click(tab.ladder_page.cards[name])
        return dealt(user)

    user.press("1")
    left = tab.game
    assert reopen("first-coins") == left and tab.page is tab.board
    assert reopen("last-orders").played == 0
    assert tab.keeping.autosave.finish()
    assert reopen("first-coins") == left
    tab.board.pull(0, times=19)
    assert reopen("first-coins").played == 0


def test_a_result_names_the_skill_that_the_next_star_needs():
    figures = [
        re.findall(r"\d+", on_stars(ladder()["jackpot"], skill)) for skill in (None, 0.1, 0.67, 0.698, 0.9)
    ]
    assert figures == [[], ["10", "40"], ["67", "70"], ["70", "85"], []]


def test_hints_offer_a_handful_first_and_speak_in_coins(user, tab):
    start(user, tab, "professor")
    tab.board.begin(tab.game.pulled_by("Greedy", list(range(tab.game.deal.machines))))
    user.click(tab.board.hints_button)
    coach = tab.board.coach
    offered = [coach.choice.itemData(place) for place in range(7)]
    assert offered == [OWN_ADVICE, "Greedy", "ε-greedy 0.1", "UCB", "Thompson", "Professor Hoot", None]
    assert coach.choice.currentData() == OWN_ADVICE
    user.choose(coach.choice, "Greedy")
    user.wait_until(lambda: coach.thought)
    assert f"{tab.game.you.paid.max():.0f} coins" in " ".join(all_words(tab.board.coach))


@pytest.mark.parametrize("name", ["roadworks", "rain-or-shine", "professor"])
def test_a_level_that_was_handed_over_has_a_result_but_no_stars(user, tab, name):
    start(user, tab, name)
    menu = tab.board.hand_menu
    menu.aboutToShow.emit()
    assert len(menu.actions()) <= 7 < len(menu.others.actions())
    user.will(lambda dialog: dialog.reject())
    menu.actions()[2].trigger()
    assert not (tab.game.played or tab.game.practice)
    user.will_click("lose")
    menu.actions()[2].trigger()
    user.wait_until(lambda: tab.page is tab.result and tab.result.outcome)
    assert tab.result.stars.earned == 0 and not tab.keeping.stars.best()
    user.click(tab.result.next_button)
    dealt(user)
    assert tab.page is (tab.ladder_page if name == list(ladder())[-1] else tab.board)
    assert tab.ladder_page.finale.isVisible() == (name == "professor")


def test_the_button_for_ten_pulls_counts_the_rounds_left(user, tab):
    start(user, tab, "last-orders")
    tab.board.pull(3, times=4)
    assert re.findall(r"\d+", tab.board.ten_button.text()) == ["4"]


def test_a_machine_shows_only_this_weathers_trips_and_a_settled_game_can_be_finished(user, tab):
    start(user, tab, "rain-or-shine")
    while not tab.board.stay_button.isEnabled():
        user.press("13"[tab.game.deal.groups.which[tab.game.played]])
        assert all((each.in_window == "?") == (not len(each.seen)) for each in tab.board.stage.machines)
    user.click(tab.board.stay_button)
    assert tab.game.finished and set(tab.game.you.choices) == {0, 2}


def test_the_columns_of_a_hints_working_add_up():
    written = columns_written([np.array([49.46, 35.56]), np.array([-15.82, -8.44]), np.array([33.64, 27.12])])
    average, bonus, score = (np.array([float(text.replace("−", "-")) for text in each]) for each in written)
    assert average + bonus == pytest.approx(score)


def test_a_teacher_is_offered_the_games_with_whole_payouts_first(user):
    games = user.open_tab(ClassTab).home.maker.game
    names = [games.itemData(place) for place in range(games.count())]
    assert names[0] == "easy" and names.index("nine-coins") < names.index("four-machines")


def test_a_small_plot_never_has_a_single_tick(user, tab):
    axis = tab.board.chart_view.findChild(Canvas).y_axis
    for low, high in ((-4.2, 3.4), (0.3, 4.9), (-0.9, 0.9), (101, 199)):
        assert len(axis.ticks_along(60, low, high)[0][1]) >= 2
