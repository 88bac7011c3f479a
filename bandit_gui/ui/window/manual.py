"""The manual: the pages under docs/, shown offline."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from bandit_gui import APP_NAME
from bandit_gui.core.bundled import DOCS
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.keys import with_native_keys
from bandit_gui.ui.widgets.layouts import column, row
from bandit_gui.ui.widgets.text import label

CONTENTS = "index"


def pages() -> dict[str, str]:
    """Each page's title by its name, in the order of the contents page."""
    links = re.findall(r"^\| \[(.+?)\]\(([\w-]+)\.md\)", _text(CONTENTS), re.MULTILINE)
    return {CONTENTS: "Contents"} | {name: title for title, name in links}


def anchor(heading: str) -> str:
    """As links to a Markdown heading spell it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _text(page: str) -> str:
    return with_native_keys((DOCS / f"{page}.md").read_text(encoding="utf-8"))


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{APP_NAME} manual")
        self.page = CONTENTS
        self._names = list(titles := pages())
        self.contents, self.browser = QListWidget(), QTextBrowser(openLinks=False)
        self.search, self._found = QLineEdit(placeholderText="Search, then Enter"), label(role="muted")
        for widget, name in ((self.contents, "Pages"), (self.browser, "Page"), (self.search, "Search")):
            widget.setAccessibleName(name)
        self.contents.addItems(list(titles.values()))
        self.contents.setSpacing(2)
        row((column(self.search, self._found, self.contents), 1), (self.browser, 4), on=self, margin=12)
        self.resize((QSize(68, 44) * self.fontMetrics().height()).boundedTo(parent.size() * 0.95))
        self.contents.currentRowChanged.connect(lambda place: self.show_page(self._names[place]))
        self.browser.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        theme.changed.connect(self._restyle)

    def show_page(self, page: str, heading: str = "") -> None:
        self.page = page
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(self._names.index(page))
        self._found.hide()
        self.browser.setMarkdown(_text(page))
        self._typeset(self.browser.document())
        for block in _blocks(self.browser.document()):
            if block.blockFormat().headingLevel() and anchor(block.text()) == heading:
                self.browser.moveCursor(QTextCursor.MoveOperation.End)  # so that it arrives at the top
                self.browser.setTextCursor(QTextCursor(block))

    def _restyle(self) -> None:
        self.show_page(self.page)

    def _typeset(self, document: QTextDocument) -> None:
        """Qt's Markdown is cramped, and takes no style sheet."""
        document.setDocumentMargin(18)
        editing = QTextCursor(document)
        editing.beginEditBlock()  # one layout at the end, not one for each change
        for block in _blocks(document):
            cursor, style = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable() and not style.hasProperty(style.Property.BlockCodeFence):
                style.setTopMargin(20 if style.headingLevel() > 1 else 3 if block.textList() else 8)
                style.setBottomMargin(3 if block.textList() else 8)
            style.setNonBreakableLines(False)
            cursor.setBlockFormat(style)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(5)
                grid.setTopMargin(10)
                grid.setBorderCollapse(True)
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(QColor(theme.colours.edge))
                table.setFormat(grid)
        editing.endEditBlock()

    def _follow(self, link: QUrl) -> None:
        page = link.path().removesuffix(".md") or self.page
        if link.isRelative() and page in self._names:
            self.show_page(page, link.fragment())

    def _find_next(self) -> None:
        """The next match on this page, or else on the following pages."""
        wanted, here = self.search.text().strip(), self._names.index(self.page)
        self._found.hide()
        if not wanted or self.browser.find(wanted):
            return
        for page in self._names[here + 1 :] + self._names[: here + 1]:
            if wanted.casefold() in " ".join(_text(page).split()).casefold():
                self.show_page(page)
                if self.browser.find(wanted):
                    return
        self._found.setText("No page has that.")
        self._found.show()


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def show_manual(window: QWidget, page: str) -> Manual:
    manual = window.findChild(Manual, options=Qt.FindChildOption.FindDirectChildrenOnly) or Manual(window)
    manual.show_page(page)
    manual.show()
    manual.activateWindow()
    manual.browser.setFocus()
    return manual
