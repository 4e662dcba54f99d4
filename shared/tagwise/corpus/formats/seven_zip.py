"""Streams a file out of a 7z archive, without unpacking it to disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import RawIOBase
from pathlib import Path
from typing import Any

from tagwise.errors import TagwiseError


def member_names(path: Path) -> list[str]:
    with _entries(path) as entries:
        return sorted(entry.pathname for entry in entries)


@contextmanager
def open_member(path: Path, name: str) -> Iterator[RawIOBase]:
    with _entries(path) as entries:
        yield _Member(next(entry for entry in entries if entry.pathname == name))


@contextmanager
def _entries(path: Path) -> Iterator[Any]:
    try:
        import libarchive
    except (AttributeError, OSError, TypeError) as error:  # What ctypes raises on each system.
        raise TagwiseError(f"Reading {path} needs the system's libarchive. Install that, or unpack it.") from error
    try:
        with libarchive.file_reader(str(path)) as entries:
            yield entries
    except libarchive.ArchiveError as error:
        if "encrypted" in (error.msg or ""):
            raise TagwiseError(f"{path} needs a password. Unpack it first.") from error
        raise TagwiseError(f"{path} is damaged or cut short: {error.msg or 'it ends too soon'}.") from error


class _Member(RawIOBase):
    def __init__(self, entry: Any) -> None:
        self._blocks, self._rest = entry.get_blocks(1 << 20), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
