"""Tags whose name or synonym the draft spells."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, logit, sigmoid
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.context import context_features
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.model.features.tokens import LONGEST_NAME
from tagwise.text.spans import CODE, LABELS, PROSE, TITLE

# How often a name that training never met is right: in the title, the prose and the code.
_USUAL_RATES = np.array([0.4, 0.2, 0.1], np.float32)
_CONTEXT_WORDS = 5_000  # Of a field. No post has more, and it bounds the memory that a draft can take.
_WITHIN_NAME = np.arange(LONGEST_NAME)[:, None]


@dataclass(frozen=True)
class Mentions:
    tag_of: Array  # By name.
    named: Array  # By name and field: the training questions that spell it there...
    right: Array  # ...and those of them that have its tag.
    context: Array  # What each of the `context_features` adds to the log odds that a mention is right.

    def rates(self, names: Array) -> Array:
        """By field and name: the chance that a question which spells it there has its tag."""
        right, named = (table.take(names, axis=0).astype(np.float32) for table in (self.right, self.named))
        rates: Array = ((right + 2 * _USUAL_RATES) / (named + 2)).T
        return np.minimum(rates, 0.9995, order="C")


class MentionsSource(Source):
    def __init__(self, mentions: Mentions, reading: Reading, whole: Counts) -> None:
        self._mentions, self._reading, self._whole = mentions, reading, whole
        self.tags = mentions.tag_of[reading.names.id].astype(np.intp)  # By cell.
        self._rates = mentions.rates(reading.names.id)

    def propose(self) -> Scores:
        names = self._reading.names
        scores = (self._rates * (self._whole.names[:, 0] > 0)).max(axis=0)
        scores[names.cell[self._reading.tokens.words.field[names.first] == LABELS]] = 1
        return Scores(names.draft, self.tags, scores)

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        names = self._reading.names
        cells, slots = candidates.find(names.draft, self.tags)
        mentions, mention_slots = candidates.find(names.draft[names.cell], self.tags[names.cell])
        times = counts.names.take(cells, axis=2)
        present = np.minimum(times, 1)
        anywhere = present.max(axis=0, keepdims=True)
        strength = -np.log1p(-self._rates.take(cells, axis=1))[:, None]
        experience = np.log1p(self._mentions.named.take(names.id[cells], axis=0), dtype=np.float32).T[:, None]
        manner = self._manner(mentions).take(cells, axis=1)[:, None]
        by_cell = [times, present * strength, present * experience, anywhere * manner, anywhere]
        sums = candidates.total(np.concatenate(by_cell), slots)
        means = sums[6:] / np.maximum(sums[-1], 1)
        return {
            **by_field("mentions", np.log1p(sums[:3])),
            **by_field("mention strength", np.log(sums[3:6] + 0.002)),
            **by_field("mention experience", means[:3]),
            **dict(zip(_MANNER, means[3:-1], strict=True)),
            "mentioned": means[-1],
            **self._in_context(mentions, mention_slots, candidates, counts),
        }

    def _manner(self, mentions: Array) -> Array:
        """By feature of `_MANNER` and cell."""
        names, words = self._reading.names, self._reading.tokens.words
        lengths, longest_at = names.last - names.first + 1, np.zeros(len(words), np.intp)
        within = np.minimum(names.first + _WITHIN_NAME, names.last).ravel()
        np.maximum.at(longest_at, within, np.concatenate([lengths] * LONGEST_NAME))
        first, length = names.first[mentions], lengths[mentions]
        earliness = 1 / np.log2(2 + first - words.first_word[words.section[first]])
        alone, in_title = longest_at[first] == length, names.field[mentions] == TITLE
        values = np.array([earliness * in_title, earliness * ~in_title, length, alone, alone & in_title], np.float32)
        manner = np.zeros((len(values), len(names.id)), np.float32)
        cells = names.cell[mentions] + len(names.id) * np.arange(len(values))[:, None]
        np.maximum.at(manner.reshape(-1), cells.ravel(), values.ravel())
        return manner

    def _in_context(self, mentions: Array, slots: Array, candidates: Candidates, counts: Counts) -> Features:
        names, weights = self._reading.names, self._mentions.context
        words, first = self._reading.tokens.words, names.first[mentions]
        field = words.field[first]
        written = ((field != CODE) & (first < words.first_word[words.section[first]] + _CONTEXT_WORDS)).nonzero()[0]
        mentions, slots, field = mentions[written], slots[written], field[written]
        rates = self._rates[names.field[mentions], names.cell[mentions]]
        places = context_features(self._reading, mentions, rates, len(weights).bit_length() - 1)
        shift = weights.take(places).sum(axis=0, dtype=np.float32)
        chance = sigmoid(logit(rates) + shift)
        kept = np.ones((1, len(mentions)), bool) if counts.deleted is None else names.kept(counts.deleted)[:, mentions]
        in_field = np.array([field == TITLE, field == PROSE, field == LABELS], np.float32)[:, None] * kept
        times, shifts, peaks = candidates.total(np.array([in_field, in_field * shift, in_field * chance**4]), slots)
        shifts, peaks = shifts / np.maximum(times, 1), np.sqrt(np.sqrt(peaks))
        return {
            "context in title": shifts[0],
            "context in prose": shifts[1],
            "best mention in title": peaks[0],
            "best mention in prose": peaks[1],
            "declared": np.minimum(times[2], 1),
            "best declaration": peaks[2],
        }


_MANNER = ("early in title", "early in body", "words in mention", "outside longer names", "outside them in title")
