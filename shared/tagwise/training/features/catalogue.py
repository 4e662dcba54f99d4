"""The tags, terms and spellings that a model will know, and what is known of the tags, under today's names."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagwise.arrays import Array
from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.prepare.example import Example
from tagwise.corpus.tags import TagTables
from tagwise.model.features.hashing import Index, hash_each
from tagwise.model.features.lexicon import Lexicon
from tagwise.model.features.tokens import PAIR
from tagwise.text import fold
from tagwise.text.words import split_words
from tagwise.training.features.languages import index_shapes, pick_samples
from tagwise.training.features.spellings import misspellings, spellings
from tagwise.training.features.vocabulary import count_vocabulary, with_aliases

# These limits keep a model under 30 MB.
MAX_TAGS = 80_000
MAX_CLASSIFIED_TAGS = 5_000
MAX_EMBEDDED_TERMS = 58_000


@dataclass(frozen=True)
class Catalogue:
    tags: list[str]  # Commonest in the corpus first.
    counts: Array  # In the corpus.
    listed_counts: Array  # On the site today, by the tag tables, or 0.
    earlier_counts: Array  # In the fullest table of counts, or 0.
    renames: Mapping[str, str | None]
    terms: Array  # Hashes, commonest first.
    lexicon: Lexicon
    tag_of_name: Array
    idf: Array
    language_samples: dict[str, list[int]]
    classified_tags: int
    embedded_terms: int
    small: bool  # Whether the corpus is.

    @cached_property
    def ids(self) -> dict[str, int]:
        ids = {tag: index for index, tag in enumerate(self.tags)}
        return ids | {old: ids[new] for old, new in self.renames.items() if new in ids}

    def ids_of(self, tags: Iterable[str]) -> list[int]:
        return sorted({self.ids[tag] for tag in tags if tag in self.ids})

    def name_terms(self, most: int | None = None) -> tuple[Array, Array]:
        """For each word of the first tags' names: the tag and the term."""
        words = [name_parts(tag) for tag in self.tags[:most]]
        terms = Index.of(self.terms).find(hash_each([word for some in words for word in some]))[1]
        return np.arange(len(words)).repeat([len(some) for some in words]), terms


def build_catalogue(
    corpus: Corpus,
    sample: Sequence[Example],
    tables: TagTables,
    renames: Mapping[str, str | None],
    only_tags: Collection[str],
) -> Catalogue:
    counts = _under_current_names(corpus.tags, renames)
    tables_of_counts = [_under_current_names(table, renames) for table in tables.counts]
    listed = _site_counts(tables_of_counts, tables.live)
    earlier = max(tables_of_counts, key=len, default=Counter[str]())
    named = _under_current_names(dict.fromkeys(tables.names, 1), renames)
    wanted = counts.keys() if only_tags else counts.keys() | listed.keys() | named.keys()
    tags = sorted(wanted, key=lambda tag: (-counts[tag], -named[tag], -listed[tag], tag))[:MAX_TAGS]

    vocabulary = count_vocabulary([example.document for example in sample])
    parts = np.setdiff1d(hash_each([part for tag in tags for part in name_parts(tag)]), vocabulary.terms)
    terms = np.concatenate([vocabulary.terms, parts])
    frequency = np.concatenate([vocabulary.frequency, vocabulary.words.of(parts)])
    tag_of_name = spellings(tags, renames)
    slips, meant = misspellings(tags, tag_of_name, vocabulary.words)
    term_index = with_aliases(Index.of(terms), vocabulary.split_words, vocabulary.split_words - PAIR)
    samples = pick_samples(sample, set(tags))
    small = len(sample) < 20_000
    return Catalogue(
        tags=tags,
        counts=np.array([counts[tag] for tag in tags]),
        listed_counts=np.array([listed[tag] for tag in tags]),
        earlier_counts=np.array([earlier[tag] for tag in tags]),
        renames=renames,
        terms=terms,
        lexicon=Lexicon(
            with_aliases(term_index, slips, meant, overrule=True),
            with_aliases(Index.of(hash_each(list(tag_of_name))), slips, meant),
            index_shapes(sample, samples),
        ),
        tag_of_name=np.array(list(tag_of_name.values()), np.min_scalar_type(len(tags))),
        idf=np.log1p(len(sample) / (1 + frequency)).astype(np.float32),
        language_samples=samples,
        classified_tags=min(MAX_CLASSIFIED_TAGS, sum(counts[tag] >= (1 if small else 5) for tag in tags)),
        embedded_terms=min(MAX_EMBEDDED_TERMS, int((vocabulary.frequency >= (2 if small else 4)).sum())),
        small=small,
    )


def name_parts(tag: str) -> list[str]:
    return split_words(fold(tag))


def _under_current_names(counts: Mapping[str, int], renames: Mapping[str, str | None]) -> Counter[str]:
    current: Counter[str] = Counter()
    for tag, count in counts.items():
        if name := renames.get(tag, tag):
            current[name] += count
    return current


def _site_counts(tables: Sequence[Counter[str]], live: Sequence[str]) -> Counter[str]:
    """The site's list has only the order of its tags, so each gets the count that the tables have at its rank."""
    merged: Counter[str] = Counter()
    for table in tables:
        merged |= table
    if not live:
        return merged
    curve = sorted(merged.values(), reverse=True) or [len(live) // rank for rank in range(1, len(live) + 1)]
    return Counter({tag: curve[min(rank, len(curve) - 1)] for rank, tag in enumerate(live)})
