import subprocess
import sys
from xml.etree import ElementTree

import pytest

from bandit_gui.cli import main

RUN = ["run", "--preset", "three-coins", "--runs", "5"]


def test_a_figure_is_saved_without_a_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    look = ["--title", "Week 3", "--y-label", "Belief", "--size", "640x400"]
    plot = ["--plot", "estimates", "--figure", str(tmp_path / "a.SVG")]
    ended = subprocess.run([sys.executable, "-m", "bandit_gui", *RUN, *plot, *look], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
    drawing = ElementTree.parse(tmp_path / "a.SVG")
    assert {"Week 3", "Belief", "Round"} <= {text.text.strip() for text in drawing.iterfind(".//{*}text")}
    assert drawing.getroot().get("viewBox") == "0 0 640 400"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--figure", "a.jpg"], ".pdf, .svg or .png"),
        (["--figure", "a.pdf", "--size", "big"], "1920x1080"),
        (["--figure", "a.pdf", "--size", "9x9"], "at least 400"),
        (["--title", "x"], "for a --figure"),
        (["--plot", "estimates", "--plot-strategy", "Nobody"], "the strategies are"),
    ],
)
def test_mistakes_are_refused_before_the_run(options, cause, capsys):
    assert main([*RUN, *options]) == 2
    said = capsys.readouterr()
    assert cause in said.err and not said.out
