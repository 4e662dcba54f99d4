"""Pairs of words that are worth a term of their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from tagwise.corpus.prepare.example import Example
from tagwise.model.lexicon import plain_words
from tagwise.text import split_words

_MOST = 28_000
_LEAST_QUESTIONS = 8


def common_pairs(examples: Iterable[Example]) -> Counter[str]:
    """The pairs whose words cling together most, joined, with the number of questions that hold each.

    Tags play no part in the choice: through it, held-out questions would give their tags away.
    """
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    singles, doubles = [], []
    for example in examples:
        words = plain_words(split_words("\n".join(example.document)))
        sequence = np.fromiter(map(numbers.__getitem__, words), np.int64)
        singles.append(np.unique(sequence))
        doubles.append(np.unique(sequence[:-1] << 32 | sequence[1:]))
    with_word = np.bincount(np.concatenate(singles))
    pairs, with_pair = np.unique(np.concatenate(doubles), return_counts=True)
    first, second = np.divmod(pairs, 1 << 32)
    cling = with_pair**2 / np.maximum(with_word[first], with_word[second])
    common = np.flatnonzero(with_pair >= _LEAST_QUESTIONS)
    words, joined = list(numbers), Counter[str]()
    for pair in common[np.argsort(-cling[common], kind="stable")[:_MOST]]:
        joined[words[first[pair]] + words[second[pair]]] += int(with_pair[pair])
    return joined
