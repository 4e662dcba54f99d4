"""A sparse table of rates from terms or tags to tags."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, runs

# A rate is stored as its square root in one byte, which keeps small rates apart.
RATES = (np.arange(256, dtype=np.float32) / 255) ** 2


def to_bytes(rates: Array) -> Array:
    packed: Array = np.rint(np.sqrt(rates) * 255).astype(np.uint8)
    return packed


class Entries(NamedTuple):
    row: Array  # A position among the rows that were asked for.
    draft: Array
    tag: Array
    rate: Array


@dataclass(frozen=True)
class Table:
    offsets: Array
    tags: Array
    rates: Array

    def look_up(self, rows: Array, drafts: Array) -> Entries:
        """`drafts` says on whose behalf each row is asked for."""
        starts = self.offsets[rows]
        row, entry = runs(starts, self.offsets[rows + 1] - starts)
        return Entries(row, drafts[row], self.tags.take(entry).astype(np.intp), RATES.take(self.rates.take(entry)))
