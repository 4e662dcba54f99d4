from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.status import Status

T = TypeVar("T")


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[..., None]]:
    """Yields a function that moves the bar on by some steps. Work that stops early still ends on a full bar."""
    columns = (TextColumn("{task.description:<28}"), BarColumn(), TaskProgressColumn())
    with Progress(*columns, TimeRemainingColumn(elapsed_when_finished=True), console=Console(stderr=True)) as bar:
        task = bar.add_task(title, total=total)
        yield lambda steps=1: bar.advance(task, steps)
        bar.update(task, completed=total)


def working(title: str) -> Status:
    """For work whose length is not known beforehand."""
    return Console(stderr=True).status(title)


def tracked(items: Iterable[T], title: str, total: int) -> Iterator[T]:
    with progress_bar(title, total) as advance:
        for item in items:
            yield item
            advance()
