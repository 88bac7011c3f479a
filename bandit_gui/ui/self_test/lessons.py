"""Predicts, runs a step, and reads its explanation."""

from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.lessons import progress
from bandit_gui.ui.tabs.lessons.tab import LessonsTab

_LESSON = "how-long-to-explore"


def check(driver: Driver) -> None:
    setup = driver.window.setup.content
    tab = driver.open_tab(LessonsTab)
    driver.click(tab.contents.entries[_LESSON])
    page = tab.page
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
    driver.expect(progress.done_steps(_LESSON) == {0}, "the step is remembered as done")
    driver.expect(driver.window.setup.content is setup, "the user's own setup is left alone")
