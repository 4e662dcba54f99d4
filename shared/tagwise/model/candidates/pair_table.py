import numpy as np

from tagwise.arrays import Array


class PairTable:
    """Finds pairs of a draft and an id among some given ones, with two look-ups and no search.

    It has columns only for the given ids, since a table of all would be mostly pages that are never used.
    """

    def __init__(self, draft: Array, ids: Array, drafts: int, known_ids: int) -> None:
        self._drafts, numbers = drafts, np.arange(1, len(ids) + 1, dtype=np.min_scalar_type(len(ids)))
        self._column = np.zeros(known_ids, numbers.dtype)
        self._column[ids] = numbers
        self._numbers = np.zeros((len(ids) + 1) * drafts, numbers.dtype)
        self._numbers[self._cells(draft, ids)] = numbers

    def numbers(self, draft: Array, ids: Array) -> Array:
        """Each pair's position among the given ones, counted from 1, or else 0."""
        return self._numbers.take(self._cells(draft, ids))

    def _cells(self, draft: Array, ids: Array) -> Array:
        cells: Array = np.multiply(self._column.take(ids), self._drafts, dtype=np.intp)
        cells += draft
        return cells
