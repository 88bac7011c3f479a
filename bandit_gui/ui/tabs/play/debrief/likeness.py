"""Which strategy the person plays like."""

import numpy as np

from bandit_gui.casino.fitting.fit import Fit, fit_person
from bandit_gui.casino.game.knowledge import why_no_fit
from bandit_gui.casino.game.review import Review
from bandit_gui.core.words import counted
from bandit_gui.strategies.situation import Payouts
from bandit_gui.ui.tabs.play.debrief.section import Section
from bandit_gui.ui.views.fits import FitView
from bandit_gui.ui.widgets.job_strip import JobStrip
from bandit_gui.ui.widgets.text import say


class Likeness(Section):
    def __init__(self) -> None:
        self.view, self.task = FitView(), JobStrip("Comparing your choices with the strategies…")
        super().__init__("Which strategy do you play like?", self.task, self.view)
        self.task.done.connect(self._show)
        self.task.failed.connect(self._show_failure)

    def show_review(self, review: Review) -> None:
        game, deal = review.game, review.deal
        self.view.hide()
        self.view.machine = review.wording.theme.machine
        if why := why_no_fit(deal):
            self.task.stop()
            say(self.caption, why)
            return
        own = np.array([not pull.by for pull in game.pulls])
        history = game.you.choices, game.you.paid
        win_above = 0.5 if deal.setup.situation().payouts is Payouts.WIN_OR_LOSE else None
        helped = int((~own).sum())
        remarks = [
            f"Not counted as your choices: {counted(helped, 'pull')} that a strategy made for you."
            * bool(helped),
            # The settings are in payouts, which only someone who made the machines has met.
            review.wording.conversion * (not review.wording.rounds_off),
        ]
        say(self.caption, " ".join(filter(None, remarks)))
        self.task.start(lambda: [fit_person([history], deal.machines, win_above, own)])

    def _show(self, fit: Fit) -> None:
        self.view.show_fit(fit)
        self.view.show()

    def _show_failure(self, why: str) -> None:
        say(self.caption, why or "The comparison was stopped.")
