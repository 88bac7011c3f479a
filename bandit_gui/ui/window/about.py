"""The About box, and the licences behind it."""

from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from bandit_gui import APP_NAME, __version__
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.controls import Button, icon_pixmap
from bandit_gui.ui.widgets.dialogs import run_dialog
from bandit_gui.ui.widgets.layouts import STRETCH, column, row
from bandit_gui.ui.widgets.text import label


def show_about(parent: QWidget) -> None:
    dialog, logo = QDialog(parent), label()
    dialog.setWindowTitle(f"About {APP_NAME}")
    dialog.setMinimumWidth(540)
    logo.setPixmap(icon_pixmap("app", "", 256))
    logo.setScaledContents(True)
    logo.setFixedSize(84, 84)
    words = column(
        label(f"{APP_NAME} {__version__}", role="title"),
        label("When should you try something new, and when stay with what works?", wrap=True),
        label(
            f"It uses no network. Your games, preferences and log are kept in {data_folder()}", "muted", True
        ),
        label("It is built on free software, including Qt, which it uses under the LGPL.", "muted", True),
    )
    close = Button("Close", dialog.accept, role="primary", name="close")
    buttons = row(Button("&Licences…", lambda: _show_licences(dialog), name="licences"), STRETCH, close)
    column(row(column(logo, STRETCH), (words, 1), spacing=16), buttons, on=dialog, margin=18, spacing=14)
    close.setDefault(True)
    close.setFocus()
    run_dialog(dialog)


def _show_licences(parent: QWidget) -> None:
    from bandit_gui.ui.window.notices import notices  # importlib.metadata would slow the start

    texts = notices()
    dialog, parts, page = QDialog(parent), QListWidget(), QTextBrowser()
    dialog.setWindowTitle("Licences")
    dialog.resize(960, 560)
    parts.setAccessibleName("Software")
    parts.addItems(list(texts))
    parts.setFixedWidth(parts.sizeHintForColumn(0) + 40)
    parts.currentTextChanged.connect(lambda title: page.setPlainText(texts[title]))
    parts.setCurrentRow(0)
    page.setAccessibleName("Licence")
    column(
        label(f"{APP_NAME} is built on this software. Choose one to read its licence.", wrap=True),
        (row(parts, (page, 1)), 1),
        row(STRETCH, Button("Close", dialog.accept, role="primary", name="close")),
        on=dialog,
        margin=18,
        spacing=12,
    )
    run_dialog(dialog)
