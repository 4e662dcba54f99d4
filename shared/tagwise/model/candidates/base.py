"""What every source of candidates offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, totals
from tagwise.model.candidates.pair_table import PairTable
from tagwise.model.features.lexicon import FIELDS, Counts

Features = dict[str, Array]  # Each by variant and slot, or by slot alone where no word bears on it.


def by_field(name: str, values: Array) -> Features:
    return {f"{name} in {field}": value for field, value in zip(FIELDS, values, strict=True)}


class Scores(NamedTuple):
    """Rough chances of being right, which decide what becomes a candidate."""

    draft: Array
    tag: Array
    score: Array

    @classmethod
    def join(cls, *parts: "Scores") -> "Scores":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Candidates:
    """Equally many tags for each draft of a batch, padded with -1. A slot is a place among all of them."""

    def __init__(self, tags: Array, known_tags: int) -> None:
        self.shape, self.size = tags.shape, tags.size
        self.present = tags >= 0
        self.tag = np.maximum(tags, 0).ravel()  # By slot, as is `draft`.
        self.draft = np.arange(len(tags)).repeat(tags.shape[1])
        self._table = PairTable(self.draft, tags.ravel(), len(tags), known_tags + 1)  # Padding takes the last id.

    def find(self, draft: Array, tag: Array) -> tuple[Array, Array]:
        """Which of some tags are among their draft's candidates, and their slots."""
        places = self._table.numbers(draft, tag)
        found = (places > 0).nonzero()[0]
        return found, np.subtract(places[found], 1, dtype=np.intp)

    def total(self, values: Array, slots: Array) -> Array:
        return totals(values, slots, self.size)


class Source(ABC):
    """One part of the model at work on one batch."""

    @abstractmethod
    def propose(self) -> Scores: ...

    @abstractmethod
    def features(self, candidates: Candidates, counts: Counts) -> Features: ...
