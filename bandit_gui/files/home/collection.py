"""A teacher's collected work, as it is kept between launches."""

import os
from collections.abc import Sequence, Set
from pathlib import Path
from typing import Self

from bandit_gui.core.settings import Settings
from bandit_gui.files.collecting.pile import Source
from bandit_gui.files.storage import FileFormat


class Collection(Settings, frozen=True, kw_only=True):
    pastes: tuple[str, ...]
    paths: tuple[bytes, ...]  # a file's name need not be valid text
    unticked: tuple[str, ...]

    @classmethod
    def of(cls, sources: Sequence[Source], unticked: Set[str]) -> Self | None:
        """None if the teacher's own files hold all of it."""
        pastes = tuple(each.encode(errors="replace").decode() for each in sources if isinstance(each, str))
        paths = tuple(os.fsencode(each.absolute()) for each in sources if isinstance(each, Path))
        is_work = pastes or (paths and unticked)
        return cls(pastes=pastes, paths=paths, unticked=tuple(sorted(unticked))) if is_work else None

    @property
    def sources(self) -> list[Source]:
        return [*self.pastes, *(Path(os.fsdecode(each)) for each in self.paths)]


COLLECTION = FileFormat("collection of results", ".bandit-collection", Collection)
