import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, Qt

from bandit_gui.casino.advice import Voice
from bandit_gui.casino.one_run import rounds_of
from bandit_gui.casino.simulate import result_of
from bandit_gui.casino.tracing import tracing
from bandit_gui.core.progress import finish
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.machines.thinking.frame import frame_of, needle_of
from bandit_gui.ui.views.machines.thinking.picture import ThinkingPicture
from tests.helpers import coins, experiment, normals, spec
from tests.ui.test_play import start


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


@pytest.fixture
def board(user):
    return user.window.tab(PlayTab).board


def hint_after(user, board, keys):
    for key in keys:
        user.press(key)
    user.wait_until(lambda: board.coach.thought)
    return board.stage.thinking


def test_hints_ask_before_they_make_a_game_practice_and_only_then(user, board):
    start(user)
    user.will_click("cancel")
    user.press("Ctrl+T")
    assert not (board.game.practice or board.hints_button.isChecked() or board.stage.thinking.isVisible())
    user.will_click("lose")
    for _ in range(3):
        user.click(board.hints_button)
    assert board.game.practice and board.stage.thinking.isVisible() and len(user.messages) == 2
    assert not board.coach.working.isVisible()


def test_on_the_routes_a_hint_has_the_minutes_of_the_cards_and_quicker_is_shorter_in_every_picture(
    user, board
):
    start(user, theme_key="routes", practice=True)
    user.click(board.hints_button)
    user.choose(board.coach.choice, "UCB")
    picture = hint_after(user, board, "ABCC")
    machines = board.stage.machines
    minutes = [machine.wording.shown(machine.seen.mean()) for machine in machines]
    assert [row.values[2] for row in board.coach.working.table.rows] == pytest.approx(minutes)
    assert all(each.wording.amount(each.seen.mean()) in picture.accessibleDescription() for each in machines)
    on_cards = [each.recent_bars(QRectF(0, 0, 100, 50), 10)[0][0].height() for each in machines[:2]]
    assert np.argmin(on_cards) == np.argmin(minutes[:2])
    assert picture.frame.bars == pytest.approx(minutes) == board.estimates.averages
    assert picture.frame.tops.argmin() == picture.thought.choice and picture.frame.scale[2] < min(minutes)


def test_a_loss_hangs_down_from_where_a_win_stands(user, board):
    start(user, experiment(normals(-4, 6, sd=0), "greedy"), practice=True)
    user.click(board.hints_button)
    picture = hint_after(user, board, "AB")
    bars = [each.recent_bars(QRectF(0, 0, 100, 52), 10)[0] for each in board.stage.machines]
    (loss, _), (win, _) = sorted(bars, key=lambda bar: bar[1])
    assert (win.top(), win.bottom(), loss.top(), loss.bottom()) == pytest.approx((0, 32, 30, 52))
    assert picture.frame.scale[2] == 0


def test_a_bonus_shrinks_smoothly_and_the_machines_stay_under_the_pointer(user, board):
    start(user, experiment(normals(1, 2), spec("bonus", k=4, name="Mine")), practice=True)
    user.click(board.hints_button)
    user.choose(board.coach.choice, "Mine")
    places = [machine.geometry() for machine in board.stage.machines]
    picture = hint_after(user, board, "AB")
    assert picture.frame.tops - picture.frame.bars == pytest.approx([4, 4])
    theme.choose("animations", True)
    user.qtbot.mouseClick(board.stage.machines[0], Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
    bonuses = []
    user.wait_until(
        lambda: bonuses.append((picture.frame.tops - picture.frame.bars)[0]) or bonuses[-1] < 2.001
    )
    assert np.all(np.diff(bonuses) < 1e-9) and bonuses[0] > 2.001
    assert places == [machine.geometry() for machine in board.stage.machines]


def test_compare_shows_any_round_of_any_run_as_it_was_played(user):
    setup = experiment(coins(0.3, 0.5, 0.6), "ucb", "thompson", rounds=130, runs=7)
    user.window.setup.edit(setup, "set up")
    tab = user.open_tab(CompareTab)
    assert not tab.think_button.isEnabled()
    user.click(tab.bar.run_button)
    user.wait_until(tab.think_button.isEnabled)
    user.click(tab.think_button)
    page, traced = tab.thinking, finish(tracing(setup, run=7))[1]
    user.choose(page.choice, "Thompson")
    user.type(page.form.editors["run"], "99")  # there are 7
    user.type(page.form.editors["round"], "99")
    page.setFocus()
    for played in range(98, 103):
        user.wait_until(lambda: page.shown)
        assert (page.shown.thought.choice, page.shown.payout) == (
            traced.choices[played],
            traced.payouts[played],
        )
        assert page.picture.thought.scores == pytest.approx(traced.scores[played])
        user.press("Ctrl+Right")
    page.steps.timer.setInterval(1)
    user.click(page.steps.watch_button)
    user.wait_until(lambda: not page.steps.watch_button.isChecked())
    assert page.moment.round == 130
    user.press("Esc")
    assert tab.results.isVisible()
    result = tab.results.result
    user.click(tab.think_button)
    user.press("F7")
    assert page.isVisible() and not tab.bar.isVisible() and tab.results.result is result
    user.click(user.window.setup_panel.luck_button)
    assert tab.results.isVisible() and tab.bar.isVisible()


_ODD_FORMULAS = [
    spec("formula", expression=text, try_each_first=False) for text in ("1/n", "0/0", "-n", "noise")
]


@pytest.mark.parametrize(
    "machines", [coins(0.5), coins(0, 1), normals(*range(-15, 15)), normals(1e9, 1e9 + 1, sd=0)], ids=range(4)
)
def test_every_strategy_is_drawn_within_the_scale(qtbot, machines):
    picture, voice = ThinkingPicture("casino"), Voice([str(place) for place in range(len(machines))])
    qtbot.addWidget(picture)
    picture.resize(700, 300)
    rounds = len(machines) + 3
    everyone = experiment(machines, *(kind.__struct_config__.tag for kind in STRATEGIES), *_ODD_FORMULAS)
    situation = replace(everyone, rounds=rounds).situation()
    able = tuple(each for each in everyone.strategies if not each.objection(situation))
    shown = result_of(replace(everyone, strategies=able, rounds=rounds, runs=2))
    for place in range(len(able)):
        for number in (1, rounds):
            thought, paid, truth, _ = finish(rounds_of(shown, place, 2, range(number, number + 1)))[number]
            picture.show_thought(thought, voice, truth, paid)
            picture.grab()
            low, high, floor = frame_of(thought, voice).scale
            assert low <= floor <= high and low < high and picture.accessibleDescription()
            if thought.spin:
                stopped = thought.spin.slices.cumsum().searchsorted(needle_of(thought.spin, thought.choice))
                assert stopped % len(machines) == thought.choice


def test_true_means_are_drawn_from_zero_before_the_first_pull():
    first = finish(rounds_of(result_of(experiment(normals(7, 6), spec("greedy"))), 0, 1, range(1, 2)))[1]
    low, high, _ = frame_of(first.thought, Voice("AB"), first.truth).scale
    assert low == 0 and high >= 7
