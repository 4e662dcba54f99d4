"""Tags that training saw with a term. One example is enough, so this reaches tags that the classifier lacks."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.table import Table
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.words import TITLE


@dataclass(frozen=True)
class Associations:
    """From terms to the share of their questions that have a tag."""

    in_title: Table
    anywhere: Table


class AssociationsSource(Source):
    def __init__(self, associations: Associations, reading: Reading, whole: Counts, origins: Array) -> None:
        terms, in_title = reading.terms, whole.terms[TITLE, 0].nonzero()[0]
        self._by_title = associations.in_title.look_up(terms.id[in_title])
        self.by_any = associations.anywhere.look_up(terms.id)
        self._cell = np.concatenate([in_title[self._by_title.row], self.by_any.row])
        self._key = origins[terms.draft][self._cell] + np.concatenate([self._by_title.tag, self.by_any.tag])

    def propose(self) -> Scores:
        return Scores(self._key, 0.3 * np.concatenate([self._by_title.rate, np.square(self.by_any.rate)]))

    def implied(self, least_rate: float) -> Scores:
        """The tags that any one term so often comes with."""
        often = self.by_any.rate > least_rate
        return Scores(self._key[len(self._by_title.row) :][often], self.by_any.rate[often])

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        present, split = np.sign(counts.terms).take(self._cell, axis=2), len(self._by_title.row)
        # By power, then by the title's table and the other table's three fields, then by variant and entry.
        rates = np.zeros((2, 1 + len(present), *present.shape[1:]), np.float32)
        np.multiply(present[TITLE, :, :split], self._by_title.rate, out=rates[0, 0, :, :split])
        np.multiply(present[..., split:], self.by_any.rate, out=rates[0, 1:, :, split:])
        np.square(np.square(rates[0]), out=rates[1])  # The 4-norm stands in for the maximum, and is a sum.
        sums = candidates.total(rates, self._key)
        return {
            ("title association", *by_field("association")): np.log(sums[0] + 0.02),
            ("strongest title association", *by_field("strongest association")): np.sqrt(np.sqrt(sums[1])),
        }
