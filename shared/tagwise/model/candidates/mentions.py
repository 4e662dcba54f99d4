"""Tags whose name or synonym the draft spells."""

from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, logit, sigmoid, totals
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.context import context_features
from tagwise.model.features.lexicon import Counts, Reading
from tagwise.model.features.tokens import LONGEST_NAME
from tagwise.text.words import CODE, LABELS, PROSE, TITLE

# How many of two mentions are right, for a name that training never met: in the title, the prose and the code.
_USUALLY_RIGHT = np.array([0.8, 0.4, 0.2], np.float32)[:, None]
_CONTEXT_WORDS = 5_000  # Of a field. No post has more, and it bounds the memory that a draft can take.
_WITHIN_NAME = np.arange(LONGEST_NAME)[:, None]
_WRITTEN_FIELDS = np.array([TITLE, PROSE, LABELS])[:, None, None]
_MANNER = ("early in title", "early in body", "words in mention", "outside longer names", "outside them in title")


@dataclass(frozen=True)
class Mentions:
    tag_of: Array  # By name.
    named: Array  # By name and field: the training questions that spell it there...
    right: Array  # ...and those of them that have its tag.
    context: Array  # What each of the `context_features` adds to the log odds that a mention is right.

    def rates(self, names: Array) -> Array:
        """By field and name: the chance that a question which spells it there has its tag."""
        right, named = _by_field(self.right, names), _by_field(self.named, names)
        rates: Array = np.minimum((right + _USUALLY_RIGHT) / (named + 2), 0.9995)
        return rates


class MentionsSource(Source):
    def __init__(self, mentions: Mentions, reading: Reading, whole: Counts, origins: Array) -> None:
        self._mentions, self._reading, self._whole, names = mentions, reading, whole, reading.names
        self.tags = mentions.tag_of[names.id].astype(np.intp)  # By cell, as are the next two.
        self._key, self._rates = origins[names.draft] + self.tags, mentions.rates(names.id)
        words = reading.tokens.words
        self._field, self._place = words.field[names.first], words.place[names.first]  # By mention.

    def propose(self) -> Scores:
        scores = (self._rates * np.sign(self._whole.names[:, 0])).max(axis=0)
        scores[self._reading.names.cell[self._field == LABELS]] = 1
        return Scores(self._key, scores)

    def features(self, candidates: Candidates, counts: Counts) -> Features:
        present = np.sign(counts.names)
        anywhere = present.max(axis=0, keepdims=True)
        strength = -np.log1p(-self._rates)[:, None]
        experience = np.log1p(_by_field(self._mentions.named, self._reading.names.id))[:, None]
        by_cell = [counts.names, present * strength, present * experience, anywhere * self._manner()[:, None], anywhere]
        sums = candidates.total(np.concatenate(by_cell), self._key)
        return {
            by_field("mentions"): np.log1p(sums[:3]),
            by_field("mention strength"): np.log(sums[3:6] + 0.002),
            (*by_field("mention experience"), *_MANNER, "mentioned"): sums[6:] / np.maximum(sums[-1], 1),
            **self._in_context(candidates, counts),
        }

    def _manner(self) -> Array:
        """By feature of `_MANNER` and cell."""
        names, words = self._reading.names, self._reading.tokens.words
        length = (names.last - names.first + 1).astype(np.float32)
        within = np.minimum(names.first + _WITHIN_NAME, names.last).ravel()
        longest_at = totals(np.concatenate([length] * LONGEST_NAME), within, len(words), np.maximum)
        alone, in_title = longest_at[names.first] == length, self._field == TITLE
        earliness = 1 / np.log2(self._place + 2)
        values = np.array([earliness * in_title, earliness * ~in_title, length, alone, alone & in_title], np.float32)
        return totals(values, names.cell, len(names.id), np.maximum)

    def _in_context(self, candidates: Candidates, counts: Counts) -> Features:
        names, weights = self._reading.names, self._mentions.context
        keys = self._key[names.cell]
        mentions = (candidates.numbers(keys) * ((self._field != CODE) & (self._place < _CONTEXT_WORDS))).nonzero()[0]
        rates = self._rates[names.field[mentions], names.cell[mentions]]
        places = context_features(self._reading, mentions, rates, len(weights).bit_length() - 1)
        shift = weights.take(places).astype(np.float32).sum(axis=0)
        chance = sigmoid(logit(rates) + shift)
        in_field = (self._field[mentions] == _WRITTEN_FIELDS).astype(np.float32)
        if counts.deleted is not None:
            in_field = in_field * names.kept(counts.deleted)[:, mentions]
        sums = candidates.total(np.array([in_field, in_field * shift, in_field * chance**4]), keys[mentions])
        times, best = sums[0], np.sqrt(np.sqrt(sums[2]))
        return {
            ("context in title", "context in prose"): sums[1, :2] / np.maximum(times[:2], 1),
            ("best mention in title", "best mention in prose"): best[:2],
            "declared": np.sign(times[2]),
            "best declaration": best[2],
        }


def _by_field(table: Array, names: Array) -> Array:
    return table.take(names, axis=0).T.astype(np.float32, order="C")
