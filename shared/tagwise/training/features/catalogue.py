"""The tags, terms and spellings that a model will know, and what is known of the tags, under today's names."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.prepare.example import Example
from tagwise.corpus.tags import TagTables
from tagwise.arrays import Array
from tagwise.model.hashing import Index
from tagwise.model.lexicon import Lexicon, spelling
from tagwise.text import split_words
from tagwise.text.terms import word_terms
from tagwise.training.features.word_pairs import common_pairs

# These limits keep a model under 30 MB, and a tag's number in 16 bits.
MAX_LISTED_TAGS = 36_000
MAX_TAGS = 48_000
MAX_CLASSIFIED_TAGS = 5_000
MAX_EMBEDDED_TERMS = 66_000
MAX_TERMS = 125_000


@dataclass(frozen=True)
class Catalogue:
    tags: list[str]  # Commonest in the corpus first.
    counts: Array  # In the corpus.
    listed_counts: Array  # In the tag tables, or 0.
    renames: Mapping[str, str | None]
    term_ids: dict[str, int]  # Commonest first.
    lexicon: Lexicon
    tag_of_name: Array
    idf: Array
    classified_tags: int
    embedded_terms: int

    @cached_property
    def _ids(self) -> dict[str, int]:
        ids = {tag: index for index, tag in enumerate(self.tags)}
        return ids | {old: ids[new] for old, new in self.renames.items() if new in ids}

    def id_of(self, tag: str) -> int | None:
        return self._ids.get(tag)

    def ids_of(self, tags: Iterable[str]) -> list[int]:
        return sorted({self._ids[tag] for tag in tags if tag in self._ids})


def build_catalogue(
    corpus: Corpus,
    sample: Sequence[Example],
    tables: TagTables,
    renames: Mapping[str, str | None],
    only_tags: Collection[str],
) -> Catalogue:
    counts = _under_current_names(corpus.tags, renames)
    listed: Counter[str] = Counter()
    for table in tables.counts:
        listed |= _under_current_names(table, renames)
    wanted = counts.keys() if only_tags else counts.keys() | set(_commonest(listed)[:MAX_LISTED_TAGS])
    listed = Counter({tag: listed[tag] for tag in _commonest(listed)[:MAX_LISTED_TAGS]})
    tags = sorted(wanted, key=lambda tag: (-counts[tag], -listed[tag], tag))[:MAX_TAGS]

    small = corpus.questions < 20_000
    scale = corpus.questions / len(sample)
    frequency = corpus.terms + Counter({pair: round(scale * count) for pair, count in common_pairs(sample).items()})
    seen = [term for term in _commonest(frequency) if frequency[term] >= 2][:MAX_TERMS]
    embedded = min(MAX_EMBEDDED_TERMS, sum(frequency[term] >= (2 if small else 4) for term in seen))
    terms = list(dict.fromkeys([*seen, *(part for tag in tags for part in name_parts(tag))]))
    tag_of_name = _spellings(tags, renames)
    return Catalogue(
        tags=tags,
        counts=np.array([counts[tag] for tag in tags]),
        listed_counts=np.array([listed[tag] for tag in tags]),
        renames=renames,
        term_ids={term: index for index, term in enumerate(terms)},
        lexicon=Lexicon(Index.of(terms), Index.of(list(tag_of_name))),
        tag_of_name=np.array(list(tag_of_name.values()), np.uint16),
        idf=np.log1p(corpus.questions / (1 + np.array([frequency[term] for term in terms]))).astype(np.float32),
        classified_tags=min(MAX_CLASSIFIED_TAGS, sum(counts[tag] >= (1 if small else 5) for tag in tags)),
        embedded_terms=embedded,
    )


def name_parts(tag: str) -> list[str]:
    return [word_terms(word)[0] for word in split_words(tag)]


def _under_current_names(counts: Mapping[str, int], renames: Mapping[str, str | None]) -> Counter[str]:
    current: Counter[str] = Counter()
    for tag, count in counts.items():
        if name := renames.get(tag, tag):
            current[name] += count
    return current


def _commonest(counts: Mapping[str, int]) -> list[str]:
    return sorted(counts, key=lambda name: (-counts[name], name))


def _spellings(tags: list[str], renames: Mapping[str, str | None]) -> dict[str, int]:
    """Where two names share a spelling, the commoner tag gets it."""
    ids = {tag: index for index, tag in enumerate(tags)}
    names = sorted(
        [
            *((index, tag) for tag, index in ids.items()),
            *((ids[new], old) for old, new in renames.items() if new in ids),
        ]
    )
    spellings: dict[str, int] = {}
    for index, name in names:
        if spelled := spelling(name):
            spellings.setdefault(spelled, index)
    return spellings
