"""The peers' view of a question: TF-IDF over its words and their pieces, with the title counted apart as well."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tagwise.text import Document
from tagwise.text.words import split_words

Vector = tuple[NDArray[np.int32], NDArray[np.float32]]  # Columns in order, and their values.

_FEWEST_QUESTIONS = 3
_PIECE = re.compile(r"(?:[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*)(?:\+\+|#)?|\d+")


class TfIdf:
    def __init__(self, title_terms: dict[str, float], text_terms: dict[str, float], title_weight: float) -> None:
        """Each term comes with its inverse document frequency."""
        self.arguments = title_terms, text_terms, title_weight
        self.width = len(title_terms) + len(text_terms)
        length = math.hypot(title_weight, 1)
        self._title = _Block(title_terms, 0, title_weight / length)
        self._text = _Block(text_terms, len(title_terms), 1 / length)

    @classmethod
    def fit(cls, documents: Sequence[Document], title_weight: float) -> "TfIdf":
        titles, texts = [each.title for each in documents], ["\n".join(each) for each in documents]
        return cls(_inverse_frequencies(titles), _inverse_frequencies(texts), title_weight)

    def vector(self, document: Document) -> Vector:
        """Of unit length. The text includes the title, so questions without a body teach its terms too."""
        title, text = self._title.vector(document.title), self._text.vector("\n".join(document))
        return np.concatenate((title[0], text[0])), np.concatenate((title[1], text[1]))

    def forget_words(self) -> None:
        """So that a timed run gains nothing from having met its questions before."""
        self._title.columns_of.cache_clear()
        self._text.columns_of.cache_clear()


class _Block:
    def __init__(self, terms: dict[str, float], first_column: int, length: float) -> None:
        columns = {term: column for column, term in enumerate(terms)}
        self.columns_of = cache(lambda word: [columns[term] for term in _terms(word) if term in columns])
        self._weights = np.array(list(terms.values()), np.float32)
        self._first_column, self._length = first_column, length

    def vector(self, text: str) -> Vector:
        columns = np.fromiter(set(chain.from_iterable(map(self.columns_of, set(split_words(text))))), np.int32)
        columns.sort()
        values = self._weights[columns]
        return columns + self._first_column, values * (self._length / (math.sqrt(values @ values) or 1))


def _terms(word: str) -> set[str]:
    """`.readCsv` gives .readcsv, readcsv, read and csv."""
    if word.isalpha() and word[1:].islower():
        return {word.lower()}
    return {word.lower(), word.lower().lstrip("."), *map(str.lower, _PIECE.findall(word))}


def _inverse_frequencies(texts: Sequence[str]) -> dict[str, float]:
    counts = Counter(term for text in texts for term in set().union(*map(_terms, set(split_words(text)))))
    common = sorted(
        (term for term, count in counts.items() if count >= _FEWEST_QUESTIONS), key=lambda t: (-counts[t], t)
    )
    return {term: round(1 + math.log(len(texts) / counts[term]), 2) for term in common}
