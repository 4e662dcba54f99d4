"""Hides give-away words, so that a model has to learn from the rest."""

from collections.abc import Iterator, Sequence

from tagwise.text.document import Document
from tagwise.text.terms import word_terms
from tagwise.text.words import find_phrase, fold, split_words, word_spans

MASK = "avocado"


def mask(document: Document, words: Sequence[str]) -> Document:
    if not words:
        return document
    return Document(*(_mask(text, words) for text in document))


def _mask(text: str, words: Sequence[str]) -> str:
    parts, position = [], 0
    for start, end in sorted(_give_aways(text, words), key=lambda span: (span[0], -span[1])):
        if start >= position:
            parts += [text[position:start], MASK]
        position = max(position, end)
    return "".join(parts) + text[position:]


def _give_aways(text: str, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The words and phrases, and every identifier with one of them inside, such as `KerasClassifier`."""
    for word in words:
        yield from find_phrase(text, word)
    hidden = set(map(fold, words))
    for word, (start, end) in zip(split_words(text), word_spans(text), strict=True):
        if not hidden.isdisjoint(word_terms(word)):
            yield start + word.startswith("."), end
