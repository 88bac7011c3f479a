"""Predicts, runs a step and reads its explanation; then misses a task, and passes it."""

from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.tabs.lessons.answering import Options
from bandit_gui.ui.tabs.lessons.tab import LessonsTab

_LESSON, _LESSON_WITH_MACHINES = "how-long-to-explore", "optimism"


def check(driver: Driver) -> None:
    setup = driver.window.setup.content
    tab = driver.open_tab(LessonsTab)
    driver.click(tab.contents.entries[_LESSON])
    page = tab.page
    driver.idle()
    driver.click(page.step_buttons[1])
    driver.idle()
    driver.click(page.story.answers[1])
    driver.click(page.run_button)
    driver.wait_until(page.story.explanation.isVisible, "the step's run ends")
    driver.screenshot("lessons")
    facts = page.attempt.facts or {}
    driver.expect(page.step.answers[1].is_right(facts), "a middling amount of exploring wins")
    driver.expect(
        facts["Explore(32).regret"].text in page.story.explanation.text(), "the text quotes the run"
    )
    driver.expect(progress.done_steps(_LESSON) == {1}, "the step is remembered as done")
    driver.expect(driver.window.setup.content is setup, "the user's own setup is left alone")
    _take_task(driver, tab)


def _take_task(driver: Driver, tab: LessonsTab) -> None:
    tab.open_lesson(_LESSON_WITH_MACHINES)
    driver.idle()
    driver.click(tab.page.step_buttons[-1])
    task = tab.page.task

    def answer(rightly: bool) -> None:
        driver.wait_until(lambda: task.question, "a question is dealt")
        assert task.question and isinstance(task.answering, Options)
        right = int(task.question.right[0])
        driver.click(task.answering.buttons[right if rightly else right - 1])

    answer(rightly=False)
    driver.expect(task.hint.isVisible() and not progress.is_passed(_LESSON_WITH_MACHINES), "a miss fails")
    driver.click(task.again_button)
    answer(rightly=True)
    driver.screenshot("task")
    while task.next_button.isVisible():
        driver.click(task.next_button)
        answer(rightly=True)
    driver.expect(progress.is_passed(_LESSON_WITH_MACHINES), "right answers in a row pass the task")
