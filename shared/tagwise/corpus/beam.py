"""Preparation and tagging as Apache Beam pipelines, made of the same functions as the local path.

An export is one stream that can't be split, so this process reads it and stages it in batches. Workers do the rest.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import GoogleCloudOptions, PipelineOptions
from apache_beam.runners import create_runner
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from tagwise.batch.tagging import Tagged, TagSettings, tag_questions
from tagwise.corpus.prepare.shards import SHARDS, Tally, deal, shard_name, write_shard
from tagwise.corpus.question import Question
from tagwise.corpus.staging import Staging, staging
from tagwise.errors import TagwiseError
from tagwise.model import Model, load_model

BATCH = 2000  # Questions.


def prepare_on_beam(
    questions: Iterable[Question],
    shards: Sequence[Path],
    only_tags: Collection[str],
    masked_words: Sequence[str],
    runner: str,
    options: Sequence[str],
) -> Iterator[Tally]:
    with _job(runner, options) as (pipeline, stage):
        batches = _stage_batches(questions, stage)
        lines = pipeline | "Batches" >> beam.Create(batches) | beam.FlatMap(_clean, stage, only_tags, masked_words)
        blanks = pipeline | "Shards" >> beam.Create([(number, b"") for number in range(SHARDS)])  # Empty ones too.
        _ = (lines, blanks) | beam.Flatten() | beam.GroupByKey() | beam.Map(_write_shard, stage)
        _run(pipeline)
        for batch in batches:
            yield Tally(skipped=Counter(stage.read(f"{batch}.skipped")))
        for number, shard in enumerate(shards):
            stage.download(shard_name(number), shard)
            count, skipped, terms, tags, pairs = stage.read(f"tally-{number}")
            yield Tally(
                count, Counter(skipped), Counter(terms), Counter(tags), Counter({(a, b): n for a, b, n in pairs})
            )


def tag_on_beam(
    questions: Iterable[Question], model: Path, settings: TagSettings, runner: str, options: Sequence[str]
) -> Iterator[Tagged]:
    with _job(runner, options) as (pipeline, stage):
        model_files = tuple(file.name for file in model.iterdir() if file.is_file())
        for name in model_files:
            stage.upload(model / name, f"model-{name}")
        batches = _stage_batches(questions, stage)
        _ = pipeline | beam.Create(batches) | beam.Map(_tag, stage, model_files, settings)
        _run(pipeline)
        for batch in batches:
            yield from stage.read(f"{batch}.tagged")


@contextmanager
def _job(runner: str, flags: Sequence[str]) -> Iterator[tuple[Any, Staging]]:
    options = PipelineOptions(list(flags))
    try:
        # Left to itself, DirectRunner downloads and runs the Prism program. This is the runner that it falls back on.
        engine = FnApiRunner() if runner.lower() in ("direct", "directrunner") else create_runner(runner)
        pipeline = beam.Pipeline(engine, options)
    except (ImportError, ValueError) as error:
        raise TagwiseError(f"Beam can't start: {' '.join(str(error).split())}") from error
    with staging(options.view_as(GoogleCloudOptions).temp_location) as stage:
        yield pipeline, stage


def _run(pipeline: Any) -> None:
    try:
        state = pipeline.run().wait_until_finish()
    except Exception as error:  # Each runner has its own errors, and most hold a worker's whole traceback.
        raise TagwiseError(f"The Beam job failed: {(str(error).strip() or repr(error)).splitlines()[-1]}") from error
    if state != "DONE":
        raise TagwiseError(f"The Beam job ended as {state}.")


def _stage_batches(questions: Iterable[Question], stage: Staging) -> list[str]:
    names: list[str] = []
    remaining = iter(questions)
    while batch := [vars(question) for question in islice(remaining, BATCH)]:
        names.append(f"batch-{len(names)}")
        stage.write(names[-1], batch)
    return names


def _questions(batch: str, stage: Staging) -> Iterator[Question]:
    return (replace(Question(**fields), tags=tuple(fields["tags"])) for fields in stage.read(batch))


def _clean(
    batch: str, stage: Staging, only_tags: Collection[str], masked_words: Sequence[str]
) -> Iterator[tuple[int, bytes]]:
    skipped: Counter[str] = Counter()
    yield from deal(_questions(batch, stage), only_tags, masked_words, skipped)
    stage.write(f"{batch}.skipped", skipped)


def _write_shard(group: tuple[int, Iterable[bytes]], stage: Staging) -> None:
    number, lines = group
    with stage.create(shard_name(number)) as file:
        tally = write_shard(filter(None, lines), file)
    pairs = [(*pair, count) for pair, count in tally.pairs.items()]
    stage.write(f"tally-{number}", [tally.questions, tally.skipped, tally.terms, tally.tags, pairs])


def _tag(batch: str, stage: Staging, model_files: tuple[str, ...], settings: TagSettings) -> None:
    tagged = tag_questions(_questions(batch, stage), _staged_model(stage, model_files), settings)
    stage.write(f"{batch}.tagged", list(tagged))


@lru_cache(maxsize=1)
def _staged_model(stage: Staging, files: tuple[str, ...]) -> Model:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in files:
            stage.download(f"model-{name}", Path(folder, name))
        return load_model(Path(folder))
