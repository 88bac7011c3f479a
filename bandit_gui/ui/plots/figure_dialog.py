"""Words and size for an exported figure, with a preview."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QWidget

from bandit_gui.core.figure_look import FIGURE_SUFFIXES, FigureLook
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.plots.figure import Figure
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.dialogs import save_as
from bandit_gui.ui.widgets.fields import commit_typing
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, column, row

_PREVIEW = QSize(600, 400)


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, figure: Figure) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save the figure")
        self.figure = figure
        look = figure.look.filled(figure.chart)
        self.form, self.preview = Form(look), QLabel()
        self.form.setFixedWidth(290)
        self.preview.setFixedSize(_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName("Preview of the figure")
        savers = [
            Button(f"Save as {suffix[1:].upper()}…", partial(self._save, suffix), name=suffix[1:])
            for suffix in FIGURE_SUFFIXES
        ]
        copy, close = Button("Copy", self._copy, name="copy"), Button("Close", self.reject, name="close")
        top = row(column(self.form, STRETCH), self.preview, spacing=14)
        column(top, row(*savers, copy, STRETCH, close), on=self, margin=14, spacing=12)
        self.form.edited.connect(self._show)
        self._show(look)

    def _show(self, look: FigureLook) -> None:
        self.figure = replace(self.figure, look=look)
        fitting = min(_PREVIEW.width() / look.width, _PREVIEW.height() / look.height)
        picture = QPixmap.fromImage(self.figure.image(fitting * self.devicePixelRatio()))
        picture.setDevicePixelRatio(self.devicePixelRatio())
        self.preview.setPixmap(picture)

    def _copy(self) -> None:
        commit_typing()
        QApplication.clipboard().setImage(self.figure.image())
        self.accept()

    def _save(self, suffix: str) -> None:
        commit_typing()
        encode, name = self.figure.drawn(suffix), self.figure.look.title or self.figure.chart.title
        if save_as(self, "figure", name, suffix, lambda path: write_bytes(path, encode())):
            self.accept()
