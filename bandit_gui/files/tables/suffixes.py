"""Which files are tables. Apart from the readers, so that asking does not load them."""

from pathlib import Path

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".ods")
_REFUSED_WITH_ADVICE = (".xls", ".xlsb")
FILTER = f"Tables ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + _REFUSED_WITH_ADVICE
