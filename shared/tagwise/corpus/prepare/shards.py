"""The two steps of preparation, which the local path and Beam share.

A shard holds one range of fingerprints. Copies of a question therefore meet in one shard, and each shard can be
cleared of duplicates, sorted and counted without a look at any other.
"""

import gzip
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import IO

from tagwise.corpus.prepare.example import Example, clean
from tagwise.corpus.question import Question, UnusableRowError
from tagwise.text import fold

SHARDS = 128  # All are open at once, and macOS allows 256 files. The full dump makes 190,000 questions a shard.
MAX_COUNTED = 4_000_000  # Pairs of tags.


@dataclass
class Tally:
    questions: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    tags: Counter[str] = field(default_factory=Counter)
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)  # Each pair in sorted order.

    def add(self, other: "Tally") -> None:
        """Shards are random samples, so what is forgotten for being rare so far is rare in the whole."""
        self.questions += other.questions
        self.skipped.update(other.skipped)
        self.tags.update(other.tags)
        self.pairs.update(other.pairs)
        if len(self.pairs) > MAX_COUNTED:
            floor = sorted(self.pairs.values())[-MAX_COUNTED // 2]
            self.pairs = Counter({pair: count for pair, count in self.pairs.items() if count > floor})


def shard_name(number: int) -> str:
    return f"shard-{number:03}.jsonl.gz"


def deal(
    questions: Iterable[Question], only_tags: Collection[str], masked_words: Sequence[str], skipped: Counter[str]
) -> Iterator[tuple[int, bytes]]:
    """Cleans each question, and gives it as a line with the number of its shard."""
    for question in questions:
        try:
            example = clean(question, only_tags, masked_words)
        except UnusableRowError as reason:
            skipped[str(reason)] += 1
        else:
            yield example.fingerprint * SHARDS >> 64, example.to_line()


def write_shard(lines: Iterable[bytes], file: IO[bytes]) -> Tally:
    """Writes the distinct examples in fingerprint order, and counts them. The order of `lines` makes no difference."""
    tally = Tally()
    examples = sorted(map(Example.from_line, lines), key=lambda example: example.fingerprint)
    with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as shard:
        for _, namesakes in groupby(examples, key=lambda example: example.fingerprint):
            for example in _distinct(list(namesakes)):
                shard.write(example.to_line() + b"\n")
                tally.questions += 1
                tally.tags.update(example.tags)
                tally.pairs.update(combinations(sorted(example.tags), 2))
    if duplicates := len(examples) - tally.questions:
        tally.skipped["a duplicate"] = duplicates
    return tally


def _distinct(namesakes: list[Example]) -> Iterator[Example]:
    """Of questions with one title, those with the same id, the same body or none are copies. The fullest stays."""
    if len(namesakes) == 1:
        yield from namesakes
        return
    seen: set[str | int] = set()
    for example in sorted(namesakes, key=_fullness, reverse=True):
        body = " ".join(fold(f"{example.document.prose} {example.document.code}").split())
        if body not in seen and example.id not in seen:
            yield example
        seen |= {"", body} if example.id is None else {"", body, example.id}


def _fullness(example: Example) -> tuple[int, bool, int, bytes]:
    length = len(example.document.prose) + len(example.document.code)
    return length, example.broad, len(example.tags), example.to_line()
