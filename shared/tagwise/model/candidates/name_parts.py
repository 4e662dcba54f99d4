"""Tags whose words occur apart, inflected or inside identifiers."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, numbering, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.table import Table
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.text.words import TITLE

_IN_BODY = 0.7  # The credit for a stem, beside 1 in the title.


@dataclass(frozen=True)
class NameParts:
    stem_of: Array  # By term: the term without its ending, so "plots" and "plotting" give "plot".
    parts: Array  # By tag and part: a stem...
    rarity: Array  # ...and its inverse document frequency, or 0 where the name has no more parts.
    by_rarest_part: Table  # From stems to tags, with a rate that grows with the tag's popularity.

    def of(self, tags: Array) -> tuple[Array, Array]:
        """Stems and rarities, by part and tag."""
        first = (tags.ndim, *range(tags.ndim))
        stems, rarity = self.parts.take(tags, axis=0).transpose(first), self.rarity.take(tags, axis=0).transpose(first)
        return stems.astype(np.intp, order="C"), rarity.astype(np.float32, order="C")

    def overlap(self, tags: Array) -> Array:
        """By draft: how much of the column's name the row's name holds. Versions of one tag hold each other."""
        stems, rarity = self.of(tags)
        held = (np.where(rarity > 0, stems, -1)[:, None, :, :, None] == stems[None, :, :, None]).any(axis=0)
        overlap: Array = (held * (rarity / (rarity.sum(axis=0) + 1e-6))[:, :, None]).sum(axis=0)
        overlap.reshape(len(tags), -1)[:, :: tags.shape[1] + 1] = 0  # The diagonal.
        return overlap


class NamePartsSource(Source):
    def __init__(self, name_parts: NameParts, reading: Reading, whole: Counts, origins: Array) -> None:
        self._name_parts, self._whole, self._origins, self._terms = name_parts, whole, origins, reading.terms
        self._stem = name_parts.stem_of[reading.terms.id].astype(np.intp)  # By cell.
        # A table by stem and draft, with rows only for the batch's stems. A draft's cells of one stem get one number.
        self._rows = numbering(self._stem, len(name_parts.stem_of))
        places = self._places(self._stem, reading.terms.draft)
        self._numbers = numbering(places, (len(places) + 1) * reading.drafts)
        self._number = self._numbers[places].astype(np.intp)

    def propose(self) -> Scores:
        credit = np.zeros(len(self._stem) + 1, np.float32)
        credit[self._number], credit[self._number[self._whole.terms[TITLE, 0].nonzero()]] = _IN_BODY, 1
        cells = credit[1:].astype(bool).nonzero()[0]
        found = self._name_parts.by_rarest_part.look_up(self._stem[cells])
        draft, (stems, rarity) = self._terms.draft[cells][found.row], self._name_parts.of(found.tag)
        covered = (credit.take(self._numbers[self._places(stems, draft)]) * rarity).sum(axis=0)
        share = covered / (rarity.sum(axis=0) + 1e-6)
        return Scores(self._origins[draft] + found.tag, found.rate * np.square(np.square(share)))

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        stems, rarity = self._name_parts.of(candidates.tag)
        numbers = self._numbers[self._places(stems, np.arange(len(self._origins))[:, None])]
        times = totals(counts.terms, self._number, len(self._stem) + 1).take(numbers, axis=2)
        anywhere, total = times.sum(axis=0, keepdims=True), rarity.sum(axis=0) + 1e-6
        covered = (np.concatenate([np.sign(times), np.sign(anywhere), np.log1p(anywhere)]) * rarity).sum(axis=2)
        return {
            (*by_field("name covered"), "name covered", "name repeated"): covered / total,
            "name missing": total - covered[3],
            "name rarity": total,
            "rarest part of name": rarity.max(axis=0),
            "parts of name": np.sign(rarity).sum(axis=0),
        }

    def _places(self, stems: Array, draft: Array) -> Array:
        places: Array = self._rows[stems].astype(np.intp) * len(self._origins) + draft
        return places
