"""Writes users' files: never over an input, and either whole or not at all."""

import errno
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from tagwise.errors import TagwiseError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FORMULA = re.compile(r"(?![-+]?[\d.,]+\Z)(\s*[-=+@\uff1d\uff0b\uff0d\uff20]|[\t\r])")  # A plain number is none.


def check_output(path: Path, inputs: Iterable[Path] = (), is_ours: Callable[[Path], bool] | None = None) -> None:
    """Fails before the work if `path` can't be written, or if writing it would harm one of `inputs`.

    With `is_ours`, an existing file is replaced only if that recognises it as an earlier output. This saves the first
    export from `--out *.csv`, which the shell turns into an output and one input fewer.
    """
    target = Path(os.path.realpath(path))
    for source in (Path(os.path.realpath(each)) for each in inputs if each.exists()):
        if target.exists() and any(target.samefile(place) for place in (source, *source.parents)):
            raise TagwiseError(f"Writing {path} would replace {source}, which is among the files to read.")
        if target.is_file() and source.is_dir() and any(target == file.resolve() for file in source.iterdir()):
            raise TagwiseError(f"{path} is in {source}, so it is among the files to read. Choose another place.")
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise TagwiseError(f"Can't write {path}: it is not an ordinary file.")
    if target.exists() and not os.access(target, os.W_OK):
        raise TagwiseError(f"Can't write {path}: it is read-only.")
    if is_ours and target.is_file() and target.stat().st_size and not is_ours(path):
        raise TagwiseError(f"{path} exists and is not an earlier result. Choose another name, or delete it first.")
    try:
        TemporaryFile(dir=next(folder for folder in target.parents if folder.exists())).close()
    except OSError as error:
        raise TagwiseError(f"Can't write {path}: {error.strerror}.") from error


@contextmanager
def output_file(path: Path) -> Iterator[Path]:
    """A temporary path of the same name to write to. It replaces `path` once the block has ended well."""
    with _beside(path) as (target, scratch):
        if target.is_dir():
            raise TagwiseError(f"Can't write {path}: it is a folder.")
        new = scratch / path.name
        yield new
        _settle(new, target)
        new.replace(target)


@contextmanager
def output_folder(path: Path) -> Iterator[Path]:
    """An empty folder to fill. It replaces `path`, and all that is in it, once the block has ended well."""
    with _beside(path) as (target, scratch):
        if target.is_file():
            raise TagwiseError(f"Can't write the folder {path}: it is a file.")
        new, old = scratch / "new", scratch / "old"
        new.mkdir()
        yield new
        for part in (*new.rglob("*"), new):
            _settle(part, target / part.relative_to(new))
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


@contextmanager
def _beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """Where `path` really is, past any link, and a private folder on the same disk, where renaming takes one step."""
    check_output(path)
    target = Path(os.path.realpath(path))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".tagwise-", dir=target.parent) as scratch:
            yield target, Path(scratch)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise TagwiseError(f"Can't write {path}: {error.strerror}. It was left as it was.") from error


def _settle(new: Path, old: Path) -> None:
    """Puts `new` safely on the disk, and opens it to the same people as `old`."""
    if new.is_file():
        with new.open("rb+") as file:
            os.fsync(file.fileno())
    if old.exists():
        with suppress(PermissionError, AttributeError):  # Only root can give a file away, and Windows has no chown.
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
        shutil.copymode(old, new)
