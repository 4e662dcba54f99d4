"""What every source of candidates offers.

A key stands for one tag of one draft in a batch. It is the tag's id plus the draft's origin.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, numbering, totals
from tagwise.model.features.lexicon import FIELDS, Counts

# Each by variant, draft and candidate, or what broadcasts to that. Several names share an array along a first axis.
Features = dict[str | tuple[str, ...], Array]
TagIds = Sequence[Sequence[int]]  # For each draft.


def origins_of(drafts: int, known_tags: int) -> Array:
    return np.arange(0, drafts * known_tags, known_tags)


def keys_of(tags: TagIds, known_tags: int) -> Array:
    return np.array([draft * known_tags + tag for draft, some in enumerate(tags) for tag in some], np.intp)


@cache
def by_field(name: str) -> tuple[str, ...]:
    return tuple(f"{name} in {field}" for field in FIELDS)


class Scores(NamedTuple):
    """Rough chances of being right, which decide what becomes a candidate."""

    key: Array
    score: Array

    @classmethod
    def join(cls, *parts: "Scores") -> "Scores":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Candidates:
    """Equally many tags for each draft of a batch. Padding has the key that follows the last draft's."""

    def __init__(self, keys: Array, known_tags: int) -> None:
        padding = len(keys) * known_tags
        self.key, self.tag, self.present = keys, keys % known_tags, keys < padding  # By draft and candidate.
        self._numbers = numbering(keys.ravel(), padding + 1)

    def numbers(self, keys: Array) -> Array:
        """Each key's place among all the candidates, counted from 1, or else 0."""
        return self._numbers[keys].astype(np.intp)

    def total(self, values: Array, keys: Array) -> Array:
        """The sum for each candidate. The last axis of `values` gives way to draft and candidate."""
        sums = totals(values, self.numbers(keys), self.key.size + 1)
        return sums[..., 1:].copy().reshape(values.shape[:-1] + self.key.shape)


class Source(ABC):
    """One part of the model at work on one batch."""

    @abstractmethod
    def propose(self) -> Scores: ...

    @abstractmethod
    def features(self, candidates: Candidates, counts: Counts) -> Features: ...
