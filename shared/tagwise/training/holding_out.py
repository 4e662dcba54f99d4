"""Sets questions aside, to judge a model on ones that it never saw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from tagwise.corpus.prepare.corpus import Corpus
from tagwise.corpus.prepare.example import Example

_MOST = 20_000  # More would tell no more, and are better learnt from.


@dataclass
class _Remainder(Corpus):
    without: frozenset[int] = frozenset()

    def examples(self) -> Iterator[Example]:
        return (example for example in super().examples() if example.fingerprint not in self.without)


def hold_out(corpus: Corpus, share: float) -> tuple[Corpus, list[Example]]:
    """A prepared corpus is shuffled. Questions with one title stay together, as they may be near copies."""
    without = frozenset(e.fingerprint for e in islice(corpus.examples(), min(_MOST, round(share * corpus.questions))))
    held = [example for example in corpus.examples() if example.fingerprint in without]
    remainder = _Remainder(
        questions=corpus.questions - len(held),
        tags=corpus.tags - Counter(tag for example in held for tag in example.tags),
        pairs=corpus.pairs - Counter(pair for example in held for pair in combinations(sorted(example.tags), 2)),
        shards=corpus.shards,
        without=without,
    )
    return remainder, held
