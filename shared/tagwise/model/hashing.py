"""Looks up a draft's words, and runs of them, by hash. All at once in NumPy is several times faster than a dict."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagwise.model.arrays import Array

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
_SIEVE_SHIFT = np.uint64(44)


class Hashes:
    """The hash of a text is the sum of its n-th code point times _BASE ** n, from n = 1, modulo 2 ** 64."""

    def __init__(self, words: Sequence[str]) -> None:
        characters = np.frombuffer(f"\0{''.join(words)}".encode("utf-32-le"), np.uint32)
        bounds = np.fromiter([0, *map(len, words)], np.intp, len(words) + 1).cumsum()
        powers = np.full((2, len(characters)), [[_BASE], [_INVERSE]], np.uint64).cumprod(axis=1)
        self._sums = (characters * powers[0]).cumsum()[bounds]
        self._shifts = powers[1, bounds]

    def of_runs(self, length: int) -> Array:
        """The hash of every `length` consecutive words, joined."""
        hashes: Array = (self._sums[length:] - self._sums[:-length]) * self._shifts[:-length]
        return hashes


@dataclass(frozen=True)
class Index:
    hashes: Array  # Sorted.
    ids: Array

    @classmethod
    def of(cls, words: Sequence[str]) -> "Index":
        hashes = Hashes(words).of_runs(1)
        order = hashes.argsort()
        return cls(hashes[order], order.astype(np.int32))

    def find(self, hashes: Array) -> tuple[Array, Array]:
        """The positions of the hashes that it knows, and their ids."""
        likely = self._sieve.take((hashes >> _SIEVE_SHIFT).view(np.int64)).nonzero()[0]
        hashes = hashes[likely]
        places = self.hashes.searchsorted(hashes)
        known = self.hashes.take(places, mode="clip") == hashes
        return likely[known], self.ids[places[known]].astype(np.intp)

    @cached_property
    def _sieve(self) -> Array:
        """Most runs of words mean nothing, and this rules those out without a search."""
        sieve = np.zeros(2 ** (64 - int(_SIEVE_SHIFT)), bool)
        sieve[(self.hashes >> _SIEVE_SHIFT).view(np.int64)] = True
        return sieve
