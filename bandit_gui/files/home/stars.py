"""The best result on each level, kept in the names of empty files.

Files are only ever added, so neither a second window nor a crash nor deleting a game can take a star away.
"""

from pathlib import Path

from bandit_gui.files.storage import files_in, write_bytes


class StarBook:
    """`award` never touches the disk, and `write` is safe on any thread."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "stars"
        self._awarded: frozenset[str] = frozenset()

    def best(self) -> dict[str, int]:
        """For each level that was played to its end."""
        names = sorted({path.name for path in files_in(self._folder, "*.[0-3]")} | self._awarded)
        return {name[:-2]: int(name[-1]) for name in names}

    def award(self, level: str, stars: int) -> None:
        self._awarded |= {f"{level}.{stars}"}

    def write(self) -> None:
        for name in self._awarded - {path.name for path in files_in(self._folder, "*")}:
            write_bytes(self._folder / name, b"", make_folder=True)
