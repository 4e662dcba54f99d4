"""Finds the terms, tag names and code shapes that a model knows in a batch of drafts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, distinct
from tagwise.model.features.hashing import Index
from tagwise.model.features.tokens import Spans, Tokens
from tagwise.text import Document
from tagwise.text.words import CODE, Words

FIELDS = ("title", "prose", "code")  # A code block's label counts as code.
_ID_BITS = 24


class Occurrences:
    """Where known things occur. A cell is one thing in one draft, and cells are in order of draft and id."""

    def __init__(self, index: Index, spans: Spans, words: Words) -> None:
        found, ids = index.find(spans.hashes)
        self.first, self.last = spans.first[found], spans.last[found]  # By occurrence, as are `field` and `cell`.
        self.field = np.minimum(words.field[self.first], CODE)
        keys, self.cell = distinct(words.draft[self.first] << _ID_BITS | ids)
        self.draft, self.id = keys >> _ID_BITS, keys & (1 << _ID_BITS) - 1  # By cell.

    def kept(self, deleted: Array) -> Array:
        """By variant and occurrence: whether its words are still there."""
        before = np.zeros((len(deleted), deleted.shape[1] + 1), np.int32)
        deleted.cumsum(axis=1, out=before[:, 1:])
        kept: Array = before.take(self.first, axis=1) == before.take(self.last + 1, axis=1)
        return kept

    def count(self, deleted: Array | None = None) -> Array:
        """By field, variant and cell. A row of `deleted` marks the words that a variant of the drafts lacks."""
        variants, cells = 1 if deleted is None else len(deleted), len(self.id)
        places = self.field * (variants * cells) + self.cell
        if deleted is not None:
            places = (places + cells * np.arange(variants)[:, None])[self.kept(deleted)]
        counts = np.bincount(places, minlength=len(FIELDS) * variants * cells)
        return counts.astype(np.float32).reshape(len(FIELDS), variants, cells)


class Counts(NamedTuple):
    terms: Array
    names: Array
    shapes: Array
    deleted: Array | None


@dataclass(frozen=True)
class Reading:
    tokens: Tokens
    terms: Occurrences
    names: Occurrences
    shapes: Occurrences

    @property
    def drafts(self) -> int:
        return self.tokens.words.drafts

    def count(self, deleted: Array | None = None) -> Counts:
        return Counts(self.terms.count(deleted), self.names.count(deleted), self.shapes.count(deleted)[CODE], deleted)


@dataclass(frozen=True)
class Lexicon:
    terms: Index  # Words, their parts, and pairs of words.
    names: Index  # Spellings of tags and their synonyms.
    shapes: Index

    def read(self, documents: Sequence[Document]) -> Reading:
        tokens = Tokens(documents)
        return Reading(
            tokens,
            Occurrences(self.terms, Spans.join(tokens.single_terms, tokens.pairs), tokens.words),
            Occurrences(self.names, tokens.spellings(), tokens.words),
            Occurrences(self.shapes, tokens.shapes(), tokens.words),
        )
