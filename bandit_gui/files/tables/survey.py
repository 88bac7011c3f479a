"""What each column could be. Only a name or a plain row count rules a column out; the rest is asked."""

from collections import Counter

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.files.tables import names
from bandit_gui.files.tables.column import Column
from bandit_gui.files.tables.names import called, family, is_called
from bandit_gui.files.tables.options import Layout

FEW = 12  # kinds of label, as conditions, prices or outcomes have


class Survey:
    def __init__(self, columns: list[Column]) -> None:
        self.filled = filled = [column for column in columns if column.sample]
        self.people = [column for column in called(filled, names.PERSON) if repeats(column)]
        self._families = Counter(family(column) for column in filled if column.holds_numbers)
        self.amounts = [column for column in filled if column.holds_numbers and not self._is_index(column)]
        self.amounts = [column for column in self.amounts if column.heading] or self.amounts
        # Beside "control", a column of numbers called "treatment" is a machine, not a list of them.
        is_pair = any(names.words_of(column) in ("control", "baseline", "original") for column in filled)
        named = called(filled, names.GROUPING)
        self.named = [c for c in named if not c.holds_numbers or (is_whole(c) and not is_pair)]
        words = [c for c in filled if c.holds_words and c.kinds > 1 and not is_called(c, names.ID)]
        few_rows = [c for c in words if len(c.cells) <= 50]
        self.words = [c for c in words if repeats(c)] or few_rows
        self.codes = [c for c in self.amounts if _is_code(c) and not is_called(c, names.MEASURE)]
        self.periods = list(filter(_is_period, filled))

    def _is_index(self, column: Column) -> bool:
        if is_called(column, names.ID):
            return True
        steps = np.diff(values := column.first_numbers)
        if is_called(column, names.COUNTER) and steps.any() and np.isin(steps, (0, 1, -1)).mean() > 0.7:
            return True
        is_long = len(values) > (3 if column.index == 0 else 5)
        return is_long and values[0] in (0, 1) and (steps == 1).all() and self._stands_alone(column)

    def _stands_alone(self, column: Column) -> bool:
        """Among Ad 1, Ad 2 and Ad 3, odd values are still payouts."""
        return not column.heading or self._families[family(column)] == 1

    def layout(self) -> Layout:
        """The likelier one. Where there is doubt, the questions of "rows" offer "columns" too."""
        has_subjects = called(self.people, names.SUBJECT) and self.named + self.words
        if has_subjects or (self.people and called(self.named, names.CHOICE)):
            return "people"
        are_alike = len({family(column) for column in self.amounts}) == 1 and self.amounts[0].heading
        looks = {_is_code(c) and (is_whole(c), is_binary(c)) for c in self.amounts if c.kinds > 1}
        is_mixed = len(self.amounts) > 1 and (called(self.amounts, names.MEASURE) or len(looks) > 1)
        labels = [c for c in self.words if not is_called(c, names.COUNTER)]
        return "rows" if self.named or labels or (is_mixed and not are_alike) else "columns"

    def suspects(self, machines: list[Column]) -> list[Column]:
        """Those that could as well be ids or dates: they run in step, or are long beside another."""
        found, smallest = [], min((np.abs(c.first_numbers).max(initial=0) for c in machines), default=0)
        for column in filter(self._stands_alone, machines):
            steps = np.diff(values := column.first_numbers)
            is_sorted = np.count_nonzero(steps) >= FEW and ((steps >= 0).all() or (steps <= 0).all())
            in_step = len(steps) > 1 and steps[0] > 0 and np.allclose(steps, steps[0], atol=0)
            could_count = in_step and (len(steps) > 4 or (column.index == 0 and bool(column.heading)))
            is_long = is_whole(column) and (values >= max(1900, 10 * smallest)).all()
            if is_sorted or could_count or (is_long and steps.any()):
                found.append(column)
        return found if len(found) < len(machines) else []


def is_whole(column: Column) -> bool:
    return not (column.first_numbers % 1).any()


def is_binary(column: Column) -> bool:
    return set(column.first_numbers.tolist()) <= {0, 1}


def repeats(column: Column) -> bool:
    """Whether its labels come more than once, as those of machines and people do."""
    return column.kinds <= 0.75 * len(column.sample)


def _is_period(column: Column) -> bool:
    """Whether it says when each pull was made. The date of what came of it would explain any gap away."""
    is_time = is_called(column, names.PERIOD) or not (column.holds_numbers or column.holds_words)
    return is_time and not is_called(column, names.AFTERWARDS) and bool(column.cells.filled.mean() > 0.99)


def period_codes(column: Column) -> Array:
    """Times that hardly repeat are cut down to their dates."""
    return (column.labels if repeats(column) else column.cells.coded(characters=10))[1]


def _is_code(column: Column) -> bool:
    """Whether its numbers come so often that they could stand for machines."""
    most = max(len(column.sample) / 4, 2 * repeats(column))
    return 1 < column.kinds <= most and (column.kinds <= FEW or is_whole(column))
