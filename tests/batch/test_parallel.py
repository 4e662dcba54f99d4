import os
from contextlib import closing
from itertools import count, islice
from multiprocessing import active_children

import pytest

from tagwise.batch.parallel import run_here
from tagwise.batch.tagging import Tagging
from tagwise.corpus.question import Question
from tagwise.errors import TagwiseError

TITLES = ["Undo a git commit", "Sort a Python list", "Centre a div with CSS"]


def questions(numbers):
    return (Question(TITLES[number % 3], "", (), export_id=number) for number in numbers)


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr("tagwise.batch.parallel._CHUNK_CHARACTERS", 1000)  # Two questions.


def test_workers_give_the_same_rows_in_the_same_order():
    rows = run_here(Tagging(), questions(range(151)), None, 3)
    first = next(rows)
    assert active_children()
    assert [first, *rows] == list(run_here(Tagging(), questions(range(151)), None, 1))
    assert not active_children()


def test_a_small_export_starts_no_worker():
    assert [active_children() for _ in run_here(Tagging(), questions(range(20)), None, 8)] == [[]] * 20


def test_reading_stays_just_ahead_of_writing():
    numbers = count()
    with closing(run_here(Tagging(), questions(numbers), None, 2)) as rows:
        assert [row["id"] for row in islice(rows, 300)] == list(range(300))
    assert next(numbers) < 400 and not active_children()


def test_a_killed_worker_is_a_message_and_no_hang():
    rows = run_here(Tagging(), questions(count()), None, 2)
    next(rows)
    os.kill(active_children()[0].pid, 9)
    with pytest.raises(TagwiseError, match="killed"):
        list(rows)
