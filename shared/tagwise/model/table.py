"""A sparse table of rates from terms or tags to tags."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array

# A rate is stored as its square root in one byte, which keeps small rates apart.
RATES = (np.arange(256, dtype=np.float32) / 255) ** 2


def to_bytes(rates: Array) -> Array:
    packed: Array = np.rint(np.sqrt(rates) * 255).astype(np.uint8)
    return packed


def runs(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """For runs of consecutive numbers laid end to end: the run that each number belongs to, and the number."""
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, (starts + lengths - lengths.cumsum())[owner] + np.arange(len(owner))


@dataclass(frozen=True)
class Entries:
    row: Array  # A position among the rows that were asked for.
    tag: Array
    rate: Array

    def matrix(self, rows: int, column_of: Array, columns: int) -> Array:
        """The rates of some tags. `column_of` gives every other tag the column `columns`, which is dropped."""
        dense = np.zeros((rows, columns + 1), np.float32)
        dense[self.row, column_of[self.tag]] = self.rate
        return dense[:, :columns]


@dataclass(frozen=True)
class Table:
    offsets: Array
    tags: Array
    rates: Array

    def look_up(self, rows: Array) -> Entries:
        starts = self.offsets[rows]
        row, entry = runs(starts, self.offsets[rows + 1] - starts)
        return Entries(row, self.tags[entry].astype(np.intp), RATES.take(self.rates[entry]))
