"""Preparation as an Apache Beam pipeline, made of the same two steps as on this machine."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import apache_beam as beam

from tagwise.corpus.beam import beam_pipeline, read_file, run_pipeline, stage_questions, staged_questions, write_file
from tagwise.corpus.prepare.shards import SHARDS, Tally, deal, write_shard
from tagwise.corpus.question import Question


def prepare_on_beam(
    questions: Iterable[Question],
    shards: Sequence[Path],
    only_tags: Collection[str],
    masked_words: Sequence[str],
    runner: str,
    options: Sequence[str],
) -> Iterator[Tally]:
    with beam_pipeline(runner, options) as (pipeline, scratch):
        batches = list(stage_questions(questions, scratch))
        lines = pipeline | "Batches" >> beam.Create(batches) | beam.FlatMap(_clean, only_tags, masked_words)
        blanks = pipeline | "Shards" >> beam.Create([(number, b"") for number in range(SHARDS)])  # Empty ones too.
        _ = (lines, blanks) | beam.Flatten() | beam.GroupByKey() | beam.Map(_write_shard, scratch)
        run_pipeline(pipeline)
        yield from map(_read_tally, batches)
        for number, shard in enumerate(shards):
            shard.write_bytes(read_file(f"{scratch}/shard-{number}"))
            yield _read_tally(f"{scratch}/shard-{number}")


def _clean(batch: str, only_tags: Collection[str], masked_words: Sequence[str]) -> Iterator[tuple[int, bytes]]:
    tally = Tally()
    yield from deal(staged_questions(batch), only_tags, masked_words, tally.skipped)
    _write_tally(batch, tally)


def _write_shard(group: tuple[int, Iterable[bytes]], scratch: str) -> None:
    number, lines = group
    shard = BytesIO()
    _write_tally(f"{scratch}/shard-{number}", write_shard(filter(None, lines), shard))
    write_file(f"{scratch}/shard-{number}", shard.getvalue())


def _write_tally(path: str, tally: Tally) -> None:
    fields = [list(value.items()) if isinstance(value, Counter) else value for value in vars(tally).values()]
    write_file(f"{path}.tally", json.dumps(fields).encode())


def _read_tally(path: str) -> Tally:
    questions, *tables = json.loads(read_file(f"{path}.tally"))
    counters: list[Any] = [Counter({tuple(k) if isinstance(k, list) else k: n for k, n in table}) for table in tables]
    return Tally(questions, *counters)
