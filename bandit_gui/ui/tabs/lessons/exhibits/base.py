"""The right-hand side of a step, where its activity takes place."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bandit_gui.ui.plots.view import ChartView
from bandit_gui.ui.widgets.run_bar import RunBar

STARTING = "Starting…"


class Exhibit(QWidget):
    """There is one for each kind of activity, which all steps of that kind share."""

    started_by_button = False  # or else by the student's first move

    began = Signal()  # too late to change the prediction
    ended = Signal(object)  # with its last report, or its finished game
    cleared = Signal()  # for another game

    def prepare(self, activity: Any, ending: Any) -> None:
        """Stop whatever is going on, and show an earlier ending, or what is about to happen."""
        raise NotImplementedError

    def change(self, activity: Any) -> None:
        """The student has changed its setup."""
        self.prepare(activity, None)

    def outcome(self, ending: Any) -> Any:
        """The part of an ending that the activity draws its facts from."""
        return ending

    def invitation(self) -> str:
        """What to do next, where no button starts it. It is asked again after each `began`."""
        return "Now play, on the right."

    def unlock(self, unlocked: bool) -> None:
        """Whether a prediction has been made."""

    def offer_tools(self, is_tinkering: bool, margins: bool) -> None:
        """A reader meets only what has been taught. `margins` says whether margins of error have."""
        for view in self.findChildren(ChartView):
            view.offer_toggles(is_tinkering)
            view.bands_button.setChecked(is_tinkering or margins)

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def run_bar(self) -> RunBar | None:
        return None
