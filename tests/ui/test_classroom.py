import csv

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from bandit_gui.casino.classroom.challenge import Challenge, Result, class_places
from bandit_gui.casino.classroom.notes import Kind
from bandit_gui.casino.fitting import wording
from bandit_gui.casino.fitting.fit import fit_person
from bandit_gui.files.challenges import CHALLENGE, RESULT
from bandit_gui.files.games import GAME
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.play.debrief.likeness import Likeness
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.challenge import JoinBox
from bandit_gui.ui.views.game_choices import OWN_SETUP
from tests.ui.test_play import dealt, start
from tests.ui.user import LEFT

SHORT = Challenge.of_preset(0, 3, luck=1, sealed=False)


@pytest.fixture(autouse=True)
def no_waiting(own_home):
    remember("view/animations", False)


def pull(user, *machines):
    for machine in machines:
        user.click(user.window.tab(PlayTab).board.stage.machines[machine])
    return user.window.tab(PlayTab).game


def type_code_in_play(user, code):
    dealt(user)
    user.will(lambda dialog: user.type(dialog.findChild(JoinBox).code, code))
    user.click(user.button("class_code"))
    return dealt(user)


def marked(user):
    results = user.window.tab(ClassTab).results
    user.wait_until(lambda: not results.busy)
    return results


def exported(user, results, entry, path):
    user.will_choose_file(path)
    user.pick_from(results.export_menu, entry)
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_class_from_code_to_exports(user, tmp_path):
    tab, play, folder = user.open_tab(ClassTab), user.window.tab(PlayTab), tmp_path / "7B"
    folder.mkdir()
    user.choose(tab.home.maker.game, "three-coins")
    user.type(tab.home.maker.length.findChild(QLineEdit), "4")
    user.click(tab.home.maker.make_button)
    code = tab.poster.sign.text
    user.press("Esc")
    user.type(tab.home.join_box.code, code[:-1])
    assert "this has 7" in tab.home.join_box.error.text() and user.window.current_tab is tab
    user.type(tab.home.join_box.code, code.lower().replace("-", " "))
    assert dealt(user).deal.setup.title == "Three bent coins"
    pull(user, 0)
    assert not any(user.button(name).isEnabled() for name in ("hints", "undo", "hand_over"))
    game = pull(user, 1, 2, 2)
    user.click(user.button("save_result"))
    assert "nickname first" in play.hand_in.status.text()
    user.will_choose_file(folder / "mine.bandit-result")
    user.type(play.hand_in.nickname, "=1+1 <b>x")
    (folder / "broken.bandit-result").write_text("{")

    user.open_tab(ClassTab)
    user.click(tab.home.results_button)
    user.will_choose_file(folder)
    user.click(tab.results.intake.folder_button)
    results = marked(user)
    assert "=1+1 <b>x" in results.verdict.text() and len(results.intake.roster.rows) == 2
    RESULT.save(folder / "late.bandit-result", Result.of(replace(game, id="0" * 16), "Late"))
    user.click(results.intake.refresh_button)
    marked(user)
    board = exported(user, results, "leaderboard", tmp_path / "board.csv")
    students = {line["Player"]: float(line["Winnings"]) for line in board if line["Place"]}
    assert students == dict.fromkeys(["'=1+1 <b>x", "Late"], game.you.totals[-1])
    letters = ["ABC"[class_places(game)[place]] for place in (0, 1, 2, 2)]
    assert [line["choice"] for line in exported(user, results, "pulls", tmp_path / "p.csv")] == letters * 2
    assert exported(user, results, "notes", tmp_path / "notes.csv")[0]["Note"] == Kind.DAMAGED.value


def test_a_challenge_survives_a_quit_and_is_scored_once(user, open_window, tmp_path):
    early = type_code_in_play(user, SHORT.code)
    GAME.save(tmp_path / "early.bandit-game", early)
    game = pull(user, 0, 1)
    user.window.close()
    user.window = open_window()
    play = user.window.tab(PlayTab)
    assert play.game == game
    start(user)
    user.window.open_path(tmp_path / "early.bandit-game")
    assert play.game == game
    ended = pull(user, 2)
    user.click(user.button("same_luck"))
    assert play.game.practice and not play.hand_in.isVisible()
    type_code_in_play(user, SHORT.code)
    assert play.debrief.game == ended and not ended.practice and play.hand_in.isVisible()
    start(user)
    assert play.keeping.autosave.finish()
    for path in play.keeping.keeper.archive.folder.iterdir():
        path.unlink()
    assert type_code_in_play(user, SHORT.code).practice and "practice" in play.banner.text()


