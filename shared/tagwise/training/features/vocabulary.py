"""The words, and pairs of words, that are worth a term of their own. All are known by hash alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array
from tagwise.corpus.batches import batched
from tagwise.model.features.hashing import Index, hash_each, mix
from tagwise.model.features.tokens import PAIR, Spans, Tokens
from tagwise.text import Document
from tagwise.text.filler import GRAMMAR_WORDS

MAX_TERMS = 104_000
_MAX_PAIRS = 26_000
_LEAST_WITH_PAIR = 8


@dataclass(frozen=True)
class Frequencies:
    """How many questions hold each hash."""

    hashes: Array  # Sorted.
    counts: Array

    def of(self, hashes: Array) -> Array:
        places = self.hashes.searchsorted(hashes)
        counts: Array = self.counts.take(places, mode="clip") * (self.hashes.take(places, mode="clip") == hashes)
        return counts


@dataclass(frozen=True)
class Vocabulary:
    words: Frequencies
    terms: Array  # Hashes, commonest first.
    frequency: Array
    split_words: Array  # Pairs, such as "data frame", that are rarer ways to write one word.


def once_a_draft(spans: Spans, tokens: Tokens) -> Spans:
    first = np.unique(mix(spans.hashes, tokens.words.draft[spans.first].astype(np.uint64)), return_index=True)[1]
    return Spans(*(array[first] for array in spans))


def count_vocabulary(documents: Sequence[Document]) -> Vocabulary:
    """Tags play no part in the choice: through it, held-out questions would give their tags away."""
    singles, pairs = [], []
    for batch in batched(documents):
        tokens = Tokens(batch)
        singles.append(once_a_draft(tokens.single_terms, tokens).hashes)
        pair = once_a_draft(tokens.pairs, tokens)
        pairs.append(np.array([pair.hashes, tokens.bare[pair.first], tokens.bare[pair.last]]))
    words = Frequencies(*np.unique(np.concatenate(singles), return_counts=True))
    joined, first, second = np.concatenate(pairs, axis=1)
    joined, example, with_pair = np.unique(joined, return_index=True, return_counts=True)
    joined, example, with_pair = (array[with_pair >= 2] for array in (joined, example, with_pair))
    first, second = first[example], second[example]

    cling = with_pair**2 / np.maximum(1, np.maximum(words.of(first), words.of(second)))
    splits = (words.of(joined - PAIR) > with_pair) & ~np.isin(first, hash_each(sorted(GRAMMAR_WORDS)))
    common = np.flatnonzero((with_pair >= _LEAST_WITH_PAIR) & ~splits)
    common = common[np.argsort(-cling[common], kind="stable")[:_MAX_PAIRS]]
    hashes, frequency = (
        np.concatenate([words.hashes, joined[common]]),
        np.concatenate([words.counts, with_pair[common]]),
    )
    best = np.argsort(-frequency, kind="stable")[: min(MAX_TERMS, (frequency >= 2).sum())]
    return Vocabulary(words, hashes[best], frequency[best], joined[splits])


def with_aliases(index: Index, aliases: Array, originals: Array, overrule: bool = False) -> Index:
    """Each alias gets the id of its original, where the index has that."""
    found, ids = index.find(originals)
    parts = [(index.hashes, index.ids), (aliases[found], ids)]
    return Index.of(*map(np.concatenate, zip(*(parts[::-1] if overrule else parts), strict=True)))
