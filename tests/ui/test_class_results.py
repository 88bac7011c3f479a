"""Collecting by paste and drop, and stepping through the reveal."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.editions import newest_editions
from bandit_gui.casino.classroom.lines import line_for
from bandit_gui.casino.classroom.reveal.flow import FlowSlide
from bandit_gui.casino.classroom.reveal.podiums import PodiumSlide
from bandit_gui.casino.classroom.reveal.slides import OpeningSlide, WordSlide, revealing
from bandit_gui.casino.classroom.reveal.standing import StandingSlide
from bandit_gui.casino.classroom.reveal.truth import TruthSlide
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.ui.tabs.classroom.reveal.show import Show
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.views.game_choices import OWN_SETUP
from tests.casino.classes import challenge_of, deal_of, marks_of, result_of, wanderers
from tests.helpers import normals
from tests.ui.user import LEFT

SEALED = Challenge.of_preset(0, 4, luck=1, sealed=True)


def result(name, challenge=SEALED):
    return result_of(challenge, name, sum(name.encode()), [len(name) % 3] * challenge.game_setup.rounds)


def names(user):
    results = user.window.tab(ClassTab).results
    user.wait_until(lambda: not results.busy)
    return {each.player.name for each in results.marked.students} if results.marked else set()


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    return names(user)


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
    assert names(user) == {"<b>Ann", "Bo"} and "cy@x" in intake.notes.rows[0].texts[0]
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


def test_a_clicker_steps_through_the_reveal_and_only_its_end_has_the_word(user):
    tab, seen = user.open_tab(ClassTab), []
    tab.collect([line_for(result(name)) for name in ("Ann", "Bo", "Cyril")])
    names(user)

    def present(show):
        for key in [Qt.Key.Key_PageDown, Qt.Key.Key_Space, Qt.Key.Key_Right] * 4:
            if not show.is_building:
                seen.append((type(show.slide), SEALED.word in show.accessibleDescription()))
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