def test_a_game_that_another_window_got_to_first_becomes_practice(user):
    game = type_code_in_play(user, SHORT.code)
    play = user.window.tab(PlayTab)
    assert play.keeping.autosave.finish()
    play.keeping.keeper.archive.note_first_attempt(replace(game, id="0" * 16))
    pull(user, 0)
    user.wait_until(lambda: play.game.practice)


def test_any_setup_travels_as_a_file_and_can_be_handed_in_early(user, tmp_path):
    tab, path = user.open_tab(ClassTab), tmp_path / "week 3.bandit-challenge"
    user.choose(tab.home.maker.game, OWN_SETUP)
    user.click(tab.home.maker.make_button)
    user.will_choose_file(path)
    user.click(user.button("save_challenge"))
    assert tab.poster.sign.text == path.name
    user.window.open_path(path)
    assert dealt(user).deal.setup == CHALLENGE.load(path).setup
    assert CHALLENGE.load(path).setup.machines == user.window.setup.content.machines
    pull(user, 0)

    def hand_in(dialog):
        user.will_choose_file(tmp_path / "ann.bandit-result")
        user.type(dialog.findChild(QLineEdit), "Ann")
        dialog.reject()

    user.will(hand_in)
    user.pick_from(user.button("save").options, "hand_in")
    user.window.open_path(tmp_path / "ann.bandit-result")
    results = marked(user)
    assert results.intake.roster.isVisible() and ("Ann", Kind.UNFINISHED.value) in [
        row.texts[1:3] for row in results.intake.roster.rows
    ]


def test_a_folder_may_be_empty_or_hold_two_challenges(user, tmp_path):
    folder, tab = tmp_path / "results", user.open_tab(ClassTab)
    folder.mkdir()
    tab.collect([folder])
    results = marked(user)
    assert not results.marked and not results.reveal_button.isVisible()
    for seat, challenge in enumerate([Challenge.of_preset(1, 3, sealed=False), SHORT, SHORT]):
        result = Result(
            nickname=f"N{seat}", game=f"{seat:016}", practice=False, challenge=challenge, choices=(0, 1, 2)
        )
        RESULT.save(folder / f"{seat}.bandit-result", result)
    user.press("Ctrl+R")
    assert marked(user).marked.challenge == SHORT and results.reveal_button.isVisible()
    user.choose(results.challenge_choice, results.challenge_choice.itemData(1))
    bar = marked(user).pages.tabBar()
    user.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(bar.count() - 1).center())
    assert [name for name, _ in marked(user).fits.fits] == ["N0"]
    theme.choose("projector", True)
    user.idle()
    size = user.window.minimumSizeHint()
    assert size.width() <= 1280 and size.height() <= 720


def test_the_debrief_fits_only_the_pulls_that_the_person_made(user):
    play = user.window.tab(PlayTab)
    game = start(user, rounds=40).pulled_by("UCB", [0, 1] * 5).pull(1, times=30)
    play.debrief.show_game(game)
    user.wait_until(lambda: play.debrief.review)
    section = play.debrief.section(Likeness)
    user.wait_until(lambda: not section.task.busy)
    fit, view = (
        fit_person([(game.you.choices, game.you.paid)], 3, own=[False] * 10 + [True] * 30),
        section.view,
    )
    assert fit.ranked[0].log_likelihood == pytest.approx(0, abs=0.01)  # even the first pull repeats the last
    assert (view.headline.text(), view.details.text()) == (wording.headline(fit), wording.details(fit))
    assert "10 pulls" in section.caption.text()


def test_a_challenge_has_its_games_own_length_until_the_teacher_types_one(user):
    maker = user.open_tab(ClassTab).home.maker
    assert maker.length.settings.rounds == 25
    user.choose(maker.game, "medium")
    assert maker.length.settings.rounds == 50
    user.type(maker.length.findChild(QLineEdit), "40")
    user.choose(maker.game, "hard")
    user.click(maker.make_button)
    assert user.window.tab(ClassTab).poster.challenge.game_setup.rounds == 40
