"""The words and phrases of one draft that could be evidence, with a cheap guess at how each bears on each tag."""

from collections.abc import Mapping

import numpy as np

from tagwise.arrays import Array, distinct, totals
from tagwise.model.candidates.proposer import Proposal
from tagwise.model.features.hashing import hash_each
from tagwise.model.features.lexicon import Occurrences
from tagwise.text import Document
from tagwise.text.filler import GRAMMAR_WORDS

_LIKELY = 0.1  # The confidence from which a spelled name counts as its tag.
_GRAMMAR = np.sort(hash_each(sorted(GRAMMAR_WORDS)))


class Phrases:
    """Each distinct word, then each name of several words that spells a likely tag."""

    def __init__(self, proposal: Proposal, confidence: Mapping[int, float], shown: Array) -> None:
        reading, self._shown = proposal.reading, shown
        self._words, self._names = reading.tokens.words, reading.names
        hashes, self._first, self._word_at = np.unique(reading.tokens.bare, return_index=True, return_inverse=True)
        likely = np.array([confidence.get(tag, 0) for tag in proposal.mentions.tags.tolist()], float)
        likely += (proposal.mentions.tags[:, None] == shown).any(axis=1) * _LIKELY
        mentions = (likely[reading.names.cell] > _LIKELY).nonzero()[0]
        first, last = reading.names.first[mentions], reading.names.last[mentions]
        self._long = mentions[last > first]
        cells, self._phrase_of = distinct(reading.names.cell[self._long])
        phrase = self._word_at[first]
        phrase[last > first] = len(hashes) + self._phrase_of

        # By tag and phrase: what the terms and shapes of a word do to the tag, and what a name says of it.
        pull = self._by_word(reading.terms, proposal.classifier.pulls(shown))
        pull += self._by_word(reading.shapes, proposal.language.pulls(shown))
        seen_with = self._by_word(reading.terms, self._associations(proposal))
        pull, seen_with = (np.concatenate([a, np.zeros((len(shown), len(cells)))], axis=1) for a in (pull, seen_with))
        implied = np.zeros(pull.shape)
        np.maximum.at(implied.T, phrase, self._implied(proposal, likely)[reading.names.cell[mentions]])
        self.leads: Array = pull / (np.abs(pull).max(axis=1, keepdims=True) + 1e-6)
        self.leads = (
            np.where(implied + seen_with > 0.15, np.maximum(self.leads, 0), self.leads) + 2 * implied + seen_with
        )

        # Grammar weighs only through the word beside it, which has the credit already. `this` can be the topic, though.
        telling = (_GRAMMAR.take(_GRAMMAR.searchsorted(hashes), mode="clip") != hashes) | (implied.max(axis=0) > 0.9)[
            : len(hashes)
        ]
        # Nor does a word that occurs only within a phrase add anything to it.
        outside = ~self.places(len(hashes) + np.arange(len(cells))).any(axis=0)
        self.leads[:, : len(hashes)] *= telling & (np.bincount(self._word_at, outside, len(hashes)) > 0)

    def places(self, phrases: Array) -> Array:
        """By phrase and word of the draft: whether the word belongs to an occurrence of the phrase."""
        places: Array = phrases[:, None] == self._word_at
        row, which = (phrases[:, None] == len(self._first) + self._phrase_of).nonzero()
        first, last = self._names.first[self._long[which]], self._names.last[self._long[which]]
        for offset in range((last - first).max(initial=-1) + 1):
            places[row, np.minimum(first + offset, last)] = True
        return places

    def spell(self, phrase: int, document: Document) -> str:
        words = self._words
        if phrase < len(self._first):
            first = last = self._first[phrase]
        else:
            mention = self._long[(self._phrase_of == phrase - len(self._first)).argmax()]
            first, last = self._names.first[mention], self._names.last[mention]
        offset = words.section_start[words.field[first]]
        start, end = words.start[first] - words.dotted[first] - offset, words.end[last] - offset
        text = " ".join(document[words.field[first]][start:end].split())
        # The dot belongs to ".NET" and ".py", but not to the method in "df.groupby".
        if words.dotted[first] and first == last and (len(text) > 4 or not words.dotted[self._word_at == phrase].all()):
            return text[1:]
        return text

    def _by_word(self, found: Occurrences, by_cell: Array) -> Array:
        """Shares each cell's values out among the words that it occurs in."""
        shares = (by_cell.T / np.bincount(found.cell)).astype(np.float32)
        return totals(shares.take(found.cell, axis=1), self._word_at[found.first], len(self._first))

    def _associations(self, proposal: Proposal) -> Array:
        entries, rates = proposal.associations.by_any, np.zeros((len(proposal.reading.terms.id), len(self._shown)))
        entry, tag = (entries.tag[:, None] == self._shown).nonzero()
        rates[entries.row[entry], tag] = entries.rate[entry] ** 2
        return rates

    def _implied(self, proposal: Proposal, likely: Array) -> Array:
        """By spelled name and tag: 1 for the tag's own name, or else how surely the name's tag brings it along."""
        named, graph = proposal.mentions.tags, proposal.proposer.graph
        cells = (likely > _LIKELY).nonzero()[0]
        beside = graph.neighbours.look_up(named[cells])
        entry, tag = (beside.tag[:, None] == self._shown).nonzero()
        implied: Array = (named[:, None] == self._shown).astype(float)
        cell = cells[beside.row[entry]]
        implied[cell, tag] = beside.rate[entry] * likely[cell]
        return implied
