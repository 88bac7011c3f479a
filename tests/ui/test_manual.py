import pytest
from PySide6.QtCore import Qt

from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.sweep.tab import SweepTab
from bandit_gui.ui.window.manual import Manual, pages
from bandit_gui.ui.window.tab_list import TAB_KEYS, TABS
from tests.ui.user import LEFT


def manual_of(user):
    user.press("F1")
    return user.window.findChild(Manual)


@pytest.mark.parametrize("kind", TABS, ids=lambda kind: kind.title)
def test_f1_opens_the_page_of_the_current_tab(user, kind):
    user.open_tab(kind)
    manual = manual_of(user)
    assert manual.isVisible() and manual.browser.toPlainText().startswith(kind.title)


def test_the_list_follows_the_order_of_the_tabs():
    assert [page for page in pages() if page in TAB_KEYS.values()] == list(TAB_KEYS.values())


def test_every_page_opens_from_the_list(user, qtbot):
    manual = manual_of(user)
    for place, name in enumerate(pages()):
        item = manual.contents.item(place)
        manual.contents.scrollToItem(item)
        qtbot.mouseClick(manual.contents.viewport(), LEFT, pos=manual.contents.visualItemRect(item).center())
        assert manual.page == name and "|---" not in manual.browser.toPlainText()


def test_links_and_search_lead_to_other_pages(user, qtbot):
    user.menu("glossary")
    manual = user.window.findChild(Manual)
    user.type(manual.search, "bandit_gui_home")
    assert manual.page == "files" and manual.browser.textCursor().selectedText() == "BANDIT_GUI_HOME"
    manual.show_page("files")
    manual.browser.setFocus()
    qtbot.keyClick(manual.browser, Qt.Key.Key_Tab)
    qtbot.keyClick(manual.browser, Qt.Key.Key_Return)
    assert manual.page == "data"


def test_a_tab_with_another_title_keeps_its_page_and_is_remembered(user, open_window, monkeypatch):
    monkeypatch.setattr(SweepTab, "title", "Balayage")
    user.open_tab(SweepTab)
    assert manual_of(user).page == "sweep"
    user.window.close()
    assert isinstance(open_window().current_tab, SweepTab)


def test_the_tab_that_the_last_release_remembered_by_title_is_shown(open_window):
    remember("window/tab", "Sweep")
    assert isinstance(open_window().current_tab, SweepTab)
