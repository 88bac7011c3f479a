"""The page that answers a table's questions."""

import json
import threading

import pytest

from bandit_gui.casino.answering.answer import answer_of
from bandit_gui.casino.answering.worth import Pays, ab_test
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.progress import Progress
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.documents import saving
from bandit_gui.ui.tabs.compare import answer
from bandit_gui.ui.tabs.compare.averages import Averages
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from bandit_gui.ui.window.manual import Manual
from tests.casino.made_up_tables import counted, race, recorded
from tests.ui.user import LEFT


@pytest.fixture
def saved(user, window, tmp_path):
    def open_it(*counts):
        tab = user.open_tab(CompareTab)
        EXPERIMENT.save(path := tmp_path / f"Test{EXPERIMENT.suffix}", race(counted(*counts), 100, 50))
        window.open_path(path)
        user.wait_until(lambda: tab.answer.finding and tab.answer.worth)
        return tab

    return open_it


def turn_to(user, tab, place):
    user.qtbot.mouseClick(tab.page_bar, LEFT, pos=tab.page_bar.tabRect(place).center())


def test_f1_on_the_answer_opens_the_page_about_tables(user, window, saved):
    tab = saved((20, 100), (22, 100))
    user.press("F1")
    assert window.findChild(Manual).page == "data"
    turn_to(user, tab, 1)
    assert tab.manual_page() is None


def test_an_import_from_any_tab_ends_on_its_answer(user, window, tmp_path):
    (path := tmp_path / "Mail.csv").write_text("variant,trials,successes\n<b>old,60,6\nnew,60,40\n")
    user.open_tab(PlayTab)
    user.will(lambda preview: user.click(preview.use_button))
    window.open_path(path)
    page = window.current_tab.answer
    user.wait_until(lambda: page.finding and page.worth)
    assert page.isVisible() and page.finding.choice == "new" and page.worth.over_even_split.low > 0
    assert (page.headline.text(), page.next_step.text()) == (page.finding.headline, page.finding.next_step)
    assert "<b>old" in page.picture.accessibleDescription()
    user.click(page.table_button)
    assert page.table.isVisible() and [row.values[:2] for row in page.table.rows] == [
        ["new", 60],
        ["<b>old", 60],
    ]


def test_the_answer_can_be_left_and_got_back_to_and_goes_with_its_table(user, window, saved):
    tab = saved((20, 100), (22, 100))
    assert tab.answer.worth.outcome is Pays.NO_EVIDENCE and tab.answer.finding.plan
    turn_to(user, tab, 1)
    assert tab.results.isVisible() and tab.results.verdict.text() == tab.answer.worth_headline.text()
    turn_to(user, tab, 0)
    assert tab.answer.isVisible() and not tab.results.isVisible()
    narrowest = window.minimumSizeHint().width()
    user.press("Ctrl+Z")
    user.idle()
    assert narrowest <= window.minimumSizeHint().width()
    assert tab.results.isVisible() and not tab.page_bar.isVisible()


def test_the_horizon_and_batch_are_typed_on_the_page_and_run_at_once(user, window, saved):
    page = saved((200, 1000), (600, 1000)).answer
    before = page.worth.over_even_split.mean
    user.type(page.terms.editors["rounds"], "400")
    user.wait_until(lambda: page.worth)
    assert ab_test(window.setup.content) == (0, 40) and page.worth.over_even_split.mean > 3 * before
    user.type(page.terms.editors["batch"], "400")
    user.wait_until(lambda: page.worth)
    assert window.setup.content.feedback == Feedback(batch=400) and page.worth.over_even_split.low < 0


def test_a_change_in_mid_run_still_says_that_it_is_running(user, saved):
    tab = saved((200, 1000), (600, 1000))
    tab.bar.runner.set_speed(1)
    user.click(tab.bar.run_button)
    running = tab.answer.worth_headline.text()
    user.type(tab.answer.terms.editors["batch"], "20")
    assert tab.answer.worth_headline.text() == running
    user.click(tab.bar.stop_button)
    assert tab.answer.worth_headline.text() != running


def test_the_round_keeps_up_with_the_bar_between_snapshots(user, saved):
    tab = saved((200, 1000), (600, 1000))
    result, finish = tab.results.result, threading.Event()

    def job(pace):
        yield Progress(0.1, result)
        while not finish.wait(0.01):
            yield Progress(0.73, result)

    tab.bar.runner.start(job)
    user.wait_until(lambda: "73 of 100" in tab.bar.status.text())
    finish.set()


def test_another_import_asks_only_if_something_would_be_lost(user, window, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(saving, "ask", lambda *_, **__: asked.append(1) or saving.Answer.LOSE)

    def questions_on_importing(name):
        (path := tmp_path / name).write_text("variant,trials,successes\nold,60,6\nnew,60,40\n")
        user.will(lambda preview: user.click(preview.use_button))
        window.open_path(path)
        return len(asked)

    assert questions_on_importing("a.csv") == questions_on_importing("b.csv") == 0
    (tmp_path / "b.csv").unlink()
    assert questions_on_importing("c.csv") == 1
    user.type(window.current_tab.answer.terms.editors["batch"], "20")
    assert questions_on_importing("d.csv") == 2


def test_an_edit_withdraws_what_it_outdates_and_is_judged_off_the_gui_thread(
    user, window, saved, monkeypatch
):
    tab, threads, judge = saved((200, 1000), (600, 1000)), [], answer.finding_of
    monkeypatch.setattr(
        answer, "finding_of", lambda e: threads.append(threading.current_thread()) or judge(e)
    )
    before = tab.answer.finding
    window.setup.edit(race(counted((700, 1000), (600, 1000)), 100, 50), "change a machine")
    assert tab.answer.worth is None and tab.answer.finding is not before
    user.wait_until(lambda: tab.answer.finding)
    assert tab.answer.finding.choice == "A" and threading.main_thread() not in threads
    user.click(tab.bar.run_button)
    user.wait_until(lambda: tab.answer.worth)


@pytest.mark.parametrize(
    "machines",
    [
        counted((200, 1000), (600, 1000)),
        counted((50, 1000), (180, 3000), (10, 2000)),
        counted(*((each, 500) for each in range(20, 60))),
        counted((0, 1), (0, 10**15)),
        recorded([5, 5], [5]),
        recorded([-1e15, 1e15], [1e-300, 0]),
    ],
)
def test_every_kind_of_finding_is_drawn_at_any_width_and_is_plain_json(qtbot, machines):
    said = answer_of(result_of(race(machines, 5, 3)))
    assert json.loads(json.dumps([said.facts(), said.machines()], allow_nan=False))
    qtbot.addWidget(picture := Averages())
    picture.show_finding(said.finding)
    for width in (200, 900):
        picture.resize(width, picture.sizeHint().height())
        image = picture.grab().toImage()
        assert len({image.pixel(x, image.height() // 2) for x in range(width)}) > 1
