import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import GAME
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.debrief.replays import Replays
from bandit_gui.ui.tabs.play.debrief.summary import Winnings
from bandit_gui.ui.tabs.play.debrief.timeline import Timeline
from bandit_gui.ui.tabs.play.debrief.truth import Truth
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.tab_order import focusable
from tests.helpers import coins, experiment, normals, spec

SETUP = experiment(normals(1, 2, 3), "ucb", "thompson", "oracle")


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)
    remember("play/rounds", 12)
    remember("play/level", "setup")


@pytest.fixture
def tab(user):
    return user.window.tab(PlayTab)


def start(user, setup=SETUP, rounds=12, **options):
    tab = user.window.tab(PlayTab)
    tab.start_game(setup, rounds, 1, **options)
    return dealt(user)


def dealt(user):
    tab = user.window.tab(PlayTab)
    user.wait_until(lambda: not tab.dealer.busy)
    user.idle()
    return tab.game


def history_of(user, tab, games):
    user.click(user.button("history"))
    user.wait_until(lambda: len(tab.history_page.table.rows) == games)
    return tab.history_page.table.rows


def all_words(widget):
    """Everything that can be read, hovered over or heard."""
    shown = [each for each in widget.findChildren(QWidget) if each.isVisible()]
    texts = [each.text() for each in shown if isinstance(each, QLabel | QAbstractButton)]
    return texts + [text for each in shown for text in (each.toolTip(), each.accessibleDescription())]


def test_a_launch_after_free_play_is_ready_to_pull(user, tab):
    game = dealt(user)
    assert user.window.current_tab is tab and not user.window.setup_panel.isVisible()
    assert game.deal.setup.machines == preset("four-machines").machines
    assert "Explore(100)<br>Chip: Tests everything" in tab.board.leaderboard.toolTip()
    user.press("3")
    assert tab.game.you.choices.tolist() == [2]
    assert tab.board.stage.machines[2].seen.tolist() == [game.deal.payouts[0][2]]


