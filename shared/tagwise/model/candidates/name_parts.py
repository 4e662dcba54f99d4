"""Tags whose words occur apart, inflected or inside identifiers."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, distinct, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.pair_table import PairTable
from tagwise.model.candidates.table import Table
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.spans import TITLE

_IN_BODY = 0.7  # The credit for a stem, beside 1 in the title.


@dataclass(frozen=True)
class NameParts:
    stem_of: Array  # By term: the term without its ending, so "plots" and "plotting" give "plot".
    parts: Array  # By tag and part: a stem...
    rarity: Array  # ...and its inverse document frequency, or 0 where the name has no more parts.
    by_rarest_part: Table  # From stems to tags, with a rate that grows with the tag's popularity.

    def of(self, tags: Array) -> tuple[Array, Array]:
        """Stems and rarities, by part and tag."""
        stems, rarity = (table.take(tags, axis=0).T for table in (self.parts, self.rarity))
        return stems.astype(np.intp, order="C"), rarity.astype(np.float32, order="C")

    def overlap(self, tags: Array) -> Array:
        """By draft: how much of the column's name the row's name holds. Versions of one tag hold each other."""
        stems, rarity = (array.reshape(-1, *tags.shape) for array in self.of(tags.ravel()))
        held = (np.where(rarity > 0, stems, -1)[:, None, :, :, None] == stems[None, :, :, None]).any(axis=0)
        overlap: Array = (held * (rarity / (rarity.sum(axis=0) + 1e-6))[:, :, None]).sum(axis=0)
        overlap.reshape(len(tags), -1)[:, :: tags.shape[1] + 1] = 0  # The diagonal.
        return overlap


class NamePartsSource(Source):
    def __init__(self, name_parts: NameParts, reading: Reading, whole: Counts) -> None:
        self._name_parts, self._whole, terms, stride = name_parts, whole, reading.terms, len(name_parts.stem_of)
        keys, stem_of_cell = distinct(terms.draft * stride + name_parts.stem_of[terms.id])
        self._draft, self._stem = np.divmod(keys, stride)
        self._table, self._number = PairTable(self._draft, self._stem, reading.drafts, stride), stem_of_cell + 1

    def propose(self) -> Scores:
        credit = np.full(len(self._stem) + 1, _IN_BODY, np.float32)
        credit[0], credit[self._number[self._whole.terms[TITLE, 0] > 0]] = 0, 1
        found = self._name_parts.by_rarest_part.look_up(self._stem, self._draft)
        stems, rarity = self._name_parts.of(found.tag)
        covered = (credit.take(self._table.numbers(found.draft, stems)) * rarity).sum(axis=0)
        return Scores(found.draft, found.tag, found.rate * np.square(np.square(covered / (rarity.sum(axis=0) + 1e-6))))

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        stems, rarity = self._name_parts.of(candidates.tag)
        numbers = self._table.numbers(candidates.draft, stems)
        times = totals(counts.terms, self._number, len(self._stem) + 1).take(numbers, axis=2)
        anywhere, total = times.sum(axis=0), rarity.sum(axis=0) + 1e-6
        covered = (np.minimum(anywhere, 1) * rarity).sum(axis=1)
        return {
            **by_field("name covered", (np.minimum(times, 1) * rarity).sum(axis=2) / total),
            "name covered": covered / total,
            "name repeated": (np.log1p(anywhere) * rarity).sum(axis=1) / total,
            "name missing": total - covered,
            "name rarity": total,
            "rarest part of name": rarity.max(axis=0),
            "parts of name": (rarity > 0).sum(axis=0),
        }
