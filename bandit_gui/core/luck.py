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
_ONE_IN_BITS = np.float32(1).view(np.uint32)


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
    def first(self) -> Array:
        """Strictly inside (0, 1), from the low half of the bits."""
        return self._low(self._bits)

    @cached_property
    def second(self) -> Array:
        """The same from the high half, and so independent of the first."""
        return self._high(self._bits)

    @cached_property
    def pair(self) -> Array:
        """Both, as (2, rows, runs)."""
        return np.stack(self._halves(self.rows))

    @cached_property
    def exponential(self) -> Array:
        uniform = self._in_turns(self._halves(self._halved_rows()))
        return np.negative(np.log(uniform, out=uniform), out=uniform)

    @cached_property
    def normal(self) -> Array:
        """By the Box-Muller transform, which makes two rows at once."""
        radius, angle = self._halves(self._halved_rows())
        np.log(radius, out=radius)
        radius *= -2
        np.sqrt(radius, out=radius)
        angle *= 2 * np.pi
        return self._in_turns((radius * np.cos(angle), radius * np.sin(angle)))

    @cached_property
    def _bits(self) -> Array:
        return self._stream.bits(self.rows)

    def _halves(self, rows: range) -> tuple[Array, Array]:
        bits = self._stream.bits(rows)
        return self._low(bits), self._high(bits)

    def _low(self, bits: Array) -> Array:
        return self._inside(bits.astype(np.uint32))

    def _high(self, bits: Array) -> Array:
        return self._inside((bits >> np.uint64(32)).astype(np.uint32))

    def _inside(self, halves: Array) -> Array:
        """(k + ½)/2²³ for their top 23 bits, which as the digits of a float32 make 1 + k/2²³."""
        halves >>= np.uint32(9)
        halves |= _ONE_IN_BITS
        uniform = halves.view(np.float32)
        uniform -= np.float32(1 - 2.0**-24)
        return uniform.astype(self._real, copy=False)

    def _halved_rows(self) -> range:
        return range(self.rows.start // 2, (self.rows.stop + 1) // 2)

    def _in_turns(self, even_and_odd: tuple[Array, Array]) -> Array:
        """Interleave draws made for `_halved_rows` into this block's rows."""
        woven = np.stack(even_and_odd, axis=1, dtype=np.float64)
        return woven.reshape(2 * len(woven), -1)[self.rows.start % 2 :][: len(self.rows)]
