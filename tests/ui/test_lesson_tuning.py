"""A tuning task speaks after every go."""

from PySide6.QtCore import Qt

from bandit_gui.ui.tabs.lessons.tab import LessonsTab


def test_a_first_miss_gets_a_verdict_that_keeps_the_answer_back(user):
    tab = user.open_tab(LessonsTab)
    user.click(tab.contents.entries["exploring-with-taste"])
    user.click(tab.page.step_buttons[-1])
    task = tab.page.task
    user.wait_until(lambda: task.question)
    user.click(task.answering.check_button)
    assert task.verdict.isVisible() and task.advice.isVisible() and not task.why.isVisible()
    assert task.current.task.too_low in task.advice.plain() and not task.current.marks
    for _ in range(task.question.right[0]):
        user.qtbot.keyClick(task.answering.dial.slider, Qt.Key.Key_Right)
    user.click(task.answering.check_button)
    assert task.current.marks == [True] and not task.advice.isVisible()
