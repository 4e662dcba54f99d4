"""Streams a file out of a 7z archive, without unpacking it to disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from tagwise.errors import TagwiseError


def member_names(path: Path) -> list[str]:
    with _archive(path) as archive:
        return sorted(archive.getnames())


@contextmanager
def open_member(path: Path, name: str) -> Iterator[IO[bytes]]:
    """py7zr only pushes bytes to a writer, so a thread unpacks into a pipe for the caller to pull from."""
    read_end, write_end = os.pipe()
    failures: list[TagwiseError] = []
    # A daemon, or an interrupted command would wait for ever on a full pipe.
    Thread(target=_unpack, args=(path, name, write_end, failures), daemon=True).start()
    try:
        with os.fdopen(read_end, "rb") as stream:
            yield stream
    finally:
        if failures:  # Damage to the archive explains whatever went wrong in reading from it.
            raise failures[0]


def _unpack(path: Path, name: str, write_end: int, failures: list[TagwiseError]) -> None:
    with os.fdopen(write_end, "wb", buffering=0) as pipe:
        try:
            with _archive(path) as archive, suppress(_ReaderLeftError):
                archive.extract(targets=[name], factory=_Pipe(pipe))
        except TagwiseError as error:
            failures.append(error)  # Before the pipe closes, so that the reader can't take this for the end.


@contextmanager
def _archive(path: Path) -> Iterator[py7zr.SevenZipFile]:
    try:
        # Given an open file rather than a path, py7zr starts no threads of its own.
        with path.open("rb") as file, py7zr.SevenZipFile(file) as archive:
            yield archive
    except py7zr.PasswordRequired as error:
        raise TagwiseError(f"{path} needs a password. Unpack it first.") from error
    except Exception as error:  # Each codec has its own errors.
        raise TagwiseError(f"{path} is damaged or cut short: {error}.") from error


class _ReaderLeftError(Exception):
    """The caller has read all that it wanted."""


class _Pipe(NullIO, WriterFactory):
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe

    def create(self, filename: str) -> Py7zIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._pipe.write(rest) :]
        except OSError as error:
            raise _ReaderLeftError from error
        return len(data)
