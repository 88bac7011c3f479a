"""The About box."""

from PySide6.QtWidgets import QDialog, QWidget

from bandit_gui import APP_NAME, __version__
from bandit_gui.ui.preferences import data_folder
from bandit_gui.ui.widgets.basics import STRETCH, Button, column, icon_pixmap, label, row
from bandit_gui.ui.widgets.dialogs import run_dialog


def show_about(parent: QWidget) -> None:
    dialog, logo = QDialog(parent), label()
    dialog.setWindowTitle(f"About {APP_NAME}")
    logo.setPixmap(icon_pixmap("app", "", 256))
    logo.setScaledContents(True)
    logo.setFixedSize(84, 84)
    words = column(
        label(f"{APP_NAME} {__version__}", role="title"),
        label("When should you try something new, and when stay with what works?", wrap=True),
        label(
            f"It uses no network. Your games, preferences and log are kept in {data_folder()}", "muted", True
        ),
    )
    buttons = row(STRETCH, Button("Close", dialog.accept, role="primary"))
    column(row(column(logo, STRETCH), (words, 1), spacing=16), buttons, on=dialog, margin=18, spacing=14)
    run_dialog(dialog)
