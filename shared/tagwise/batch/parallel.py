"""Works through an export on this machine's cores, in order, and in memory that doesn't grow with it."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread

from tagwise.batch.rows import Row, Rows
from tagwise.corpus.question import Question
from tagwise.errors import TagwiseError
from tagwise.tagger import Tagger

Task = Callable[[Tagger, list[Question]], list[Row]]  # Gives one row for each question, and can be pickled.

_CHUNK_CHARACTERS = 100_000  # About fifty usual questions.
_QUESTION_CHARACTERS = 500  # What a question costs apart from its text.
_START_CHUNKS = 24  # Starting a worker takes about as long as this many chunks, so a smaller export gets none.
_QUEUED_CHUNKS = 3  # For each worker, so that it never waits for the next.

_worker_tagger = cache(Tagger)


def run_here(task: Task, questions: Iterable[Question], model: Path | None, cores: int | None) -> Rows:
    tagger, chunks = Tagger(model), _chunks(questions)
    first = deque(islice(chunks, _START_CHUNKS))
    workers = (cores or _usable_cores()) - 1 if len(first) == _START_CHUNKS else 0
    chunks = chain((first.popleft() for _ in range(len(first))), chunks)
    if workers:
        yield from _with_workers(task, chunks, tagger, model, workers)
    else:
        yield from (row for chunk in chunks for row in task(tagger, chunk))


def _with_workers(
    task: Task, chunks: Iterable[list[Question]], tagger: Tagger, model: Path | None, workers: int
) -> Rows:
    """This process reads and writes, and takes a chunk itself whenever the workers have enough to do."""
    # A forked worker would inherit the locks and pipes of the threads that read archives.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    results: deque[Future[list[Row]]] = deque()
    queue_length = _QUEUED_CHUNKS * workers
    try:
        for chunk in chunks:
            if sum(not result.done() for result in results) < queue_length:
                results.append(pool.submit(_work, task, model, chunk))
            else:
                results.append(Future())
                results[-1].set_result(task(tagger, chunk))
            while results and (results[0].done() or len(results) > queue_length + _START_CHUNKS):
                yield from results.popleft().result()
        for result in results:
            yield from result.result()
    except BrokenProcessPool as error:
        raise TagwiseError("A worker process was killed, perhaps for lack of memory. Try fewer --cores.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks(questions: Iterable[Question]) -> Iterator[list[Question]]:
    chunk, characters = [], 0
    for question in questions:
        chunk.append(question)
        characters += _QUESTION_CHARACTERS + len(question.title) + len(question.body)
        if characters >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _usable_cores() -> int:
    from joblib import cpu_count  # Unlike the standard library's, it heeds a container's quota.

    return int(cpu_count())


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and no worker outlives it, even if it is killed."""

    def wait_and_exit() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait_and_exit, daemon=True).start()


def _work(task: Task, model: Path | None, chunk: list[Question]) -> list[Row]:
    return task(_worker_tagger(model), chunk)
