"""The files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel and a frozen build carry the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
DOCS = _ROOT / "docs"


def numbered_files(folder: str, suffix: str) -> dict[str, Path]:
    """By name, in order: `10-four-machines.bandit` is `four-machines`."""
    return {path.stem.partition("-")[2]: path for path in sorted((RESOURCES / folder).glob(f"*{suffix}"))}
