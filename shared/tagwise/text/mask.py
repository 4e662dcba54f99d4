"""Hides give-away words, so that a model has to learn from the rest."""

from collections.abc import Iterator, Sequence

from tagwise.text.document import Document
from tagwise.text.letters import find_phrase, fold
from tagwise.text.words import Words

MASK = "avocado"


def mask(document: Document, words: Sequence[str]) -> Document:
    return Document(*(_mask(text, words) for text in document)) if words else document


def _mask(text: str, words: Sequence[str]) -> str:
    parts, position = [], 0
    for start, end in sorted(_give_aways(text, words), key=lambda span: (span[0], -span[1])):
        if start >= position:
            parts += [text[position:start], MASK]
        position = max(position, end)
    return "".join(parts) + text[position:]


def _give_aways(text: str, hidden: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The words and phrases, and every identifier with one of them inside, such as `KerasClassifier`."""
    for phrase in hidden:
        yield from find_phrase(text, phrase)
    words, folded = Words([Document(text)]), set(map(fold, hidden))
    for word, start, end in zip(*words.pieces(), strict=True):
        if words.text[start:end].lower() in folded:
            yield words.start[word] - words.section_start[0], words.end[word] - words.section_start[0]
