"""Works through an export as an Apache Beam pipeline, with the same tasks as on this machine's cores."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import apache_beam as beam

from tagwise.batch.parallel import Task
from tagwise.batch.rows import Rows
from tagwise.corpus.beam import beam_pipeline, read_file, run_pipeline, stage_questions, staged_questions, write_file
from tagwise.corpus.question import Question
from tagwise.model import DEFAULT_MODEL
from tagwise.tagger import Tagger


def run_on_beam(
    task: Task, questions: Iterable[Question], model: Path | None, runner: str, options: Sequence[str]
) -> Rows:
    Tagger(model)  # A damaged model should fail here, not on a worker.
    with beam_pipeline(runner, options) as (pipeline, scratch):
        model_files = tuple(_stage_model(model or DEFAULT_MODEL, scratch))
        batches = list(stage_questions(questions, scratch))
        _ = pipeline | beam.Create(batches) | beam.Map(_work, task, scratch, model_files)
        run_pipeline(pipeline)
        for batch in batches:
            yield from json.loads(read_file(f"{batch}.rows"))


def _stage_model(model: Path, scratch: str) -> Iterator[str]:
    """Gives each file's path within the model's folder."""
    files = [Path(folder, name) for folder, _, names in os.walk(model, followlinks=True) for name in names]
    for number, file in enumerate(files):
        write_file(f"{scratch}/model-{number}", file.read_bytes())
        yield file.relative_to(model).as_posix()


def _work(batch: str, task: Task, scratch: str, model_files: tuple[str, ...]) -> None:
    tagger, _ = _staged_tagger(scratch, model_files)
    write_file(f"{batch}.rows", json.dumps(task(tagger, staged_questions(batch)), default=str).encode())


@lru_cache(maxsize=1)
def _staged_tagger(scratch: str, model_files: tuple[str, ...]) -> tuple[Tagger, TemporaryDirectory[str]]:
    """The folder is cached too, because the model may go on reading from it."""
    folder = TemporaryDirectory(prefix="tagwise-", ignore_cleanup_errors=True)
    for number, name in enumerate(model_files):
        file = Path(folder.name, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(read_file(f"{scratch}/model-{number}"))
    return Tagger(folder.name), folder
