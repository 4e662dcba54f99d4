"""All that a batch of drafts could mean to a model, as hashes: terms, spellings of names, and shapes of code."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, code_points
from tagwise.model.features.hashing import Hashes, mix
from tagwise.text import Document, fold, split_words
from tagwise.text.spans import CODE, DIGIT, OTHER, Words
from tagwise.text.words import without_accents

LONGEST_NAME = 4  # Words.
PAIR = np.uint64(1)  # Added to the hash of two joined words, so that "my SQL" is not the term "mysql".
_EXTRA_WORDS = np.arange(LONGEST_NAME)[:, None]
_CODE_WORDS = 100  # The start of a draft's code tells its language as well as the whole.


def spelling(name: str) -> str:
    """What all ways to write a name share: "Node JS", "node.js" and "nodejs" have one spelling."""
    return without_accents(fold("".join(split_words(name)))).replace(".", "").replace("_", "").replace(" ", "")


class Spans(NamedTuple):
    """Hashes, and the words that each stands for."""

    hashes: Array
    first: Array
    last: Array

    @classmethod
    def join(cls, *parts: "Spans") -> "Spans":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Tokens:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.words = words = Words(documents)
        folded = [text.lower() for text in ("", *words.fields, "")]
        lower = code_points("\n".join(folded))
        self._exact = Hashes(lower, (lower > ord(" ")) | (lower == ord("\n")))
        self._spelled = Hashes(code_points("\n".join(map(without_accents, folded))), words.kinds != OTHER)
        self._each = np.arange(len(words))
        self.bare = self._exact.between(words.start + words.dotted, words.end)  # By word, without any leading dot.

        room = words.first_word[1:][words.section] - self._each  # The words left in each word's field.
        extra, first = (room > _EXTRA_WORDS).nonzero()
        last = first + extra
        self._runs = Spans(self._spelled.between(words.start[first], words.end[last]), first, last)
        self._pairs = slice(len(words), extra.searchsorted(2))

    def parts(self) -> tuple[Array, Array, Array]:
        """The word, start and end of the terms within words: `.readCsv` gives .readcsv, read and csv."""
        words, dotted = self.words, self.words.dotted.nonzero()[0]
        with_dot = (dotted, words.start[dotted], words.end[dotted])
        word, start, end = map(np.concatenate, zip(with_dot, words.pieces, strict=True))
        return word, start, end

    def single_terms(self) -> Spans:
        """Each word, then its `parts`."""
        word, start, end = self.parts()
        return Spans.join(Spans(self.bare, self._each, self._each), Spans(self._exact.between(start, end), word, word))

    def pairs(self) -> Spans:
        hashes, first, last = (array[self._pairs] for array in self._runs)
        return Spans(hashes + PAIR, first, last)

    def spellings(self) -> Spans:
        """Runs of a few words, and words without their version number, as in MySQL8."""
        words, (word, start, end) = self.words, self.words.pieces
        versioned = (words.kinds[start] == DIGIT) & (end == words.end[word]) & (start >= words.start[word] + 3)
        versioned &= words.field[word] < CODE
        word, start = word[versioned], start[versioned]
        return Spans.join(self._runs, Spans(self._spelled.between(words.start[word], start), word, word))

    @cached_property
    def gaps(self) -> Array:
        """The punctuation before and after each word, within its field."""
        words = self.words
        start, opening, closing = words.start + words.dotted, words.section_start[:-1] - 1, words.section_start[1:]
        previous, following = opening[words.section], closing[words.section]
        np.maximum(previous[1:], words.end[:-1], out=previous[1:])
        np.minimum(following[:-1], start[1:], out=following[:-1])
        return self._exact.between(np.array([previous, words.end]), np.array([start, following]))

    def shapes(self) -> Spans:
        """Code as keywords and punctuation, whatever its identifiers are called."""
        early = self._each < self.words.first_word[self.words.section] + _CODE_WORDS
        word = (early & (self.words.field == CODE)).nonzero()[0]
        if not len(word):
            return Spans(self.bare[word], word, word)
        before, after = self.gaps.take(word, axis=1)
        case = self.words.kinds[self.words.start[word] + self.words.dotted[word]]
        bare, around = self.bare[word], mix(mix(before, case), after)
        hashes = np.concatenate([bare, after + PAIR, mix(bare, after), mix(before, bare), around])
        word = np.concatenate([word] * 5)
        return Spans(hashes, word, word)
