"""The files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel and a frozen build carry the folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
DOCS = _ROOT / "docs"
