"""The words behind a tag, found by deleting each likely word from the draft and asking the whole model again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from tagwise.model.arrays import Array
from tagwise.model.lexicon import Reading
from tagwise.results import Evidence
from tagwise.text import Document
from tagwise.text.filler import GRAMMAR_WORDS
from tagwise.text.mask import MASK
from tagwise.text.words import word_spans

MOST = 5  # For a tag, and again against it.
LEAST_WEIGHT = 0.03
_WORDS_TRIED = 28
_PHRASES_TRIED = 6
_LIKELY = 0.1  # The confidence from which a tag's spelled name is worth trying for its own sake.


def weight_of(lost_logits: Array) -> Array:
    """From -1 to 1. It follows the odds rather than the confidence, which near 1 would hardly move for any one word."""
    weights: Array = np.tanh(lost_logits / 2)
    return weights


def strongest(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    ranked = sorted(evidence, key=lambda item: -abs(item.weight))
    supporting = [item for item in ranked if item.weight >= LEAST_WEIGHT]
    opposing = [item for item in ranked if item.weight <= -LEAST_WEIGHT]
    return (*supporting[:MOST], *opposing[:MOST])


@dataclass(frozen=True)
class Leads:
    """Cheap guesses at what matters, which decide what is worth trying."""

    by_term: Array  # By term and tag.
    by_name: Array  # The confidence in each name's tag.


def explain(
    document: Document, reading: Reading, leads: Leads, logits_without: Callable[[Array], Array]
) -> list[tuple[Evidence, ...]]:
    """`logits_without` takes variants by deleted word, and gives variants by tag."""
    deleted = np.concatenate([_likely_phrases(reading, leads), _likely_words(reading, leads)])
    logits = logits_without(np.concatenate([np.zeros((1, len(reading.words)), bool), deleted]))
    texts = _spell(document, reading, deleted)
    # A word that occurs only within a phrase adds nothing to it.
    within = ((deleted.astype(np.float32) @ ~deleted.T) == 0) & ~np.eye(len(deleted), dtype=bool)
    alone = [row for row, text in enumerate(texts) if MASK not in text and not within[row].any()]
    weights = weight_of(logits[0] - logits[1:]).T.tolist()
    return [strongest(Evidence(texts[row], of_tag[row]) for row in alone) for of_tag in weights]


def _likely_words(reading: Reading, leads: Leads) -> Array:
    numbers: dict[str, int] = {}
    word_at = np.array([numbers.setdefault(_plain(word), len(numbers)) for word in reading.words])
    terms, names = reading.terms, reading.names
    word, term = np.divmod(np.unique(word_at[terms.start] * len(terms.ids) + terms.index), len(terms.ids))
    pull = np.zeros((len(numbers), leads.by_term.shape[1]), np.float32)
    np.add.at(pull, word, leads.by_term[term])
    # Each tag gets its turn, however much the words pull on the others; words against it count for less.
    promise = (np.maximum(pull, -0.7 * pull) / (np.abs(pull).max(axis=0) + 1e-6)).max(axis=1)
    confidence = leads.by_name[names.index]
    for place in (names.start, names.end - 1):
        np.maximum.at(promise, word_at[place], 3 * confidence)
    # Grammar weighs only through the word beside it, which has the credit already. `this` can be the topic, though.
    telling = np.array([word not in GRAMMAR_WORDS for word in numbers])
    likely_one_word = (names.end - names.start == 1) & (confidence > _LIKELY)
    telling[word_at[names.start[likely_one_word]]] = True
    promise *= telling
    best = np.argsort(-promise)[:_WORDS_TRIED]
    deleted: Array = best[promise[best] > 0, None] == word_at
    return deleted


def _likely_phrases(reading: Reading, leads: Leads) -> Array:
    names = reading.names
    long = np.flatnonzero((names.end - names.start > 1) & (leads.by_name[names.index] > _LIKELY))
    best = sorted(set(names.index[long].tolist()), key=lambda name: -leads.by_name[name])[:_PHRASES_TRIED]
    deleted = np.zeros((len(best), len(reading.words)), bool)
    for row, name in zip(deleted, best, strict=True):
        for occurrence in long[names.index[long] == name]:
            row[names.start[occurrence] : names.end[occurrence]] = True
    return deleted


def _spell(document: Document, reading: Reading, deleted: Array) -> list[str]:
    fields = (document.title, document.prose, document.code)
    spans = [span for text in fields for span in (*word_spans(text), (0, 0))]
    texts = []
    for row in deleted:
        first = last = int(row.argmax())
        while row[last + 1] and _plain(reading.words[last + 1]) != _plain(reading.words[first]):
            last += 1
        text = " ".join(fields[reading.field_at[first]][spans[first][0] : spans[last][1]].split())
        # The dot belongs to ".NET" and ".py", but not to the method in "df.groupby".
        dotted = len(reading.words[first]) <= 4 and all(reading.words[at][0] == "." for at in np.flatnonzero(row))
        texts.append(text if dotted or first < last else text.lstrip("."))
    return texts


def _plain(word: str) -> str:
    return word.lower().lstrip(".")
