"""A thought in words: one sentence, and the maths behind it."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.casino.advice import Voice, advice_in_words, how_to_read, working_shown
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import decimals_apart, fixed, letters, number, percent
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.symbols import TYPED, symbols_in
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.table_view import Row, Table
from bandit_gui.ui.widgets.text import label

_TURNED = "The formula looks for the highest payout, which here is the shortest time."


def _written(values: Array) -> list[str]:
    """A column that lines up, with enough digits to show how its values differ."""
    finite = values[np.isfinite(values)]
    whole = (finite == finite.round()).all()
    decimals = 0 if whole else decimals_apart(finite)
    return [fixed(value, decimals) if np.isfinite(value) else number(value) for value in values.tolist()]


class Saying(QWidget):
    """Of a fixed height, so that a long sentence scrolls and does not move the machines."""

    def __init__(self) -> None:
        super().__init__()
        self.advice, self.guide = label(role="heading", wrap=True), label(role="muted", wrap=True)
        words = scrolling(self.advice, self.guide, STRETCH, spacing=2)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column(words, on=self)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, round(3.6 * self.fontMetrics().height()))

    def show_thought(self, thought: Thought, voice: Voice, preface: str = "") -> None:
        self.say(f"{preface} {advice_in_words(thought, voice)}".strip(), how_to_read(thought, voice))

    def say(self, advice: str, guide: str = "") -> None:
        self.advice.setText(advice)
        self.guide.setText(guide)


class Working(QWidget):
    """Folded away until its `button`, which stands elsewhere, is checked."""

    def __init__(self) -> None:
        super().__init__()
        self.formula, self._remarks = label(role="formula", wrap=True), label(role="muted", wrap=True)
        self.button = Button("Maths", role="quiet", tooltip="Show its formula and its numbers")
        self.button.setCheckable(True)
        self.table = Table("The strategy's working")
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectRows)
        words = scrolling(self.formula, self._remarks, STRETCH, spacing=4)
        for part in (words, self.table):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row((words, 2), (self.table, 3), on=self, spacing=10)
        self.hide()
        self.button.toggled.connect(self.setVisible)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, round(7.8 * self.fontMetrics().height()))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def clear(self) -> None:
        self.formula.hide()
        self._remarks.clear()
        self.table.hide()

    def show_thought(self, thought: Thought, voice: Voice) -> None:
        self.formula.setText(thought.formula)
        self.formula.setVisible(bool(thought.formula))
        reason = "" if voice.converts else thought.reason  # whose numbers are bare payouts
        remarks = reason, _TURNED * voice.less_is_better, symbols_in(thought.formula.removeprefix(TYPED))
        self._remarks.setText(" ".join(filter(None, remarks)))
        steps = working_shown(thought, voice)
        columns = {"Choice": "◀ marks its pick."} | dict.fromkeys(steps, "")
        numbers, written = list(steps.values()), [_written(values) for values in steps.values()]
        if thought.chances is not None and (thought.chances.max() < 1 or thought.repeats):
            columns["Chance"] = (
                f"How often it picks each one from here, in {number(thought.repeats)} sets of draws."
                if thought.repeats
                else "How likely it was to pick each one, given the numbers to the left."
            )
            numbers.append(thought.chances)
            written.append([percent(each, 0 if thought.repeats else 1) for each in numbers[-1].tolist()])
        rows = []
        for place in range(len(thought.n)):
            name = letters(place) + " ◀" * (place == thought.choice)
            cells = [name, *(texts[place] for texts in written)]
            rows.append(Row(cells, [name, *(float(values[place]) for values in numbers)]))
        self.table.show()
        self.table.show_rows(columns, rows)
        self.table.selectRow([row.values[0] for row in self.table.rows].index(rows[thought.choice].values[0]))
        self.table.scrollTo(self.table.currentIndex())
