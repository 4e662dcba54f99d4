"""Tags that training saw with a term. One example is enough, so this reaches tags that the classifier lacks."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.lexicon import TITLE, Reading
from tagwise.model.stages import Candidates, Counts, Describe, Opinion
from tagwise.model.table import Table


@dataclass(frozen=True)
class Associations:
    """From terms to the share of their questions that have a tag."""

    in_title: Table
    anywhere: Table


class AssociationsOpinion(Opinion):
    def __init__(self, associations: Associations, reading: Reading, whole: Counts) -> None:
        self._in_title = np.flatnonzero(whole.terms[0, TITLE])
        self._terms = len(reading.terms.ids)
        self._by_title = associations.in_title.look_up(reading.terms.ids[self._in_title])
        self._by_any = associations.anywhere.look_up(reading.terms.ids)

    def nominate(self, promise: Array) -> None:
        np.add.at(promise, self._by_title.tag, 0.3 * self._by_title.rate)
        np.add.at(promise, self._by_any.tag, 0.3 * self._by_any.rate**2)

    def on(self, candidates: Candidates) -> Describe:
        by_title = self._by_title.matrix(len(self._in_title), candidates.column_of, len(candidates.tags))
        by_any = self._by_any.matrix(self._terms, candidates.column_of, len(candidates.tags))

        def describe(counts: Counts) -> list[Array]:
            present = np.minimum(counts.terms, 1)
            return [*_total_and_peak(present[:, :1, self._in_title], by_title), *_total_and_peak(present, by_any)]

        return describe


def _total_and_peak(present: Array, rates: Array) -> list[Array]:
    # The 4-norm stands in for the maximum, and is a matrix product.
    return [np.log(present @ rates + 0.02), np.sqrt(np.sqrt(present @ np.square(np.square(rates))))]
