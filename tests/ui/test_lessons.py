import itertools

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from bandit_gui.core.words import typed
from bandit_gui.files.storage import FileFormat
from bandit_gui.gridworld.optimum import solve
from bandit_gui.lessons.activities.games import Hire, LookThenLeap, Play, PlayOnRecord
from bandit_gui.lessons.activities.simulations import Nights, Slide, Think
from bandit_gui.lessons.activities.worlds import Iterate, Steer
from bandit_gui.lessons.dial import Dial
from bandit_gui.lessons.lesson import lessons
from bandit_gui.lessons.samples import Misled
from bandit_gui.lessons.tasks.tune import Tune
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.gridworld.tab import GridworldTab
from bandit_gui.ui.tabs.lessons import progress, task_page
from bandit_gui.ui.tabs.lessons.answering import Options, Tuner
from bandit_gui.ui.tabs.lessons.tab import LessonsTab
from bandit_gui.ui.worker import State
from tests.lessons.running import TASKS, faults
from tests.ui.user import User


@pytest.fixture(autouse=True)
def flat_out(own_home, monkeypatch):
    remember("view/animations", False)
    monkeypatch.setattr("bandit_gui.ui.worker.FRAME_SECONDS", 0.15)  # drawing took longer than simulating


@pytest.fixture
def short_tunings(monkeypatch):
    """For tests that take any question as it comes. The tasks' own tests deal them at their full size."""
    whole = Tune.casino

    def shortened(task, dice):
        setup = whole(task, dice)
        return replace(setup, rounds=setup.rounds // 5, runs=40)

    monkeypatch.setattr(Tune, "casino", shortened)


@pytest.fixture
def one_rough_curve(monkeypatch):
    """A rough curve takes nearly as long as a sharp one, so a slider draws one only where it starts."""
    roughly = Dial._roughly
    monkeypatch.setattr(Dial, "_roughly", lambda dial, at: roughly(dial, at) if at == dial.start else ())


def open_step(user, name, number=1):
    tab = user.open_tab(LessonsTab)
    user.click(tab.contents.entries[name])
    user.click(tab.page.step_buttons[number - 1])
    return tab.page


def slide_to(user, slider, position):
    user.idle()
    assert slider.isVisible() and slider.isEnabled()
    while slider.value() != position:
        user.qtbot.keyClick(slider, Qt.Key.Key_Right if slider.value() < position else Qt.Key.Key_Left)


def do_step(user, page, guess=0):
    if page.step.answers:
        user.click(page.story.answers[guess])
    if isinstance(page.step.activity, Think):
        user.wait_until(lambda: page.exhibit.rounds)
        for _ in range(page.step.activity.pulls):
            assert not page.story.explanation.isVisible()
            user.click(page.exhibit.steps.step_button)
    elif isinstance(page.step.activity, Nights):
        user.wait_until(page.exhibit.night_button.isEnabled)
        while page.exhibit.played < page.step.activity.nights:
            assert not page.story.explanation.isVisible()
            user.click(page.exhibit.night_button)
    elif isinstance(page.step.activity, Slide):
        for position in range(4):
            slide_to(user, page.exhibit.slider, position)
            user.wait_until(lambda at=position: at in page.exhibit.tried)
    elif isinstance(page.step.activity, Steer):
        (best,) = solve(page.step.activity.setup.world)
        board = page.exhibit.pane.board
        while page.exhibit.steering.trips < page.step.activity.trips:
            assert not page.story.explanation.isVisible()
            user.click(page.exhibit.move_buttons[best.q[:, board.scene.walker].argmax()])
    elif isinstance(page.step.activity, Iterate):
        for _ in range(page.step.activity.ending().count):
            assert not page.story.explanation.isVisible()
            user.click(page.exhibit.sweeper.sweep_button)
    elif isinstance(page.step.activity, Play):
        for turn in range(20):
            user.click(page.exhibit.stage.machines[turn % 3])
    elif isinstance(page.step.activity, PlayOnRecord):
        for turn in range(page.step.activity.setup.rounds):
            user.click(page.exhibit.stage.machines[turn % 3])
    elif isinstance(page.step.activity, LookThenLeap):
        slide_to(user, page.exhibit.control.slider, page.step.activity.setup.candidates - 1)
    elif isinstance(page.step.activity, Hire):
        for _ in range(5):
            user.click(page.exhibit.reject_button)
        user.click(page.exhibit.hire_button)
    else:
        user.click(page.run_button)
    user.wait_until(page.story.explanation.isVisible)


def run_again(user, page):
    user.click(page.exhibit.bar.run_button)
    user.wait_until(lambda: page.exhibit.bar.runner.state is State.IDLE)


@pytest.mark.parametrize("name", lessons())
def test_a_lesson_is_clicked_through_and_its_claims_hold(user, name, short_tunings, one_rough_curve):
    setup, page = user.window.setup.content, open_step(user, name)
    for place, step in enumerate(lessons()[name].steps):
        assert page.step is step and not page.story.explanation.isVisible()
        guess = step.answers[place % len(step.answers)] if step.answers else None
        do_step(user, page, guess and step.answers.index(guess))
        facts, told = page.attempt.facts, page.story.explanation.text()
        assert faults(step, facts) == []
        assert any(f"<b>{fact.text}</b>" in told for fact in facts.values())
        assert not set(told) & set("{}[]*∞")
        if guess:
            assert page.story.reply.text().startswith("You called it") == guess.is_right(facts)
            assert guess.reply in page.story.reply.text()
        assert user.window.minimumSizeHint().boundedTo(user.window.size()) == user.window.minimumSizeHint()
        user.click(page.next_button)
    assert progress.is_read(name) and not progress.is_passed(name)
    assert page.task.isVisible()
    assert user.window.setup.content is setup


def answer(user, task, rightly):
    user.wait_until(lambda: task.question)
    question, control = task.question, task.answering
    others = range(len(question.options)) if question.options else [question.right[0] + 1000]
    value = question.right[0] if rightly else next(each for each in others if not question.accepts(each))
    if isinstance(control, Options):
        user.click(control.buttons[value])
        return
    if isinstance(control, Tuner):
        misses = [each for each in others if not question.accepts(each)]
        for go in misses[1 : question.goes]:  # the last go decides
            slide_to(user, control.dial.slider, go)
            user.click(control.check_button)
        slide_to(user, control.dial.slider, value)
    else:
        user.type(control.line, typed(value), enter=False)
    user.click(control.check_button)


@pytest.mark.parametrize("name", TASKS)
def test_a_task_is_failed_and_then_passed(user, name, monkeypatch, short_tunings):
    monkeypatch.setattr(task_page, "new_seed", itertools.count(1).__next__)
    page = open_step(user, name, len(lessons()[name].steps) + 1)
    task = page.task
    assert not task.hint.isVisible()
    answer(user, task, rightly=False)
    assert task.hint.isVisible() and task.why.isVisible() and not task.next_button.isVisible()
    user.click(task.again_button)
    assert task.current.seed == 2
    for place in range(TASKS[name].in_a_row):
        assert not progress.is_passed(name)
        if place:
            user.click(task.next_button)
        answer(user, task, rightly=True)
        assert user.window.minimumSizeHint().boundedTo(user.window.size()) == user.window.minimumSizeHint()
    assert progress.is_passed(name) and task.takeaway.isVisible() and not task.hint.isVisible()
    user.click(task.finish_button)
    assert user.window.tab(LessonsTab).contents.isVisible()


def test_a_prediction_comes_first_and_cannot_be_changed_afterwards(user):
    page = open_step(user, "what-you-pull")
    user.click(page.exhibit.stage.machines[0])
    assert page.exhibit.game.played == 0
    user.click(page.story.answers[1])
    user.click(page.exhibit.stage.machines[0])
    user.click(page.story.answers[2])
    assert page.exhibit.game.played == 1
    assert [answer.isChecked() for answer in page.story.answers] == [False, True, False]
    user.click(page.step_buttons[2])
    assert not page.run_button.isEnabled()


def test_progress_and_tinkering_outlive_the_window(user, open_window, qtbot):
    page = open_step(user, "one-bad-meal")
    do_step(user, page)
    user.click(page.next_button)
    do_step(user, page)
    user.click(page.tinker_button)
    user.type(page.workbench.form.editors["gap"], "0.5")
    user.window.hide()  # never closed, as in a crash
    later = User(qtbot, open_window())
    tab = later.open_tab(LessonsTab)
    assert progress.done_steps("one-bad-meal") == {0, 1}
    later.click(tab.contents.entries["one-bad-meal"])
    assert tab.page.place == 2
    later.click(tab.page.step_buttons[1])
    do_step(later, tab.page)
    later.click(tab.page.tinker_button)
    assert tab.page.workbench.document.content.gap == 0.5
    later.click(tab.page.workbench.reset_button)
    assert tab.page.workbench.document.content.gap == 1
    later.finish()


def test_progress_can_be_forgotten(user):
    page = open_step(user, "one-bad-meal")
    do_step(user, page)
    user.click(page.contents_button)
    contents = user.window.tab(LessonsTab).contents
    progress.mark_passed("one-bad-meal")
    remember("lessons/one-bad-meal/done", "1 2 3")
    user.will_click("lose")
    user.click(contents.forget_button)
    assert not progress.is_begun("one-bad-meal")
    assert not open_step(user, "one-bad-meal").story.explanation.isVisible()


def test_tinkering_touches_neither_the_users_setup_nor_the_explanation(user):
    own = user.window.setup
    own.edit(mine := replace(own.content, rounds=77), "change a setting")
    page = open_step(user, "luck-and-evidence", 3)
    do_step(user, page)
    told = page.story.explanation.text()
    user.click(page.tinker_button)
    user.type(page.workbench.panel.size_form.editors["runs"], "30")
    assert page.exhibit.banner.text()
    run_again(user, page)
    assert page.exhibit.view.result.snapshot.experiment.runs == 30 and not page.story.isVisible()
    user.menu("undo")
    assert page.workbench.document.content.runs == 1000 and own.content is mine
    user.click(page.return_button)
    assert page.exhibit.view.result.snapshot.experiment.runs == 1000
    assert page.story.explanation.isVisible() and page.story.explanation.text() == told


def test_opening_a_setup_in_compare_asks_first_and_can_be_undone(user):
    own = user.window.setup
    own.edit(mine := replace(own.content, rounds=77), "change a setting")
    page = open_step(user, "luck-and-evidence", 3)
    do_step(user, page)
    user.click(page.tinker_button)
    user.will_click("cancel")
    user.click(page.workbench.open_button)
    assert own.content is mine
    user.will_click("lose")
    user.click(page.workbench.open_button)
    assert isinstance(user.window.current_tab, CompareTab) and own.content.title == "A thousand nights"
    user.menu("undo")
    assert own.content is mine and own.modified


def test_a_world_is_tinkered_with_and_opened_in_gridworld(user):
    page = open_step(user, "q-learning", 2)
    do_step(user, page)
    user.click(page.tinker_button)
    document = page.workbench.document
    document.edit(replace(document.content, learners=()), "remove a learner")
    run_again(user, page)
    assert "no learners" in page.exhibit.banner.text()
    user.click(page.workbench.reset_button)
    user.click(page.workbench.open_button)
    tab = user.window.current_tab
    assert isinstance(tab, GridworldTab) and tab.setup.content == document.content


def test_leaving_in_the_middle_of_a_run_stops_it_and_counts_for_nothing(user):
    page = open_step(user, "epsilon", 6)
    user.click(page.story.answers[0])
    user.click(page.run_button)
    runner = page.exhibit.bar.runner
    user.click(page.step_buttons[0])
    user.idle(0.1)
    assert runner.state is State.IDLE and not page.story.explanation.isVisible()
    assert not progress.is_begun("epsilon")


def test_what_was_stored_before_lessons_had_tasks_follows_its_step(user):
    remember("lessons/one-bad-meal/done", "1 2 3")
    remember("lessons/one-bad-meal/setup1", FileFormat("setup", "", Misled).encode(Misled(gap=0.25)).decode())
    tab = user.open_tab(LessonsTab)
    user.click(tab.contents.entries["one-bad-meal"])
    assert tab.page.task.isVisible() and progress.done_steps("one-bad-meal") == {1, 2, 3}
    user.click(tab.page.step_buttons[1])
    do_step(user, tab.page)
    user.click(tab.page.tinker_button)
    assert tab.page.workbench.document.content.gap == 0.25


def test_a_late_miss_ends_the_try_but_a_slip_of_the_finger_or_a_second_click_does_not(user):
    task = open_step(user, "one-bad-meal", 5).task
    user.wait_until(lambda: task.question)
    for slip in ("", "lots", "9" * 400):
        user.type(task.answering.line, slip)
        assert task.answering.complaint.text() and not task.current.marks
    answer(user, task, rightly=True)
    user.press("Return")
    answer(user, task, rightly=False)
    assert task.again_button.isVisible() and not task.next_button.isVisible()
    user.click(user.window.tab(LessonsTab).page.contents_button)
    task = open_step(user, "optimism", 9).task
    user.wait_until(lambda: task.question)
    user.idle()
    stall = task.picture.stall(task.question.right[0], 4).center().toPoint()
    for _ in range(3):
        user.qtbot.mouseClick(task.picture, Qt.MouseButton.LeftButton, pos=stall)
    assert task.current.marks == [True]


def test_sliders_move_the_picture_without_a_run_button(user):
    page = open_step(user, "epsilon")
    thinking = page.exhibit
    slider = thinking.control.slider
    user.wait_until(lambda: thinking.rounds)
    user.qtbot.mouseClick(slider, Qt.MouseButton.LeftButton, pos=slider.rect().topRight())
    user.wait_until(lambda: thinking.picture.thought.chances == pytest.approx([1 / 3] * 3))
    user.click(page.step_buttons[1])
    user.click(page.story.answers[0])
    slide_to(user, page.exhibit.slider, 9)  # quicker than the curves can follow
    user.wait_until(lambda: 9 in page.exhibit.tried)
    (curve,) = page.exhibit.curves.chart.series
    assert curve.y[-1] == pytest.approx(0.5 * 0.6 * 2000, rel=0.1)  # ε × a random pull's cost × the rounds
    assert not page.run_button.isVisible()


def test_the_secretary_lesson_by_keyboard(user):
    page = open_step(user, "secretary")
    for keys in "RRH":
        user.press(keys)
    game = page.exhibit.game
    assert game.finished and game.place == 2
    assert f"Of 1 game, you hired the very best in {int(game.ranks[2] == 1)}," in page.exhibit.score.text()
    user.press("N")
    assert not page.exhibit.game.finished and not page.story.explanation.isVisible()
    user.press("Alt+Right")
    slide_to(user, page.exhibit.control.slider, 8)  # the last cut-off that hires the very best
    assert not page.story.explanation.isVisible()
    slide_to(user, page.exhibit.control.slider, 9)
    assert page.story.explanation.isVisible()
    user.press("Alt+Right")
    user.idle()
    for keys in ("Tab", "Tab", "Space", "F5"):
        user.press(keys)
    user.wait_until(page.story.explanation.isVisible)
    assert page.story.reply.text() == "You called it!"


def test_a_tunings_curve_is_seen_only_once_committed_to_and_the_hint_fits_the_miss(user):
    task = open_step(user, "how-long-to-explore", 6).task
    user.wait_until(lambda: task.question)
    for goes, position in enumerate((11, 10)):  # far too many tries, for any of its machines
        slide_to(user, task.answering.dial.slider, position)
        assert len(task.picture.curves.chart.series) == 1 + goes and not task.current.marks
        user.click(task.answering.check_button)
        assert not task.answering.check_button.isEnabled()
    too_high = TASKS["how-long-to-explore"].too_high
    assert task.current.is_failed and too_high in task.hint.text()
    user.press("Return")
    assert task.hint.isVisible() and too_high not in task.hint.text()


def test_the_explanation_follows_the_slider_and_both_are_kept(user):
    page = open_step(user, "epsilon")
    do_step(user, page)
    slide_to(user, page.exhibit.control.slider, 10)
    user.wait_until(lambda: page.attempt.facts["explored"].value == 10)
    user.click(page.step_buttons[1])
    user.click(page.step_buttons[0])
    assert page.exhibit.control.slider.value() == 10 and "<b>10</b>" in page.story.explanation.text()


def test_a_reader_sees_only_what_is_taught_and_a_tinkerer_all(user):
    page = open_step(user, "what-you-pull", 4)
    do_step(user, page)
    view = page.exhibit.view
    extras = view.plot_choice, view.verdict, view.chart_view.log_button, view.chart_view.bands_button
    assert not any(each.isVisible() for each in extras) and not view.chart_view.canvas.bands
    assert list(view.table.rows[0].texts) == ["Greedy", page.attempt.facts["Greedy.regret"].text]
    user.click(page.tinker_button)
    assert all(each.isVisible() for each in extras) and len(view.table.rows[0].texts) == 6


def test_a_night_shows_the_pulls_that_its_regrets_come_from(user):
    page = open_step(user, "luck-and-evidence")
    casino = page.exhibit.casino
    user.wait_until(casino.isVisible)
    assert casino.night is None and not page.exhibit.view.isVisible()
    do_step(user, page)
    user.wait_until(lambda: casino.night)
    means, pulls = casino.night
    assert pulls @ (means.max() - means) == pytest.approx(page.exhibit.result.regrets[:, 0], rel=1e-4)
    assert pulls[0].argmax() == means.argmax() == pulls[1].argmax() and pulls[0].max() > pulls[1].max()
