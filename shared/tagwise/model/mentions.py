"""Stage 2: tags whose name or synonym the draft spells."""

from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.lexicon import FIELDS, LONGEST_NAME, Reading
from tagwise.model.stages import Candidates, Counts, Describe, Opinion

# How often a name that training never met is right: in the title, the prose and the code.
_USUAL_RATES = np.array([[0.4], [0.2], [0.1]], np.float32)


@dataclass(frozen=True)
class Mentions:
    tag_of: Array  # By name.
    named: Array  # By field and name: the training questions that spell it there...
    right: Array  # ...and those of them that have its tag.


class MentionsOpinion(Opinion):
    def __init__(self, mentions: Mentions, reading: Reading, whole: Counts) -> None:
        self._reading, self._whole = reading, whole
        self._tags = mentions.tag_of[reading.names.ids].astype(np.intp)
        self._named = mentions.named[:, reading.names.ids]
        self._rates = (mentions.right[:, reading.names.ids] + 2 * _USUAL_RATES) / (self._named + 2)

    def nominate(self, promise: Array) -> None:
        np.add.at(promise, self._tags, (self._rates * (self._whole.names[0] > 0)).max(axis=0))

    def on(self, candidates: Candidates) -> Describe:
        is_name_of = (self._tags[:, None] == candidates.tags).astype(np.float32)
        strength, experience, manner = -np.log1p(-self._rates), np.log1p(self._named), self._manner()

        def describe(counts: Counts) -> list[Array]:
            present = np.minimum(counts.names, 1)
            anywhere = present.max(axis=1, keepdims=True)
            by_name = [counts.names, present * strength, present * experience, anywhere * manner, anywhere]
            sums = np.concatenate(by_name, axis=1) @ is_name_of
            times, strengths, rest = sums[:, :FIELDS], sums[:, FIELDS : 2 * FIELDS], sums[:, 2 * FIELDS :]
            return [np.log1p(times), np.log(strengths + 0.002), rest / np.maximum(sums[:, -1:], 1)]

        return describe

    def _manner(self) -> Array:
        """By name: how early it comes, its length in words, and whether it stands outside any longer name."""
        names, field_at = self._reading.names, self._reading.field_at
        length = names.end - names.start
        longest_at = np.zeros(len(field_at), np.intp)
        for offset in range(LONGEST_NAME):
            np.maximum.at(longest_at, np.minimum(names.start + offset, names.end - 1), length)
        earliness = 1 / np.log2(2 + names.start - field_at.searchsorted(names.field))
        alone = longest_at[names.start] == length
        in_title = names.field == 0
        manner = np.zeros((5, len(names.ids)))
        for row, values in zip(
            manner, (earliness * in_title, earliness * ~in_title, length, alone, alone * in_title), strict=True
        ):
            np.maximum.at(row, names.index, values.astype(np.float64))
        return manner.astype(np.float32)
