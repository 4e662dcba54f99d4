"""Bags of things as sums of their vectors."""

from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np

from tagwise.arrays import Array, product, totals


def tf_idf(counts: Array, idf: Array | float, bag: Array, bags: int) -> Array:
    """Weights that have unit length within each bag, along the last axis."""
    weights: Array = np.log1p(counts) * idf
    weights /= np.sqrt(totals(weights * weights, bag, bags)).take(bag, axis=-1) + 1e-9
    return weights


@dataclass(frozen=True)
class Embeddings:
    """One byte a number, and a scale a row."""

    codes: Array
    scales: Array

    @classmethod
    def of(cls, vectors: Array) -> "Embeddings":
        scales = (np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9) / 127).astype(np.float32)
        return cls(np.rint(vectors / scales).astype(np.int8), scales)

    def vectors(self, ids: Array) -> Array:
        vectors: Array = self.codes.take(ids, axis=0) * self.scales.take(ids, axis=0)
        return vectors

    def pool(self, ids: Array, weights: Array, bag: Array, bags: int) -> Array:
        """The weighted sum of each bag's vectors. The last axis of `weights` gives way to bag and dimension."""
        shape, codes = weights.shape[:-1], self.codes.take(ids, axis=0)
        rows = (weights * self.scales.take(ids)).reshape(prod(shape), len(ids))
        pooled = np.empty((len(rows), bags, codes.shape[1]), np.float32)
        for number, (start, end) in enumerate(pairwise(bag.searchsorted(np.arange(bags + 1)).tolist())):
            pooled[:, number] = product(rows[:, start:end], codes[start:end].astype(np.float32))
        return pooled.reshape(shape + pooled.shape[1:])
