import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from bandit_gui.casino.fitting import summary
from bandit_gui.casino.fitting.wording import headline
from bandit_gui.files.exports import xlsx
from bandit_gui.files.tables.experiment import load_table
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.ui.tabs.compare.tab import CompareTab
from tests.casino.players import simulated

LOG = "userid,version,visits,came_back\n1,<b>a,3,yes\n2,b,4,no\n3,<b>a,9,no\n4,b,1,no\n"


@pytest.fixture
def table(tmp_path):
    def write(content, name="Data.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def machines(window):
    return {machine.name: machine.values for machine in window.setup.content.machines}


def choose(user, preview, field, value):
    if not (choice := preview.more.fields[field]).isVisible():
        user.click(preview.more_button)
        user.idle()
    user.choose(choice, value)
    user.wait_until(lambda: not preview.is_reading)


def reply(user, preview, **options):
    user.click(preview.asking.buttons[list(preview.reading.problem.answers.values()).index(options)])
    user.wait_until(lambda: not preview.is_reading)


def give(user, preview, column, use):
    """Click the column's heading, and then the use."""
    header, menu = preview.cells.horizontalHeader(), preview.cells.menu
    place = QPoint(header.sectionViewportPosition(column) + 20, 12)
    user.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)
    (action,) = (action for action in menu.actions() if action.data() == use)
    assert menu.isVisible()
    user.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.wait_until(lambda: not preview.is_reading)


def test_an_ab_log_asks_for_its_payout_and_runs_against_an_even_split(user, window, table):
    def answer(preview):
        assert len(preview.asking.buttons) == 2 and not preview.use_button.isEnabled()
        user.qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Return)
        assert preview.isVisible() and preview.reading.problem
        reply(user, preview, payout=3)
        assert [row.texts[:3] for row in preview.machines.rows] == [
            ("<b>a", "2", "0.5000"),
            ("b", "2", "0.0000"),
        ]
        user.click(preview.use_button)

    before, tab = window.setup.content, user.open_tab(CompareTab)
    user.will_choose_file(table(LOG))
    user.will(answer)
    user.press("Ctrl+O")
    assert machines(window) == {"<b>a": (1, 0), "b": (0, 0)}
    assert window.setup.modified and window.setup.path is None  # so Save never writes over the table
    user.type(window.setup_panel.size_form.editors["rounds"], "40")
    user.click(tab.bar.run_button)
    user.wait_until(lambda: tab.bar.runner.succeeded)
    assert tab.results.result.snapshot.round == 40 and not tab.answer.finding.evidence.differ
    assert tab.results.result.even_split.ranges[-1].low == 0  # four rows promise even the Oracle nothing
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert window.setup.content == before


def test_a_dropped_spreadsheet_offers_its_sheets_columns_and_order(user, window, table):
    def answer(preview):
        choose(user, preview, "sheet", "Shops")
        assert "“Row”" in preview.notes.text()
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Space):
            user.qtbot.keyClick(preview.cells, key)
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
            user.qtbot.keyClick(preview.cells.menu, key)
        user.wait_until(lambda: not preview.is_reading)
        choose(user, preview, "replay", True)
        user.click(preview.use_button)

    book = xlsx({"Old": [["X"], [1], [2]], "Shops": [["Row", "A", "B", "C"], [1, 5, 6, 7], [2, 8, 9, 1]]})
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table(book, "Book.xlsx"))])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.will(answer)
    window.dropEvent(QDropEvent(QPointF(window.rect().center()), *rest))
    user.wait_until(lambda: window.setup.modified)
    assert machines(window) == {"A": (5, 8), "C": (7, 1)}
    assert {machine.order for machine in window.setup.content.machines} == {"replay"}


def test_pasted_cells_in_doubt_are_settled_in_the_preview(user, window):
    def answer(preview):
        assert "Row 3, column A (A) holds “oops”" in preview.asking.question.text()
        reply(user, preview, skip_text=True)
        reply(user, preview, decimal=".")
        choose(user, preview, "decimal", ",")
        user.click(preview.use_button)

    QApplication.clipboard().setText("A\tB\n1,234\t2\noops\t3\n7\t9\n")
    user.will(answer)
    user.pick_from(window.setup_panel.data_menu, "paste")
    assert machines(window) == {"A": (1.234, 7), "B": (2, 3, 9)}


