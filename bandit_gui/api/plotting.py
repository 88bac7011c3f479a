"""Draws a `Chart` with matplotlib, in the window's colours and lines."""

from typing import TYPE_CHECKING, Any

import numpy as np

from bandit_gui.core.chart import SERIES_COLOURS, Chart, Series, dashes_of
from bandit_gui.core.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_YARDSTICK = "#586375"  # the Oracle's colour
_MOST_BARS, _FEW_POINTS = 12, 25  # machines that get bars, and points that get a dot each


def draw(chart: Chart, ax: "Axes | None" = None, log: bool = False) -> "Axes":
    try:
        from matplotlib import pyplot, ticker
    except ImportError:
        raise InputError("Plots need matplotlib. Install it with: pip install matplotlib") from None
    if ax is None:
        _, ax = pyplot.subplots(figsize=(8, 4.5), layout="constrained")
    as_bars = 0 < len(chart.categories) <= _MOST_BARS
    drawn = [
        _bars(ax, series, place, len(chart.series)) if as_bars else _curve(ax, series, chart)
        for place, series in enumerate(chart.series)
    ]
    if as_bars:
        ax.set_xticks(range(len(chart.categories)), map(_literal, chart.categories))
    elif chart.categories:
        names = dict(enumerate(map(_literal, chart.categories)))
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        ax.xaxis.set_major_formatter(lambda x, _: names.get(round(x), ""))
    elif log:
        ax.set_xscale("log")
    if divider := chart.divider:
        ax.axvline(divider.x, color=_YARDSTICK, linestyle="--", linewidth=0.8)
        ax.text(
            divider.x, 1, f" {divider.text}", color=_YARDSTICK, va="top", transform=ax.get_xaxis_transform()
        )
    if chart.percent:
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    _set_ranges(ax, chart, log)
    ax.set(xlabel=_literal(chart.x_label), ylabel=_literal(chart.y_label), axisbelow=True)
    if chart.title != chart.y_label:
        ax.set_title(_literal(chart.title))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.3)
    keys = {_literal(s.name): each for s, each in zip(chart.series, drawn, strict=True) if not s.follows}
    ax.legend(
        list(keys.values()),
        list(keys),
        frameon=False,
        loc="upper left",
        bbox_to_anchor=(1, 1),
        handlelength=3,
    )
    return ax


def _literal(text: str) -> str:
    """Between two dollar signs, matplotlib would read a user's name as a formula."""
    return text.replace("$", r"\$")


def _colour(series: Series) -> str:
    return _YARDSTICK if series.style is None else SERIES_COLOURS[series.style % len(SERIES_COLOURS)]


def _curve(ax: "Axes", series: Series, chart: Chart) -> Any:
    colour, dot = _colour(series), "." if len(series.x) <= _FEW_POINTS else ""
    dashes = dashes_of(None if series.follows else series.style)
    (line,) = ax.plot(series.x, series.y, color=colour, linestyle=(0, dashes), marker=dot)
    if series.margin is not None:
        low, high = series.y - series.margin, series.y + series.margin
        ax.fill_between(series.x, low, high, color=colour, alpha=0.16, linewidth=0)
    if series.follows and len(series.x):
        ax.annotate(
            _literal(series.follows), (series.x[-1], series.y[-1]), color=colour, ha="right", va="bottom"
        )
    for mark in chart.marks:
        if mark.series == series.name:
            ax.plot(mark.x, mark.y, "o", color=colour, markeredgecolor="white", markersize=9, zorder=3)
    return line


def _bars(ax: "Axes", series: Series, place: int, count: int) -> Any:
    width = 0.8 / count
    middles = series.x - 0.4 + (place + 0.5) * width
    return ax.bar(middles, series.y, 0.9 * width, yerr=series.margin, color=_colour(series))


def _set_ranges(ax: "Axes", chart: Chart, log: bool) -> None:
    if not chart.categories:
        ax.margins(x=0.02 if chart.marks else 0)
    if chart.y_range:
        low, high = chart.y_range
        ax.set_ylim(low, high + 0.02 * (high - low))
    elif chart.settles_after and not log:
        settled = np.concatenate([series.y[series.x >= chart.settles_after] for series in chart.series])
        if len(settled) and (room := 0.08 * np.ptp(settled)):
            ax.set_ylim(settled.min() - room, settled.max() + room)
