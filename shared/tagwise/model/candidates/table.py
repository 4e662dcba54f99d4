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
    tag: Array
    rate: Array


@dataclass(frozen=True)
class Table:
    offsets: Array
    tags: Array
    rates: Array

    def look_up(self, rows: Array) -> Entries:
        ends = self.offsets[1:][rows].astype(np.intp)
        row, entry = runs(ends, ends - self.offsets[rows])
        return Entries(row, self.tags[entry].astype(np.intp), RATES.take(self.rates[entry]))
