"""The words and size of an exported figure."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bandit_gui.core.chart import Chart
from bandit_gui.core.settings import Settings, about

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")

_Words = Annotated[str, Meta(max_length=300)] | None
_SIZE = "A slide is 1920 by 1080. Text and lines grow with the figure."


class FigureLook(Settings, frozen=True, kw_only=True):
    """None stands for the chart's own words, and empty text for none at all."""

    title: Annotated[_Words, about("Title", "Above the plot. Empty: none.", wide=True)] = None
    caption: Annotated[_Words, about("Caption", "Under the title. Empty: none.", wide=True)] = None
    x_label: Annotated[_Words, about("Horizontal axis", "Its label.", wide=True)] = None
    y_label: Annotated[_Words, about("Vertical axis", "Its label.", wide=True)] = None
    width: Annotated[int, about("Width, in pixels", _SIZE, ge=400, le=4800)] = 1920
    height: Annotated[int, about("Height, in pixels", _SIZE, ge=250, le=4800)] = 1080

    def filled(self, chart: Chart) -> Self:
        """With the chart's own words where there are no others."""
        names = ("title", "caption", "x_label", "y_label")
        return replace(
            self, **{name: getattr(chart, name)[:300] for name in names if getattr(self, name) is None}
        )
