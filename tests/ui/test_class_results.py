"""Collecting by paste and drop, and stepping through the reveal."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino.classroom.challenge import Challenge, word_of
from bandit_gui.casino.classroom.editions import newest_editions
from bandit_gui.casino.classroom.lines import line_for
from bandit_gui.casino.classroom.notes import Kind
from bandit_gui.casino.classroom.reveal.flow import FlowSlide
from bandit_gui.casino.classroom.reveal.podiums import PodiumSlide, PodiumStep
from bandit_gui.casino.classroom.reveal.slides import OpeningSlide, WordSlide, revealing
from bandit_gui.casino.classroom.reveal.standing import StandingSlide
from bandit_gui.casino.classroom.reveal.truth import TruthSlide, truth_of
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.home.folder import HOME_VARIABLE, home_folder
from bandit_gui.ui.tabs.classroom.reveal.machines import colour_of
from bandit_gui.ui.tabs.classroom.reveal.people import name_size
from bandit_gui.ui.tabs.classroom.reveal.show import Show
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.classroom.tables import leaderboard_rows
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.game_choices import OWN_SETUP
from bandit_gui.ui.views.machines import art
from tests.casino.classes import challenge_of, deal_of, marks_of, result_of, wanderers
from tests.helpers import normals
from tests.ui.user import LEFT

SEALED = Challenge.of_preset(0, 4, luck=1, sealed=True)


def result(name, challenge=SEALED):
    return result_of(
        challenge, name, int.from_bytes(name.encode()), [len(name) % 3] * challenge.game_setup.rounds
    )


def names(user):
    results = user.window.tab(ClassTab).results
    user.wait_until(lambda: not results.busy)
    return {each.player.name for each in results.marked.students} if results.marked else set()


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    return names(user)


def collect_unlocked(user, sources):
    tab = user.open_tab(ClassTab)
    tab.collect(sources)
    names(user)
    user.type(tab.results.word_box.word, word_of(SEALED))
    names(user)
    return tab.results


def drop(widget, *paths, text=""):
    """Whether the widget took it."""
    data, rest = QMimeData(), (LEFT, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    data.setText(text)
    # A drop stands in for the event of entering, whose constructor differs among versions of Qt.
    entering, dropping = (QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *rest) for _ in "12")
    widget.dragEnterEvent(entering)
    if entering.isAccepted():
        widget.dropEvent(dropping)
    return entering.isAccepted()


def test_pastes_files_and_drops_add_up_and_can_be_undone(user, tmp_path):
    tab = user.open_tab(ClassTab)
    CHALLENGE.save(challenge := tmp_path / "a.bandit-challenge", SEALED)
    assert not drop(tab, challenge)  # the window opens it, for a student
    user.click(tab.home.results_button)
    intake = tab.results.intake
    assert not paste(user, " ") and tab.results.banner.isVisible()
    assert paste(user, line_for(result("<b>Ann"))) == {"<b>Ann"}
    (form := tmp_path / "form.csv").write_text(f"Who,Line\nbo@x,{line_for(result('Bo'))}\ncy@x,\n")
    user.will_choose_file(form)
    user.click(intake.file_button)
    assert names(user) == {"<b>Ann", "Bo"} and "cy@x" in intake.roster.rows[0].values[-1]
    for name in ("Di", "Ed"):
        RESULT.save(tmp_path / f"{name}.bandit-result", result(name))
    assert drop(tab, *tmp_path.glob("*.bandit-*")) and drop(tab, text=line_for(result("Flo")))
    everyone = names(user)
    assert everyone == {"<b>Ann", "Bo", "Di", "Ed", "Flo"} and not tab.results.leaderboard.isVisible()
    user.click(intake.clear_button)
    assert not names(user) and not tab.results.reveal_button.isVisible()
    user.press("Ctrl+Z")
    assert names(user) == everyone


def test_a_line_of_a_setup_made_here_needs_no_file_and_marking_can_be_stopped(user):
    tab = user.open_tab(ClassTab)
    user.choose(tab.home.maker.game, OWN_SETUP)
    user.click(tab.home.maker.make_button)
    challenge = tab.poster.challenge
    user.click(user.button("collect"))
    assert paste(user, line_for(result("Ann", challenge))) == {"Ann"}
    tab.collect(["\n".join(line_for(result(f"S{seat}", challenge)) for seat in range(30))])
    tab.results.marker.stop_button.click()
    assert names(user) == {"Ann"} and tab.results.banner.isVisible()
    user.press("Ctrl+R")
    assert len(names(user)) == 31


def test_everyone_is_listed_without_an_address_and_can_be_unticked(user):
    cells = [f"{name}@uni.example\t{line_for(result(name))}" for name in ("Rude", "Ann", "Bo", "Bo")]
    cells[-1] = cells[-1].replace(" Bo ", " Eve ")
    results = collect_unlocked(user, ["\n".join(cells)])
    roster = results.intake.roster
    assert [(row.values[1], row.ticked) for row in roster.rows] == [
        *(("Eve", None), ("Ann", True), ("Bo", True), ("Rude", True))
    ]
    assert not any("uni.ex" in "".join(row.texts) for row in (*roster.rows, *results.leaderboard.rows))
    assert "Ann@uni.example" in str(results.leaderboard.cells())
    user.qtbot.keyClick(results.intake.addresses, Qt.Key.Key_Space)
    assert "Ann@uni.example" in roster.rows[1].texts[-1]
    assert roster.rowHeight(0) > 2 * roster.fontMetrics().height()  # its long reason wraps

    user.qtbot.mouseClick(roster.viewport(), LEFT, pos=roster.visualRect(roster.model().index(3, 0)).center())
    assert names(user) == {"Ann", "Bo"} and "Rude" not in str(results.leaderboard.cells())
    assert (roster.rows[3].ticked, roster.rows[3].values[2]) == (False, Kind.UNTICKED.value)
    user.qtbot.keyClick(roster, Qt.Key.Key_Space)
    assert names(user) == {"Ann", "Bo", "Rude"}


def test_pastes_and_ticks_outlive_a_quit_until_the_teacher_starts_afresh(user, open_window, tmp_path):
    def relaunch():
        user.window.close()
        user.window = open_window()
        user.click((tab := user.open_tab(ClassTab)).home.results_button)
        return tab.results

    RESULT.save(path := tmp_path / "di.bandit-result", result("Di"))
    results = collect_unlocked(user, [line_for(result("Ann")), line_for(result("Bo")), path])
    results.intake.roster.selectRow(0)
    user.qtbot.keyClick(results.intake.roster, Qt.Key.Key_Space)
    results = relaunch()
    assert paste(user, line_for(result("Late"))) == {"Late"} and results.intake.kept_button.isVisible()
    theme.choose("projector", True)
    user.idle()
    assert user.window.minimumSizeHint().width() <= 1280
    user.pick_from(results.kept, "kept_0")
    assert names(user) == {"Bo", "Di", "Late"} and len(results.intake.roster.rows) == 4
    user.click(results.intake.clear_button)
    assert results.kept.autosave.finish() and not list(home_folder().rglob("*.bandit-collection"))


def test_the_data_folder_is_where_qt_put_it_in_version_1(qapp, monkeypatch):
    monkeypatch.delenv(HOME_VARIABLE)
    for moved in ("", "relative", str(Path.cwd())):
        monkeypatch.setenv("XDG_DATA_HOME", moved)
        standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
        assert home_folder() == Path(standard, "bandit-gui")


def test_shuffled_machines_are_shown_in_no_colour_that_a_student_saw():
    deal = deal_of(challenge_of(normals(1, 5, 5, 2)))
    shuffled, shared = (
        [colour_of(truth_of(deal, same), rank) for rank in range(4)] for same in (False, True)
    )
    assert shuffled == [art.MEDALS[place] for place in (1, 1, 2, 3)]
    assert set(shared) == set(map(art.machine_colour, range(4)))


def test_no_name_is_larger_than_those_on_a_higher_step():
    steps = [PodiumStep(1, ["Al"], ""), PodiumStep(2, ["A very long name"], ""), PodiumStep(3, ["Bo"], "")]
    assert name_size(steps, 1) > name_size(steps, 2) == name_size(steps, 3)


def test_the_oracle_has_no_share_of_exploring():
    rows = leaderboard_rows(marks_of(challenge_of(normals(1, 2), "oracle", rounds=4), [[0, 1, 0, 1]]))
    assert [row.values[6] is None for row in rows] == [row.values[1] is None for row in rows]


def test_a_clicker_steps_through_the_reveal_and_only_its_end_has_the_word(user):
    tab, seen = user.open_tab(ClassTab), []
    collect_unlocked(user, [line_for(result(name)) for name in ("Ann", "Bo", "Cyril")])

    def present(show):
        for key in [Qt.Key.Key_PageDown, Qt.Key.Key_Space, Qt.Key.Key_Right] * 4:
            if not show.is_building:
                seen.append((type(show.slide), word_of(SEALED) in show.accessibleDescription()))
            show.grab()
            user.qtbot.keyClick(show, key)
        assert show.isVisible() and show.isFullScreen() and isinstance(show.slide, WordSlide)
        user.qtbot.keyClick(show, Qt.Key.Key_PageUp)
        user.click(show.back_button)
        user.click(show)
        assert show.place == 5
        user.qtbot.keyClick(show, Qt.Key.Key_Escape)

    user.will(present)
    user.click(tab.results.reveal_button)
    assert seen == [
        *(
            (kind, False)
            for kind in (OpeningSlide, TruthSlide, FlowSlide, StandingSlide, PodiumSlide, PodiumSlide)
        ),
        (WordSlide, True),
    ]


@pytest.mark.parametrize(
    "challenge",
    [
        *(
            Challenge.of_preset(newest_editions()[name], 6, luck=1)
            for name in ("restless-four", "two-signs", "news-site", "hundred-machines")
        ),
        challenge_of(normals(0, sd=0), rounds=1),
    ],
    ids=lambda challenge: challenge.title,
)
def test_every_kind_of_game_has_its_pictures(qtbot, challenge):
    games = wanderers(deal_of(challenge), 3, np.random.default_rng(1))
    qtbot.addWidget(parent := QWidget())
    show, pictures = Show(parent, slides := finish(revealing(marks_of(challenge, games)))), set()
    show.resize(480, 270)
    for _ in slides:
        while show.is_building:
            show.grab()
            show.next_button.clicked.emit()
        pictures.add(bytes(show.grab().toImage().constBits()))
        show.next_button.clicked.emit()
    assert len(pictures) == len(slides)
