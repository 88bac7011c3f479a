"""A thought in words: one sentence, and the maths behind it."""

from itertools import combinations

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from bandit_gui.casino.advice import Voice, advice_in_words, formula_in_times, how_to_read, working_shown
from bandit_gui.core.arrays import Array
from bandit_gui.core.words import decimals_apart, fixed, letters, number, percent
from bandit_gui.engine.thinking import Thought
from bandit_gui.strategies.symbols import TYPED, symbols_in
from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.layouts import STRETCH, column, row, scrolling
from bandit_gui.ui.widgets.table_view import Row, TableView
from bandit_gui.ui.widgets.text import label

_IN_TIMES = "Here a payout is a time, so less is better."
_IN_PAYOUTS = "This formula counts the time saved as its payout, so its highest is the quickest."


def _decimals(values: Array) -> int:
    finite = values[np.isfinite(values)]
    return 0 if (finite == finite.round()).all() else decimals_apart(finite)


def columns_written(columns: list[Array]) -> list[list[str]]:
    """Each lines up, with the digits to show how its values differ. Two that add up to a third read so."""
    columns, decimals = list(columns), list(map(_decimals, columns))
    finite = [at for at, values in enumerate(columns) if np.isfinite(values).all() and values.any()]
    for start, step, end in combinations(finite, 3):
        if np.allclose(columns[start] + columns[step], columns[end], rtol=1e-6, atol=0):
            decimals[start] = decimals[step] = decimals[end] = shared = max(decimals[start], decimals[end])
            columns[start], columns[end] = columns[start].round(shared), columns[end].round(shared)
            columns[step] = columns[end] - columns[start]
            break
    return [
        [fixed(value, places) if np.isfinite(value) else number(value) for value in values.tolist()]
        for values, places in zip(columns, decimals, strict=True)
    ]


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
        self.table = TableView("The strategy's working")
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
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
        turned = formula_in_times(thought.formula) if voice.less_is_better else None
        self.formula.setText(turned or thought.formula)
        self.formula.setVisible(bool(thought.formula))
        reason = "" if voice.converts else thought.reason  # whose numbers are bare payouts
        direction = (_IN_TIMES if turned else _IN_PAYOUTS) * voice.less_is_better
        remarks = reason, direction, symbols_in(thought.formula.removeprefix(TYPED))
        self._remarks.setText(" ".join(filter(None, remarks)))
        steps = working_shown(thought, voice)
        columns = {"Choice": "◀ marks its pick."} | dict.fromkeys(steps, "")
        numbers = list(steps.values())
        written = columns_written(numbers)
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