def test_a_whole_game_by_mouse_with_a_strategys_choices_gives_its_score(user, tab, tmp_path):
    deal = start(user).deal
    rival = deal.rivals[1]
    for choice in rival.choices:
        user.click(tab.board.stage.machines[choice])
    assert tab.game.finished and tab.page is tab.debrief and not tab.game.practice
    scores = {entry.name: (entry.place, entry.score) for entry in tab.board.leaderboard.entries}
    assert scores["You"] == scores["Thompson"] and tab.game.you.totals[-1] == rival.totals[-1]
    oracle, cost, luck, won = (
        float(s[1].replace("−", "-")) for s in user.whole_debrief().section(Winnings).waterfall.steps
    )
    assert oracle == 36 and oracle + cost + luck == pytest.approx(won)
    assert won == pytest.approx(rival.totals[-1], abs=0.06)
    replays = user.whole_debrief().section(Replays)
    user.wait_until(lambda: replays.ridges.replayed)
    assert [each.rival.name for each in replays.ridges.replayed] == ["UCB", "Thompson"]

    user.will_choose_file(tmp_path / "pulls.csv")
    user.pick_from(user.button("save").options, "pulls")
    rows = list(csv.DictReader((tmp_path / "pulls.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["payout"]) for row in rows] == rival.paid.tolist()
    assert all(float(row["reaction_seconds"]) >= 0 for row in rows)

    assert history_of(user, tab, 1)[0].texts[2] == "Scored" and tab.history_page.chart_view.chart
    user.press("Esc")
    user.wait_until(lambda: tab.page is tab.debrief)
    user.click(user.button("play_again"))
    assert dealt(user).played == 0 and tab.game.deal.payouts != deal.payouts


def test_the_focus_is_never_lost_or_handed_to_another_button(user, tab):
    start(user)
    stage = tab.board.stage
    user.press("Tab")
    assert stage.machines[0].hasFocus()
    tab.board.theme_choice.setFocus()
    user.press("1")  # which hides the choice of theme
    assert stage.hasFocus()
    tab.board.undo_button.setFocus()
    user.will_click("lose")
    user.press("Space")  # which leaves nothing to undo
    assert user.window.focusWidget() is stage and not tab.game.played
    for key in ("Shift+A", "Shift+B"):
        user.press(key)
    history_of(user, tab, 1)
    assert tab.history_page.table.hasFocus()
    user.press("Esc")
    assert tab.page is tab.debrief
    user.will_click("cancel")
    user.press("Ctrl+J")  # the next challenge's code is typed from the debrief


def test_a_whole_game_by_keyboard(user, tab):
    start(user, experiment([spec("drawn", count=20)], "ucb"), rounds=25)
    for key in ("1", "0", "T", "Shift+K"):
        user.press(key)
    tab.board.stage.machines[3].setFocus()
    for key in ("Tab", "Space", "Ctrl+Return"):
        user.press(key)
    user.wait_until(lambda: tab.game.played == 24)
    for key in ("Shift+B", "1"):  # the second comes after the end
        user.press(key)
    assert tab.game.you.choices.tolist() == [0, 9, 19] + [10] * 10 + [4] * 11 + [1]
    timeline = user.whole_debrief().section(Timeline)
    timeline.strips.setFocus()
    user.press("Right")
    assert timeline.reading.text().startswith("Round 2: you explored machine J")


def test_nothing_on_screen_depends_on_a_machine_that_nobody_has_pulled(user, tab):
    def screen(other):
        game = start(user, experiment([*normals(1), other], "oracle"))
        user.qtbot.mouseClick(
            tab.board.stage.machines[game.deal.order.index(0)],
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.ShiftModifier,
        )
        user.idle(0.03)
        assert tab.game.played == 10
        return all_words(user.window), user.window.grab().toImage()

    assert screen(spec("normal", mean=500, name="The best")) == screen(spec("bernoulli", p=0.1, name="Dud"))
    assert not tab.game.practice
    user.press("Shift+A")
    assert any(title.endswith("Dud") for title, *_ in user.whole_debrief().section(Truth).panels.texts)


def test_hints_and_undo_change_no_payout_and_no_opponents_move(user, tab):
    game, helper = start(user), tab.board.coach
    user.press("1")
    assert not any(entry.note for entry in tab.board.leaderboard.entries)
    user.will_click("lose")
    user.click(user.button("hints"))
    assert tab.game.practice and all(
        entry.note.startswith("chose") for entry in tab.board.leaderboard.entries
    )
    for name in ("Thompson", "ε-greedy 0.1", "UCB"):
        user.choose(helper.choice, name)
        user.wait_until(lambda: helper.thought)
    for key in "23":
        user.press(key)
    user.wait_until(lambda: helper.thought)
    paid = tab.game.you.paid
    bonus = 2**0.5 * paid.std() * np.log(4) ** 0.5
    assert np.allclose(
        [row.values[2:5] for row in helper.working.table.rows], [(q, bonus, q + bonus) for q in paid]
    )
    assert tab.board.stage.thinking.thought.choice == paid.argmax()
    user.press("Ctrl+Z")
    user.wait_until(lambda: tab.game.played == 2)
    user.press("3")
    assert tab.game.you.paid.tolist() == paid.tolist() == np.diag(game.deal.paid).tolist()
    assert tab.game.deal == deal_game(SETUP, 12, 1).deal


def test_watching_a_strategy_forward_and_back(user, tab):
    rival, helper = start(user).deal.rivals[0], tab.board.coach
    user.will_click("lose")
    user.click(user.button("hints"))
    user.choose(helper.choice, rival.name)
    for _ in range(5):
        user.click(helper.steps.step_button)
    user.wait_until(lambda: tab.game.played == 5)
    user.click(helper.steps.back_button)
    assert tab.game.played == 4
    helper.steps.timer.setInterval(1)
    user.click(helper.steps.watch_button)
    user.wait_until(lambda: tab.page is tab.debrief)
    assert tab.game.you.choices.tolist() == rival.choices.tolist()


def test_handing_over_and_restarting(user, tab):
    game = start(user)
    user.press("2")
    user.pick_from(tab.restart_menu, "same_luck")
    assert (tab.game.played, tab.game.practice, tab.game.deal) == (0, True, game.deal)
    user.press("3")
    user.pick_from(tab.restart_menu, "new_luck")
    assert not dealt(user).practice and tab.game.deal.payouts != game.deal.payouts
    user.press("1")
    user.will_click("lose")
    tab.board.hand_menu.aboutToShow.emit()
    tab.board.hand_menu.actions()[2].trigger()  # UCB; the menu is filled as it opens
    assert [pull.by for pull in tab.game.pulls] == [""] + ["UCB"] * 11 and tab.page is tab.debrief

    kinds = [row.texts[2] for row in history_of(user, tab, 3)]
    assert sorted(kinds) == ["Practice", "Unfinished", "Unfinished"]
    tab.history_page.table.selectRow(kinds.index("Practice"))
    user.will_click("lose")
    user.click(tab.history_page.delete_button)
    user.wait_until(lambda: len(tab.history_page.table.rows) == 2)
    user.click(tab.history_page.open_button)
    assert tab.page is tab.board and (tab.game.played, tab.game.deal) == (1, game.deal)


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_a_game_in_progress_survives(user, tab, open_window, tmp_path, ending):
    start(user, theme_key="routes")
    user.press("2")
    if ending == "quit":
        user.window.close()
    else:
        folder = tmp_path / "home" / "games"
        user.wait_until(lambda: [GAME.load(path) for path in folder.glob("*.bandit-game")] == [tab.game])
    assert open_window().tab(PlayTab).game == tab.game


def test_a_saved_game_opens_and_going_back_to_it_is_practice(user, tab, tmp_path):
    start(user)
    user.press("2")
    user.will_choose_file(tmp_path / "mine")
    user.press("Ctrl+S")
    saved, path = tab.game, tmp_path / "mine.bandit-game"
    start(user)
    user.open_tab(CompareTab)
    user.window.open_path(path)
    assert user.window.current_tab is tab and tab.game == saved
    user.press("1")
    user.window.open_path(path)
    again = tab.game
    assert again.practice and again.pulls == saved.pulls and tab.keeping.autosave.finish()
    assert tab.keeping.keeper.archive.find(saved.id).played == 2
    path.write_text('{"version": 1}')
    user.will_click("ok")
    user.window.open_path(path)
    assert "mine.bandit-game" in user.messages[0] and tab.game is again


def test_each_free_game_has_a_length_of_its_own_and_easy_comes_first(user, tab):
    dealt(user)
    remember("play/level", "ladder")
    user.click(user.button("new_game"))
    lengths = [(tab.lobby.level, tab.lobby.setup().rounds)]
    for kind in ("hard", "setup"):
        user.click(tab.lobby.levels[kind])
        lengths.append((tab.lobby.level, tab.lobby.setup().rounds))
    assert lengths == [("easy", 25), ("hard", 100), ("setup", 12)]


def test_choosing_a_level_a_theme_and_a_length(user, tab):
    dealt(user)
    user.click(user.button("new_game"))
    assert not user.window.setup_panel.isVisible()
    user.click(tab.lobby.setup_button)
    assert user.window.setup_panel.isVisible()
    for option in (tab.lobby.levels["medium"], tab.lobby.themes["routes"]):
        user.click(option)
    user.type(tab.lobby.length.editors["rounds"], "10001")
    user.click(tab.lobby.start_button)
    assert tab.page is tab.lobby and "at most" in tab.lobby.length.error.text()
    user.type(tab.lobby.length.editors["rounds"], "7", enter=False)
    user.click(tab.lobby.start_button)
    game = dealt(user)
    assert (game.deal.machines, game.deal.rounds) == (5, 7) and not user.window.setup_panel.isVisible()
    user.click(tab.board.stage.machines[1])
    minutes = 10 if game.deal.payouts[0][1] else 60
    assert tab.board.stage.message.text().startswith(f"Route B took {minutes} min.")


def test_an_untouched_game_follows_the_setup_and_a_begun_one_does_not(user, tab):
    def change_setup(setup):
        user.open_tab(CompareTab)
        user.window.setup.edit(setup, "change")
        user.open_tab(PlayTab)
        return dealt(user).deal.machines

    dealt(user)
    assert change_setup(experiment([spec("drawn", count=101)])) == 4 and "room for 100" in tab.banner.text()
    assert change_setup(experiment(coins(0.1, 0.2), "ucb")) == 2 and not tab.banner.text()
    user.press("1")
    assert change_setup(SETUP) == 2


def test_every_page_fits_a_small_screen_and_names_its_controls(user, tab):
    crowd = experiment([spec("drawn", count=100, kind="normal", centre=-1e9)], *["greedy"] * 12, stake=1)
    remember("view/animations", True)
    theme.choose("projector", True)
    start(user, crowd, rounds=11, theme_key="restaurants")

    def check():
        user.idle(0.02)
        user.window.grab()
        assert (user.window.width(), user.window.height()) == (1280, 720)
        assert all(each.accessibleName() or each.text() for each in focusable(tab))

    for act in (
        lambda: user.press("Shift+A"),
        lambda: (user.will_click("lose"), user.click(user.button("hints"))),
        lambda: user.click(tab.board.coach.working.button),
        lambda: (user.press("Z"), tab.show_game()),
        lambda: user.click(user.button("history")),
        lambda: (user.click(user.button("new_game")), user.click(tab.lobby.setup_button)),
        lambda: (user.click(user.button("back")), user.open_tab(CompareTab)),
        lambda: user.open_tab(PlayTab),
    ):
        act()
        check()