def test_clicking_columns_gives_them_their_roles_and_undo_takes_one_back(user, window, table):
    def answer(preview):
        assert [machine.name for machine in preview.reading.machines] == ["Preis", "Besuche", "Käufe"]
        give(user, preview, 0, "machine")
        give(user, preview, 1, "successes")
        give(user, preview, 2, "trials")
        assert not preview.use_button.isEnabled()
        user.click(preview.back_button)
        user.wait_until(lambda: not preview.is_reading)
        assert preview.reading.options.trials is None
        give(user, preview, 2, "payout")
        assert preview.reading.problem.option == "trials" and not preview.use_button.isEnabled()
        give(user, preview, 1, "trials")
        give(user, preview, 2, "successes")
        user.click(preview.use_button)

    user.will(answer)
    window.open_path(table("Preis,Besuche,Käufe\n5,400,40\n9,1000,20\n"))
    found = [(machine.name, machine.p, machine.trials) for machine in window.setup.content.machines]
    assert found == [("5", 0.1, 400), ("9", 0.02, 1000)]


def test_the_encoding_is_asked_for_and_can_be_changed(user, window, table):
    def answer(preview):
        reply(user, preview, encoding="cp1251")
        choose(user, preview, "encoding", "mac_roman")
        user.click(preview.use_button)

    user.will(answer)
    window.open_path(table("Crêpe,Thé\r2,1\r".encode("mac_roman")))
    assert machines(window) == {"Crêpe": (2,), "Thé": (1,)}


@pytest.mark.parametrize("keeps", [False, True])
def test_an_import_is_the_command_lines_unless_asked_to_keep_the_strategies(user, window, table, keeps):
    def use(preview):
        if keeps:
            preview.keep_box.setFocus()
            user.qtbot.keyClick(preview.keep_box, Qt.Key.Key_Space)
        user.click(preview.use_button)

    own = (ExploreThenCommit(pulls_per_machine=7), *window.setup.content.strategies[-2:])
    window.setup.replace(replace(window.setup.content, strategies=own), "open")
    user.will(use)
    window.open_path(path := table("arm,trials,wins\na,100,9\nb,100,7\n"))
    usual = load_table(path)
    assert window.setup.content == (
        replace(usual, strategies=(usual.strategies[0], *own)) if keeps else usual
    )


def test_cancelling_or_a_bad_file_changes_nothing(user, window, table):
    before = window.setup.content
    for content, button in (("A,B\n1,2\n", "cancel"), ("", "ok"), (b"PK\3\4 broken", "ok")):
        user.will_choose_file(table(content))
        user.will_click(button)
        user.press("Ctrl+I")
    assert window.setup.content == before
    assert "empty" in user.messages[0] and "damaged" in user.messages[1]


def test_unsaved_work_is_asked_about(user, window, table):
    user.open_tab(CompareTab)
    user.click(window.setup_panel.luck_button)
    before = window.setup.content
    user.will(lambda preview: user.click(preview.use_button))
    user.will_click("cancel")
    window.open_path(table("A,B\n1,2\n"))
    assert window.setup.content == before and "Save your changes" in user.messages[0]


def test_peoples_choices_are_fitted_sorted_and_saved(user, window, table, tmp_path):
    def look(dialog):
        view = dialog.view
        assert view.person.headline.text() == headline(view.fits[0][1], "Al")
        numbers = summary.TECHNICAL_COLUMNS[0]
        assert not view.person.table.isVisible() and view.table.isColumnHidden(numbers)
        user.click(view.person.more_button)
        assert view.person.table.isVisible() and not view.table.isColumnHidden(numbers)
        view.table.setFocus()
        user.qtbot.keyClick(view.table, Qt.Key.Key_Down)
        assert view.person.headline.text() == headline(view.fits[1][1], "Bo")
        view.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
        assert view.person.headline.text().startswith(
            view.table.rows[view.table.currentIndex().row()].texts[0]
        )
        user.will_choose_file(tmp_path / "fits.csv")
        user.click(view.save_button)
        user.click(user.button("close", dialog))

    games = {"Al": simulated("win_stay", 1, 200)[0], "Bo": simulated("epsilon_greedy", 1, 200)[0]}
    rows = (f"{name},{c},{paid}\n" for name, game in games.items() for c, paid in zip(*game, strict=True))
    user.will_choose_file(table("subject,choice,reward\n" + "".join(rows)))
    user.will(lambda preview: user.click(preview.use_button))
    user.will(look)
    user.menu("fit")
    assert not window.setup.modified
    assert '"Bo",1,200,"epsilon_greedy"' in (tmp_path / "fits.csv").read_text(encoding="utf-8")
