"""Random numbers that depend on seed, purpose, run and round alone.

Each run has a SplitMix64 sequence (Steele, Lea and Flood, 2014), whose k-th number needs no earlier one.
So no result depends on how work is cut up, on who else is playing, or on numpy's version.
"""

import hashlib
import secrets
from functools import cached_property
from typing import Any

import numpy as np

from bandit_gui.core.arrays import Array

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = ((np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)), (np.uint64(27), np.uint64(0x94D049BB133111EB)))


def new_seed() -> int:
    """A fresh seed, short enough to copy from a slide."""
    return 1 + secrets.randbelow(999_999)


def _key(seed: int, purpose: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed}/{purpose}".encode(), digest_size=8).digest(), "little")


def _mix(bits: Array) -> Array:
    shifted = np.empty_like(bits)
    for shift, factor in _MIXERS:
        bits ^= np.right_shift(bits, shift, out=shifted)
        bits *= factor
    bits ^= np.right_shift(bits, np.uint64(31), out=shifted)
    return bits


def generator(seed: int, purpose: str) -> np.random.Generator:
    """An ordinary numpy generator, for draws that need a varying amount of randomness."""
    return np.random.Generator(np.random.SFC64(_key(seed, purpose)))


class Stream:
    """The luck of some runs, for one purpose such as "payouts"."""

    def __init__(self, seed: int, purpose: str, runs: range) -> None:
        numbers = np.arange(runs.start, runs.stop, dtype=np.uint64)
        self._starts = _mix(numbers * _STEP + np.uint64(_key(seed, purpose)))

    def bits(self, rows: range) -> Array:
        """64 random bits for each row and run."""
        return _mix(np.arange(rows.start, rows.stop, dtype=np.uint64)[:, None] * _STEP + self._starts)

    def block(self, rows: range, precise: bool = False) -> "Noise":
        return Noise(self, rows, precise)


class Noise:
    """Draws of shape (rows, runs), made when first asked for. All kinds come from the same bits.

    Unless `precise`, normal draws are worked out in single precision, which is several times quicker.
    """

    def __init__(self, stream: Stream, rows: range, precise: bool) -> None:
        self.rows = rows
        self._stream = stream
        self._real: Any = np.float64 if precise else np.float32

    @cached_property
    def uniform(self) -> Array:
        """In [0, 1), with 53 bits, so that very rare jackpots keep their true chance."""
        bits = self._stream.bits(self.rows)
        bits >>= np.uint64(11)
        return bits.view(np.int64) * 2.0**-53

    @cached_property
    def pair(self) -> Array:
        """Two independent uniforms strictly inside (0, 1), as (2, rows, runs)."""
        return self._pairs(self.rows)

    @cached_property
    def exponential(self) -> Array:
        uniform = self._in_turns(self._pairs(self._halved_rows()))
        return np.negative(np.log(uniform, out=uniform), out=uniform)

    @cached_property
    def normal(self) -> Array:
        """By the Box-Muller transform, which makes two rows at once."""
        radius, angle = self._pairs(self._halved_rows())
        np.log(radius, out=radius)
        radius *= -2
        np.sqrt(radius, out=radius)
        angle *= 2 * np.pi
        return self._in_turns([radius * np.cos(angle), radius * np.sin(angle)])

    def _pairs(self, rows: range) -> Array:
        halves = self._stream.bits(rows).view(np.uint32)
        halves >>= np.uint32(9)
        both = (
            halves.view(np.int32).reshape(len(rows), -1, 2).transpose(2, 0, 1).astype(self._real, order="C")
        )
        both += 0.5
        both *= 2.0**-23
        return both

    def _halved_rows(self) -> range:
        return range(self.rows.start // 2, (self.rows.stop + 1) // 2)

    def _in_turns(self, even_and_odd: Any) -> Array:
        """Interleave draws made for `_halved_rows` into this block's rows."""
        woven = np.stack(even_and_odd, axis=1, dtype=np.float64)
        return woven.reshape(2 * len(woven), -1)[self.rows.start % 2 :][: len(self.rows)]
