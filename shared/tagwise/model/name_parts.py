"""Stage 2, loosely: tags whose words occur apart, inflected or inside identifiers."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.lexicon import Reading
from tagwise.model.stages import Candidates, Counts, Describe, Opinion
from tagwise.model.table import Table


@dataclass(frozen=True)
class NameParts:
    stem_of: Array  # By term: the term without its ending, so "plots" and "plotting" give "plot".
    parts: Array  # By part and tag: a stem...
    rarity: Array  # ...and its inverse document frequency, or 0 where the name has no more parts.
    by_rarest_part: Table  # From stems to tags, with a rate that grows with the tag's popularity.


class NamePartsOpinion(Opinion):
    def __init__(self, name_parts: NameParts, reading: Reading, whole: Counts) -> None:
        self._name_parts, self._whole = name_parts, whole
        self._stems = name_parts.stem_of[reading.terms.ids].astype(np.intp)

    def nominate(self, promise: Array) -> None:
        weight_of = np.zeros(len(self._name_parts.stem_of), np.float32)
        weight_of[self._stems] = 0.7
        weight_of[self._stems[self._whole.terms[0, 0] > 0]] = 1
        found = self._name_parts.by_rarest_part.look_up(self._stems)
        rarity = self._name_parts.rarity.take(found.tag, axis=1)
        covered = (weight_of.take(self._name_parts.parts.take(found.tag, axis=1)) * rarity).sum(axis=0)
        promise[found.tag] += found.rate * np.square(np.square(covered / rarity.sum(axis=0)))

    def on(self, candidates: Candidates) -> Describe:
        parts, rarity = self._name_parts.parts[:, candidates.tags], self._name_parts.rarity[:, candidates.tags]
        is_part = (self._stems[:, None] == parts.ravel()).astype(np.float32)
        total = rarity.sum(axis=0) + 1e-6

        def describe(counts: Counts) -> list[Array]:
            times = (counts.terms @ is_part).reshape(*counts.terms.shape[:2], *parts.shape)
            anywhere = times.sum(axis=1, keepdims=True)
            covered = (np.minimum(np.concatenate([times, anywhere], axis=1), 1) * rarity).sum(axis=2)
            repeated = (np.log1p(anywhere) * rarity).sum(axis=2)
            shape = np.stack([total, rarity.max(axis=0), (rarity > 0).sum(axis=0)])
            return [covered / total, repeated / total, total - covered[:, -1:], shape[None]]

        return describe
