"""The words of many drafts at once, as arrays of positions in one text."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from tagwise.arrays import Array, code_points
from tagwise.text.document import Document
from tagwise.text.words import gaps_and_words, without_look_alikes

TITLE, PROSE, CODE, LABELS = range(len(Document._fields))
OTHER, LOWER, UPPER, DIGIT, SIGN = range(5)

_KINDS = np.array(
    [LOWER * c.islower() + UPPER * c.isupper() + DIGIT * c.isdigit() + SIGN * (c in "+#") for c in map(chr, range(128))]
    + [LOWER],  # Any other letter.
    np.uint8,
)


class Words:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.drafts = len(documents)
        self.fields = [without_look_alikes(text) for text in chain.from_iterable(documents)]
        self.text = "\n".join(["", *self.fields, ""])
        self.characters = code_points(self.text)
        lengths = np.fromiter(map(len, gaps_and_words(self.text)), np.intp)
        bounds = lengths.cumsum()
        self.start, self.end = bounds[:-1:2], bounds[1::2]  # By word.
        self.word_or_gap = np.arange(len(lengths), dtype=np.int32).repeat(lengths)  # By character; odd within a word.
        self.inside = (self.word_or_gap & 1).astype(bool)
        # A section is one field of one draft.
        self.section_start = np.array([1, *(len(text) + 1 for text in self.fields)]).cumsum()
        self.first_word = self.start.searchsorted(self.section_start)
        self.section = np.arange(len(self.fields)).repeat(self.first_word[1:] - self.first_word[:-1])
        self.draft, self.field = np.divmod(self.section, len(Document._fields))
        self.dotted = self.characters[self.start] == ord(".")

    def __len__(self) -> int:
        return len(self.start)

    def spelling(self, first: int, last: int) -> str:
        return self.text[self.start[first] : self.end[last]]

    @cached_property
    def kinds(self) -> Array:
        """By character: LOWER, UPPER, DIGIT or SIGN within a word, or else OTHER."""
        kinds: Array = _KINDS.take(self.characters, mode="clip") * self.inside
        return kinds

    @cached_property
    def pieces(self) -> tuple[Array, Array, Array]:
        """The word, start and end of what identifiers are made of: `XMLHttpRequest2` of XML, Http, Request and 2."""
        before, here, after = self.kinds[:-2], self.kinds[1:-1], self.kinds[2:]
        lower = here == LOWER
        capital = (here == UPPER) & (after == LOWER)
        cuts = np.zeros(len(self.kinds), bool)
        cuts[1:-1] = ((before != here) | capital) & ~(lower & (before == UPPER)) & (here != SIGN)
        cuts[self.start] = cuts[self.end] = True
        bounds = cuts.nonzero()[0]
        filled = self.kinds[bounds[:-1]].nonzero()[0]
        start, end = bounds[filled], bounds[filled + 1]
        word = self.word_or_gap[start] >> 1
        partial = (end - start < (self.end - self.start - self.dotted)[word]).nonzero()[0]
        return word[partial].astype(np.intp), start[partial], end[partial]
