"""`python -m tests.benchmarks [SECTION ...]` prints figures as Markdown, and fails if a target is missed."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SECTIONS = sorted({path.stem for path in Path(__file__).parent.glob("[a-z]*.py")} - {"baseline", "harness"})


def print_section(name):
    print(f"\n### {name}\n\n| Measure | Result | Target | Remark |\n|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BANDIT_GUI_HOME"] = folder
        for figure in importlib.import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            limits = (("≥", figure.at_least), ("≤", figure.at_most))
            target = " ".join(f"{sign} {limit:g}" for sign, limit in limits if limit is not None)
            result = f"{float(f'{figure.value:.3g}'):,.10g} {figure.unit}" + " **missed**" * figure.missed
            print(f"| {figure.name} | {result} | {target} | {figure.remark} |", flush=True)
            missed |= figure.missed
    return missed


def main(names):
    if unknown := set(names) - set(SECTIONS):
        return f"No section {', '.join(unknown)}. There are: {', '.join(SECTIONS)}."
    if len(names) == 1:
        return int(print_section(names[0]))
    # A process for each, so that none inherits another's caches or heap.
    return max(
        subprocess.call([sys.executable, "-m", "tests.benchmarks", name]) for name in names or SECTIONS
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
