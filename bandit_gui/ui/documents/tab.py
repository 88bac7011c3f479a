"""What a tab is, and what the window offers it."""

from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.experiment import Experiment
from bandit_gui.gridworld.setup import WorldSetup
from bandit_gui.ui.documents.autosave import Autosave
from bandit_gui.ui.documents.document import Document
from bandit_gui.ui.widgets.run_bar import RunBar

AnyTab = TypeVar("AnyTab", bound="Tab")


class Command(StrEnum):
    SAVE = auto()
    SAVE_AS = auto()
    UNDO = auto()
    REDO = auto()
    PASTE = auto()


Commands: TypeAlias = dict[Command, Callable[[], object]]


class Shell(Protocol):
    setup: Document[Experiment]

    def show_tab(self, kind: type[AnyTab]) -> AnyTab:
        """Bring it to the front."""

    def join(self, challenge: Challenge) -> None:
        """Play a class challenge."""

    def open_lesson(self, name: str) -> None:
        """Bring that lesson to the front."""

    def open_level(self, name: str) -> None:
        """Play that level of the ladder, or go on with its game."""

    def open_setup(self, setup: Experiment | WorldSetup, deed: str) -> bool:
        """Make it the user's own and show it, after asking about unsaved work. `deed` is for Undo."""

    def watch(self, document: Document[Any]) -> None:
        """Give a tab's own document crash recovery, and the question on closing."""

    def warn_of(self, autosave: Autosave) -> None:
        """Show its warning on every tab, for as long as its writes fail."""

    def say(self, text: str) -> None:
        """Show a notice across the top of the window."""


class Tab(QWidget):
    """Built when first shown. List a new one in `ui/window/tab_list.py`."""

    title: ClassVar[str]
    opens: ClassVar[dict[str, str]] = {}  # the suffixes that `open_file` takes, each with its noun
    projects_a_picture: ClassVar[bool] = False  # to which its setup and tables give way in projector mode

    layout_changed = Signal()  # `shows_setup`, `document` or `commands` would now answer differently

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell

    def shows_setup(self) -> bool:
        """Whether the setup panel stands beside it."""
        return True

    def document(self) -> Document[Any] | None:
        """What Save, Undo and Redo act on."""
        return self.shell.setup if self.shows_setup() else None

    def commands(self) -> Commands:
        """What Save and Undo do while there is no document, and what Paste does in place of importing."""
        return {}

    def run_bar(self) -> RunBar | None:
        """What the Run menu acts on."""
        return None

    def manual_page(self) -> str | None:
        """What F1 opens, if not the page named after the tab."""
        return None

    def open_file(self, path: Path) -> None:
        """Open a file with one of the suffixes in `opens`, and tell the user if that fails."""

    def may_close(self) -> bool:
        """Ask about any work that quitting would lose, other than a watched document's."""
        return True

    def shut_down(self) -> None:
        """The window is closing for good."""
