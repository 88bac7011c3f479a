"""The challenges that were made on this computer account. A line names one by its key alone."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.core.errors import InputError
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.files.storage import changed_at, files_in, write_bytes


class MadeChallenges(Mapping[str, Challenge]):
    """By key, the newest first, as they were when this was made. A damaged file counts as missing."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "my-challenges"
        paths = sorted(files_in(self._folder, f"*{CHALLENGE.suffix}"), key=changed_at, reverse=True)
        self._paths = {path.stem: path for path in paths}
        self._read: dict[str, Challenge] = {}

    @property
    def has_any(self) -> bool:
        """Unlike counting them, this reads no file."""
        return bool(self._paths)

    def keep(self, challenge: Challenge) -> Path:
        path = self._folder / f"{challenge.key}{CHALLENGE.suffix}"
        write_bytes(path, CHALLENGE.encode(challenge), make_folder=True)
        self._paths = {challenge.key: path} | self._paths
        return path

    def __getitem__(self, key: str) -> Challenge:
        if key not in self._read:
            try:
                self._read[key] = CHALLENGE.load(self._paths[key])
            except InputError:
                raise KeyError(key) from None
        return self._read[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._paths if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
