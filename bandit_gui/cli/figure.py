"""`bandit-gui run --figure`: the window's own drawing of a plot, without a window."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bandit_gui.core.chart import Chart
from bandit_gui.core.errors import InputError
from bandit_gui.core.figure_look import FIGURE_SUFFIXES, FigureLook
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.system import require_qt

_WORDS = ("title", "caption", "x_label", "y_label")


def add_figure_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("figures")
    group.add_argument("--figure", type=Path, metavar="FILE", help="save the --plot as .pdf, .svg or .png")
    for name in _WORDS:
        group.add_argument(f"--{name.replace('_', '-')}", metavar="TEXT", help="in place of the figure's own")
    group.add_argument("--size", metavar="WxH", help="the figure's size in pixels (1920x1080)")


def look_of(options: Namespace) -> FigureLook:
    """Call it before the run too, so that a mistake costs no wait."""
    given = {name: getattr(options, name) for name in _WORDS if getattr(options, name) is not None}
    if not options.figure:
        if given or options.size:
            raise InputError("--title, --caption, --x-label, --y-label and --size are for a --figure.")
        return FigureLook()
    if options.figure.suffix.lower() not in FIGURE_SUFFIXES:
        raise InputError("--figure: the name must end in .pdf, .svg or .png.")
    if options.size:
        if not (size := re.fullmatch(r"(\d{1,6})\s*[xX×]\s*(\d{1,6})", options.size.strip())):
            raise InputError("--size: write it as 1920x1080.")
        given |= {"width": int(size[1]), "height": int(size[2])}
    require_qt()
    return FigureLook(**given)


def save_figure(chart: Chart, log_x: bool, options: Namespace) -> None:
    if sys.platform == "linux":  # which may have no display; elsewhere Qt has no fonts off screen
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from bandit_gui.ui.app import start_qt
    from bandit_gui.ui.plots.figure import Figure

    start_qt()
    figure = Figure(chart, log_x=log_x, look=look_of(options))
    write_bytes(options.figure, figure.drawn(options.figure.suffix.lower())())
