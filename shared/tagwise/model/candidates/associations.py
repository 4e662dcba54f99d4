"""Tags that training saw with a term. One example is enough, so this reaches tags that the classifier lacks."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.table import Entries, Table
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.spans import TITLE


@dataclass(frozen=True)
class Associations:
    """From terms to the share of their questions that have a tag."""

    in_title: Table
    anywhere: Table


class AssociationsSource(Source):
    def __init__(self, associations: Associations, reading: Reading, whole: Counts) -> None:
        terms, in_title = reading.terms, whole.terms[TITLE, 0].nonzero()[0]
        by_title = associations.in_title.look_up(terms.id[in_title], terms.draft[in_title])
        self._by_title = by_title._replace(row=in_title[by_title.row])
        self.by_any = associations.anywhere.look_up(terms.id, terms.draft)

    def propose(self) -> Scores:
        title, anywhere = self._by_title, self.by_any
        return Scores.join(
            Scores(title.draft, title.tag, 0.3 * title.rate),
            Scores(anywhere.draft, anywhere.tag, 0.3 * anywhere.rate * anywhere.rate),
        )

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        present = np.minimum(counts.terms, 1)
        title_total, title_peak = _total_and_peak(present[TITLE], self._by_title, candidates)
        total, peak = _total_and_peak(present, self.by_any, candidates)
        return {
            "title association": title_total,
            "strongest title association": title_peak,
            **by_field("association", total),
            **by_field("strongest association", peak),
        }


def _total_and_peak(present: Array, entries: Entries, candidates: Candidates) -> tuple[Array, Array]:
    found, slots = candidates.find(entries.draft, entries.tag)
    rates = present.take(entries.row[found], axis=-1) * entries.rate[found]
    # The 4-norm stands in for the maximum, and is a sum.
    total, fourth_powers = candidates.total(np.array([rates, np.square(np.square(rates))]), slots)
    return np.log(total + 0.02), np.sqrt(np.sqrt(fourth_powers))
