"""All that a batch of drafts could mean to a model, as hashes: terms, spellings of names, and shapes of code."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagwise.arrays import Array, code_points
from tagwise.model.features.hashing import Hashes, mix
from tagwise.text import Document
from tagwise.text.letters import fold, without_accents
from tagwise.text.words import CODE, DIGIT, OTHER, Words, split_words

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
        folded = [text.lower() for text in words.texts]
        lower = code_points("\n".join(folded))
        self._exact = Hashes(lower, (lower > ord(" ")) | (lower == ord("\n")))
        self._spelled = Hashes(code_points("\n".join(map(without_accents, folded))), words.kinds != OTHER)
        self._pieces = word, start, end = words.pieces()

        # Each word, and the terms within words: `.readCsv` gives readcsv, .readcsv, read and csv.
        dotted = words.dotted.nonzero()[0]
        word = np.concatenate([words.number, dotted, word])
        start = np.concatenate([words.start, words.start[dotted] - 1, start])
        end = np.concatenate([words.end, words.end[dotted], end])
        self.single_terms = Spans(self._exact.between(start, end), word, word)
        self.bare = self.single_terms.hashes[: len(words)]  # By word, without any leading dot.

        # Runs of one word come first, then those of two.
        extra, first = (words.first_word[1:][words.section] - words.number > _EXTRA_WORDS).nonzero()
        last, two = first + extra, slice(len(words), extra.searchsorted(2))
        self._runs = Spans(self._spelled.between(words.start[first], words.end[last]), first, last)
        self.pairs = Spans(self._runs.hashes[two] + PAIR, first[two], last[two])

        # The punctuation before and after each word, within its field.
        previous, following = words.section_start[words.section] - 1, words.section_start[1:][words.section]
        np.maximum(previous[1:], words.end[:-1], out=previous[1:])
        np.minimum(following[:-1], words.start[1:], out=following[:-1])
        self.gaps = self._exact.between(np.array([previous, words.end]), np.array([words.start, following]))

    def spellings(self) -> Spans:
        """Runs of a few words, and words without their version number, as in MySQL8."""
        words, (word, start, end) = self.words, self._pieces
        versioned = (words.kinds[start] == DIGIT) & (words.field[word] < CODE)
        if not versioned.any():
            return self._runs
        versioned &= (end == words.end[word]) & (start + words.dotted[word] >= words.start[word] + 3)
        word, start = word[versioned], start[versioned]
        return Spans.join(self._runs, Spans(self._spelled.between(words.start[word], start), word, word))

    def shapes(self) -> Spans:
        """Code as keywords and punctuation, whatever its identifiers are called."""
        words = self.words
        word = ((words.place < _CODE_WORDS) & (words.field == CODE)).nonzero()[0]
        if not len(word):
            return Spans(self.bare[word], word, word)
        bare, before, after = self.bare[word], self.gaps[0][word], self.gaps[1][word]
        around = mix(mix(before, words.kinds[words.start[word]].astype(np.uint64)), after)
        hashes = np.concatenate([bare, after + PAIR, mix(bare, after), mix(before, bare), around])
        word = np.concatenate([word] * 5)
        return Spans(hashes, word, word)
