"""Turns exports into training shards and counts, in memory that stays bounded however large they are."""

import gzip
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from tagwise.corpus.formats.values import as_tags
from tagwise.corpus.prepare.example import Example
from tagwise.corpus.prepare.shards import SHARDS, Tally, deal, shard_name, write_shard
from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions


@dataclass
class Corpus(Tally):
    shards: list[Path] = field(default_factory=list)

    def examples(self) -> Iterator[Example]:
        """In fingerprint order: shuffled, repeatable, and the same from every runner."""
        for shard in self.shards:
            yield from read_shard(shard)


def prepare(
    paths: Sequence[Path],
    folder: Path,
    *,
    only_tags: Collection[str] = (),
    masked_words: Sequence[str] = (),
    runner: str | None = None,
    beam_options: Sequence[str] = (),
) -> Corpus:
    folder.mkdir(parents=True, exist_ok=True)
    corpus = Corpus(shards=[folder / shard_name(number) for number in range(SHARDS)])
    questions = read_questions(paths, corpus.skipped)
    chosen = frozenset(as_tags(list(only_tags)))
    if runner:
        from tagwise.corpus.prepare.beam import prepare_on_beam

        tallies = prepare_on_beam(questions, corpus.shards, chosen, masked_words, runner, beam_options)
    else:
        tallies = _prepare_here(questions, corpus.shards, chosen, masked_words)
    for tally in tallies:
        corpus.add(tally)
    return corpus


def read_shard(shard: Path) -> Iterator[Example]:
    with gzip.open(shard) as lines:
        yield from map(Example.from_line, lines)


def _prepare_here(
    questions: Iterable[Question], shards: list[Path], only_tags: Collection[str], masked_words: Sequence[str]
) -> Iterator[Tally]:
    cleaning = Tally()
    with ExitStack() as stack:
        piles = [stack.enter_context(TemporaryFile(dir=shard.parent)) for shard in shards]
        for number, line in deal(questions, only_tags, masked_words, cleaning.skipped):
            piles[number].write(line + b"\n")
        yield cleaning
        for pile, shard in zip(piles, shards, strict=True):
            pile.seek(0)
            with pile, shard.open("wb") as file:
                yield write_shard(pile, file)
