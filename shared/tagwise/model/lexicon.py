"""Finds the terms and tag names that a model knows in a draft."""

from dataclasses import dataclass
from itertools import accumulate, chain, count

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.hashing import Hashes, Index
from tagwise.model.table import runs
from tagwise.text import Document, split_words
from tagwise.text.terms import word_terms

TITLE, PROSE, CODE = range(3)
FIELDS = 3
LONGEST_NAME = 4
_GAP = " "  # Stands between fields, so that no name spans two.


def plain_words(words: list[str]) -> list[str]:
    """Without letter case, dots or underscores, which is how neighbouring words are joined."""
    return "\n".join(words).lower().replace(".", "").replace("_", "").split("\n")


def spelling(name: str) -> str:
    """What all ways to write a name share: "Node JS", "node.js" and "nodejs" have one spelling."""
    return "".join(plain_words(split_words(name)))


@dataclass(frozen=True)
class Clues:
    """Where known things occur among a draft's words."""

    ids: Array  # Each thing once.
    index: Array  # For each occurrence: its position in `ids`, its field, and the words that it spans.
    field: Array
    start: Array
    end: Array

    @classmethod
    def at(cls, ids: Array, start: Array, end: Array, field_at: Array) -> "Clues":
        distinct, index = np.unique(ids, return_inverse=True)
        return cls(distinct, index, field_at[start], start, end)

    def tally(self, deleted: Array | None = None) -> Array:
        """Occurrences by variant, field and thing. A row of `deleted` marks the words that its variant lacks."""
        size = FIELDS * len(self.ids)
        cells = self.field * len(self.ids) + self.index
        variants = 1 if deleted is None else len(deleted)
        if deleted is not None:
            before = np.zeros((variants, deleted.shape[1] + 1), np.int32)
            deleted.cumsum(axis=1, out=before[:, 1:])
            cells = (cells + size * np.arange(variants)[:, None])[before[:, self.start] == before[:, self.end]]
        counts = np.bincount(cells, minlength=variants * size)
        return counts.astype(np.float32).reshape(variants, FIELDS, len(self.ids))


@dataclass(frozen=True)
class Reading:
    words: list[str]  # Title, prose and code, each followed by a gap.
    field_at: Array
    terms: Clues
    names: Clues


@dataclass(frozen=True)
class Lexicon:
    terms: Index
    names: Index  # Spellings of tags and their synonyms.

    def read(self, document: Document) -> Reading:
        fields = [[*split_words(text), _GAP] for text in (document.title, document.prose, document.code)]
        words = list(chain.from_iterable(fields))
        field_at = np.arange(FIELDS).repeat([len(field) for field in fields])
        plain = Hashes(plain_words(words))
        joined = [plain.of_runs(length) for length in range(1, LONGEST_NAME + 1)]
        return Reading(
            words, field_at, self._find_terms(words, joined[1], field_at), self._find_names(joined, field_at)
        )

    def _find_terms(self, words: list[str], pairs: Array, field_at: Array) -> Clues:
        """Two words joined are a term like any other, so "data frame" is also "dataframe"."""
        distinct = dict(zip(dict.fromkeys(words), count()))
        terms = list(map(word_terms, distinct))
        found, ids = self.terms.find(Hashes(list(chain.from_iterable(terms))).of_runs(1))
        bounds = found.searchsorted(np.fromiter([0, *map(len, terms)], np.intp).cumsum())
        word_at = np.fromiter(map(distinct.get, words), np.intp, len(words))
        term_at, entry = runs(bounds[word_at], bounds[word_at + 1] - bounds[word_at])
        pair_at, pair_ids = self.terms.find(pairs)
        start, end = np.concatenate([term_at, pair_at]), np.concatenate([term_at + 1, pair_at + 2])
        return Clues.at(np.concatenate([ids[entry], pair_ids]), start, end, field_at)

    def _find_names(self, joined: list[Array], field_at: Array) -> Clues:
        found, ids = self.names.find(np.concatenate(joined))
        firsts = np.array([0, *accumulate(map(len, joined))])
        length = firsts.searchsorted(found, "right")
        start = found - firsts[length - 1]
        return Clues.at(ids, start, start + length, field_at)
