"""What is on screen can be read, is said once, and means what it seems to."""

import re

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QToolButton

from bandit_gui.files.experiments import preset
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.lessons.progress import lessons, mark_done, mark_passed, next_lesson
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.context_marks import context_colours
from bandit_gui.ui.views.game_choices import missed
from bandit_gui.ui.views.world.scene import q_labels
from bandit_gui.ui.widgets.dialogs import pick_destination
from tests.gridworld.worlds import learner, setup_of, world
from tests.helpers import experiment, normals
from tests.ui.test_classroom import pull
from tests.ui.test_gridworld import open_view
from tests.ui.test_play import dealt, start


def test_a_world_that_cannot_run_says_so_once_and_does_not_invite_a_run(user):
    tab = user.open_tab(GridworldTab)
    compare, sound = open_view(user, tab, "Compare"), tab.setup.content
    tab.setup.replace(setup_of(world("S.E", {"B1": 5}, discount=1), learner()), "test")
    user.wait_until(tab.banner.isVisible)
    user.click(compare.bar.run_button)
    user.wait_until(lambda: compare.bar.runner.refusal)
    assert not compare.banner.isVisible() and not compare.results.isVisible()
    tab.setup.replace(sound, "test")
    user.wait_until(compare.results.isVisible)


def test_a_patient_planners_working_shows_the_q_of_its_map(user):
    tab = user.open_tab(GridworldTab)
    place = world("S.E", {"C1": 3}, discount=1)
    tab.setup.replace(setup_of(place, learner("model_based"), rounds=60), "test")
    tab.watch.bar.speed.setValue(tab.watch.bar.speed.maximum())
    user.click(tab.watch.bar.run_button)
    user.wait_until(lambda: tab.watch.bar.runner.succeeded)
    assert re.findall(r"[\d.]+", tab.watch.panes[0].working.text())[:4] == ["3"] * 4


def test_a_bar_that_is_cut_off_ends_in_an_arrow(user):
    def has_arrow():
        image = estimates.grab().toImage()
        right_half = range(image.width() // 2, image.width())
        return any(image.pixelColor(x, 9) == QColor(theme.colours.muted) for x in right_half)

    start(user, experiment(normals(0, 0), "greedy"), 200)
    board = user.window.tab(PlayTab).board
    user.will_click("lose")
    user.click(board.hints_button)
    user.click(board.coach.working.button)
    estimates = board.estimates
    pull(user, 1, 1)
    assert has_arrow()
    pull(user, *[1] * 25)
    assert not has_arrow()


def test_the_file_dialogs_arrows_show_in_the_dark(user):
    def look(dialog):
        image = dialog.grab(dialog.findChild(QToolButton, "toParentButton").geometry()).toImage()
        shades.extend(
            image.pixelColor(x, image.height() // 2).lightness() for x in range(4, image.width() - 4)
        )
        dialog.reject()

    shades = []
    theme.choose("scheme", "dark")
    user.will(look)
    pick_destination(user.window, "table", "", ".csv")
    assert max(shades) - min(shades) > 120


def test_going_on_leads_to_the_lesson_that_was_last_worked_on(own_home):
    names = list(lessons())
    assert next_lesson() == names[0]
    for place in (4, 1):
        mark_done(names[place], 0)
        assert next_lesson() == names[place]
    for step in range(len(lessons()[names[1]].steps)):
        mark_done(names[1], step)
    mark_passed(names[1])
    assert next_lesson() == names[0]


@pytest.mark.parametrize("sizes", [{"runs": 1_000_000, "rounds": 10}, {"runs": 1, "rounds": 1_000_000}])
def test_a_million_fits_its_field(user, sizes):
    user.open_tab(CompareTab)
    user.window.setup.edit(replace(user.window.setup.content, **sizes), "edit")
    user.idle(0.02)
    for editor in user.window.setup_panel.size_form.editors.values():
        assert editor.line.fontMetrics().horizontalAdvance(editor.line.text()) + 18 <= editor.line.width()


def test_a_cells_q_values_have_the_digits_to_differ():
    assert q_labels(np.array([[2500.2, 2500.4, 7, 7]]).T) == [["2,500.2", "2,500.4", "7", "7"]]
    cells = [[0.951, 0.954, 0.5, 0], [0.003, 0.001, 0, 1e-12], [0.8123, 0.25, -1, 1 - 1e-9]]
    assert q_labels(np.array(cells).T) == [
        ["0.951", "0.954", "0.5", "0"],
        ["0.003", "0.001", "0", "0"],
        ["0.81", "0.25", "−1", "1"],
    ]


def test_an_imported_tables_machines_have_the_digits_to_differ(user, tmp_path):
    def look(preview):
        rows.extend(row.texts[2:] for row in preview.machines.rows)
        preview.reject()

    rows, path = [], tmp_path / "close.csv"
    path.write_text("machine,payout\nA,7000.11\nA,7000.31\nB,7000.12\nB,7000.34\n")
    user.will(look)
    user.window.open_path(path)
    assert rows == [("7,000.210", "7,000.11", "7,000.31"), ("7,000.230", "7,000.12", "7,000.34")]


@pytest.mark.parametrize("name", ["nightly-batches", "sudden-changes"])
def test_a_game_that_is_dealt_unasked_is_long_enough_for_its_house_rules(user, name):
    remember("play/rounds", 100)
    play = user.window.tab(PlayTab)
    dealt(user)
    user.click(user.button("new_game"))
    user.click(play.lobby.levels["setup"])
    user.click(play.lobby.start_button)
    plain = dealt(user).deal.setup
    for setup, is_longer in ((preset(name), True), (plain, False)):
        user.open_tab(CompareTab)
        user.window.setup.replace(setup, "test")
        user.open_tab(PlayTab)
        deal = dealt(user).deal
        assert not missed(deal.setup) and (deal.rounds > 100) == play.banner.isVisible() == is_longer


def test_a_colour_word_in_a_contexts_name_decides_its_colour():
    red, green, blue = context_colours(["Fog", "Hail", "Snow"])
    assert QColor(red).red() > QColor(red).green() and QColor(green).green() > QColor(green).red()
    assert context_colours(["Green light", "RED"]) == [green, red]
    assert context_colours(["Heavy rain", "Sun"]) == context_colours(["Blue", "Yellow"])
    assert context_colours(["Tired", "Red", "Bored"]) == [green, red, blue]
