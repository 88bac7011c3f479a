"""The manual's Python page and the example notebook run, and say what is so."""

import json
import re

from bandit_gui.core.bundled import DOCS


def run_all(pieces):
    names = {"__name__": "__main__"}
    for piece in pieces:
        exec(piece, names)
    return names


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "python.md").read_text("utf-8")
    names = run_all(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    (shown,) = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert str(names["report"]).split()[: len(shown.split())] == shown.split()
    assert (tmp_path / "regret.pdf").read_bytes().startswith(b"%PDF")


def test_the_notebook():
    cells = json.loads((DOCS / "examples" / "tour.ipynb").read_text("utf-8"))["cells"]
    names = run_all("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert names["report"].passed
    assert names["results"].trace("Greedy", names["worst"]).counts[-1].tolist()[1:] == [1, 1]
