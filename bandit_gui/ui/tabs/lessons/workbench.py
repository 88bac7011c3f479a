"""A step's setup, open to change. It is a copy of its own, so the user's other work is never touched."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.errors import InputError
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.storage import FileFormat
from bandit_gui.files.worlds import WORLD
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.lessons.facts import localised
from bandit_gui.lessons.lesson import Step
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.documents.tab import Shell
from bandit_gui.ui.preferences import recall, remember_work
from bandit_gui.ui.views.setup.panel import SetupPanel
from bandit_gui.ui.views.world.panel import WorldPanel
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.form import Form
from bandit_gui.ui.widgets.layouts import STRETCH, card, column, row
from bandit_gui.ui.widgets.text import label

_FORMATS: dict[type, FileFormat[Any]] = {Experiment: EXPERIMENT, WorldSetup: WORLD}
_DEED = "open a lesson's setup"


class Workbench(QWidget):
    """Changes are remembered under `key` as they are made, so leaving or quitting loses none."""

    changed = Signal()

    def __init__(self, shell: Shell, step: Step, key: str) -> None:
        super().__init__()
        self._shell, self._key, setup = shell, f"lessons/{key}", step.activity.setup
        self.can_be_saved = type(setup) in _FORMATS
        self.original = replace(setup, title=step.title) if self.can_be_saved else setup
        file_format = _FORMATS.get(type(setup)) or FileFormat("setup", "", type(setup))
        self.document = Document(self, file_format, self.original)
        with suppress(InputError):  # nothing is remembered, or the lesson has changed since
            self.document.edit(file_format.decode(recall(self._key, "").encode()), "your earlier changes")
        self.panel = self._make_panel()
        self.reset_button = Button(
            "Start over", self._reset, icon="undo", tooltip="Back to the lesson's values"
        )
        tab = "Compare" if isinstance(setup, Experiment) else "Gridworld"
        self.open_button = Button(
            f"Open in {tab}",
            self._hand_over,
            tooltip="Make this your setup. You are asked about unsaved work.",
        )
        idea = label(f"Try this: {localised(step.try_this)}", "formula", wrap=True)
        column(idea, (self.panel, 1), row(self.reset_button, self.open_button, STRETCH), on=self)
        self.open_button.setVisible(self.can_be_saved)
        self.reset_button.setEnabled(self.document.content != self.original)
        self.document.changed.connect(self._keep)

    def _make_panel(self) -> QWidget:
        setup = self.document.content
        if isinstance(setup, WorldSetup):
            return WorldPanel(self.document)
        if isinstance(setup, Experiment):
            return SetupPanel(self.document)
        self.form = Form(setup)
        self.form.edited.connect(lambda edited: self.document.edit(edited, "change a setting"))
        self.document.changed.connect(lambda: self.form.show_settings(self.document.content))
        return card(self.form, STRETCH, margin=12)

    def _keep(self) -> None:
        is_changed = self.document.content != self.original
        remember_work(
            self._key, self.document.format.encode(self.document.content).decode() if is_changed else ""
        )
        self.reset_button.setEnabled(is_changed)
        self.changed.emit()

    def _reset(self) -> None:
        self.document.edit(self.original, "start over")

    def _hand_over(self) -> None:
        if self._shell.open_setup(self.document.content, _DEED):
            self._shell.say(
                "This is the lesson's setup. Undo, in the Edit menu, brings back the one you had."
            )
