"""The words of one slide."""

from enum import Enum
from typing import NamedTuple


class Finding(NamedTuple):
    kind: Enum
    headline: str
    detail: str = ""
