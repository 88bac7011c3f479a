"""Diagnose it: which of these unnamed curves is that strategy's?"""

from dataclasses import replace

from bandit_gui.casino.charts import CHARTS
from bandit_gui.casino.simulate import result_of
from bandit_gui.lessons.facts import localised
from bandit_gui.lessons.tasks.task import ClueTask, Dice, Question


class Diagnose(ClueTask, frozen=True, kw_only=True, tag="diagnose"):
    chart: str = "regret"

    def question(self, dice: Dice, place: int) -> Question:
        chart = CHARTS[self.chart][1](result_of(self.casino(dice)))
        asked = self.asked(place)
        shuffled = [chart.series[at] for at in dice.permutation(len(chart.series))]
        named = [replace(series, style=at) for at, series in enumerate(shuffled)]
        unnamed = [replace(series, name=f"Curve {at + 1}") for at, series in enumerate(named)]
        right = [series.name for series in named].index(asked)
        # Naming the others too would answer the next questions.
        solved = (
            *unnamed[:right],
            replace(named[right], name=f"{right + 1}: {asked}"),
            *unnamed[right + 1 :],
        )
        return Question(
            prompt=localised(self.clues[asked].prompt),
            picture=replace(chart, series=tuple(unnamed)),
            options=tuple(series.name for series in unnamed),
            right=(right,),
            tempting=min(range(len(named)), key=lambda at: named[at].y[-1]),
            why=f"It is **{unnamed[right].name}**. {localised(self.clues[asked].why)}",
            solved=replace(chart, series=solved),
        )
