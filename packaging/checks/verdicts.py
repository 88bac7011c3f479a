"""What every check asks of an installer, and of the app that it installed."""

import json
import shutil
from pathlib import Path

from installers.product import VERSION
from installers.tools import Failure, Process, megabytes, say

NEXT_VERSION = f"{VERSION}.1"
# The next version, which the checks make to upgrade to, does without this file.
DROPPED_FILE = "_internal/bandit_gui/docs/architecture.md"
SHORT_RUN = ("run", "--preset", "four-machines", "--runs", "20", "--json")


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failure(f"expected that {what}")
    say(f"ok: {what}")


def expect_built(installer: Path, system: str, most_megabytes: int | None = None) -> None:
    if not installer.exists():
        raise Failure(f"There is no {installer}. Run: python packaging/build.py {system}")
    if most_megabytes:
        size = megabytes(installer)
        expect(size <= most_megabytes, f"{installer.name} is at most {most_megabytes} MB ({size:.1f})")


def expect_self_test(process: Process, folder: Path, where: str, keep_in: Path | None = None) -> None:
    """`process` is a self-test that writes to `folder`."""
    with process:
        try:
            process.finish()
        except Failure as failure:
            report = folder / "self-test.txt"  # all there is, from a program with no console
            raise Failure(f"{failure}\n{report.read_text('utf-8') if report.exists() else ''}") from None
        finally:
            if keep_in and folder.exists():
                shutil.copytree(folder, keep_in)
    parts = ", ".join((folder / "self-test.txt").read_text(encoding="utf-8").splitlines())
    expect((folder / "compare.png").exists(), f"self-test passes {where} ({parts})")


def expect_results(output: str, what: str) -> None:
    """`output` is from SHORT_RUN."""
    expect(json.loads(output[output.index("{") :])["runs"] == 20, what)


def expect_notices(installed: Path) -> None:
    texts = {path.name: path.read_text("utf-8") for path in installed.rglob("bandit_gui/licences/*.txt")}
    parts = (
        "Qt",
        "Python",
        "numpy",
        "scipy",
        "pyqtgraph",
        "msgspec",
        "python-calamine",
        "charset-normalizer",
    )
    missing = [part for part in parts if not any(name.startswith(f"{part} ") for name in texts)]
    has_lgpl = any("GNU LESSER GENERAL PUBLIC LICENSE" in t for name, t in texts.items() if "Qt" in name)
    expect(
        has_lgpl and not missing, f"the licence notices are there (missing: {', '.join(missing) or 'none'})"
    )
