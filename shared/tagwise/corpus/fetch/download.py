"""A JSON Lines file that grows page by page, and survives an interruption at any moment."""

import gzip
import json
import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tagwise.errors import TagwiseError
from tagwise.output import check_output, output_file

Record = dict[str, Any]
Cursor = dict[str, Any]
Page = tuple[list[Record], Cursor]  # Rows, and where to go on after them.

FORMAT = 2

_REMEDY = "Choose another --out, or delete it to start again."


class Progress(BaseModel):
    format: int = FORMAT
    request: dict[str, Any]
    cursor: Cursor = {}
    rows: int = 0
    size: int = 0  # Bytes of the file that `cursor` accounts for.
    crc32: int = 0  # Of those bytes.
    pending: int = 0  # Bytes of the page being written. Only so many can be a cut-off page; more are someone's edit.
    complete: bool = False


class Download:
    def __init__(self, path: Path, request: Mapping[str, Any]) -> None:
        if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
            raise TagwiseError(f"{path} will hold JSON Lines, so its name must end in .jsonl or .jsonl.gz.")
        check_output(path)
        self.path = path
        self._gzipped = path.suffix.lower() == ".gz"
        self._notes = path.with_name(f"{path.name}.progress")
        self.progress = Progress(request=json.loads(json.dumps(request, default=str)))
        if path.exists() and path.stat().st_size:
            self.progress = self._earlier_progress()
            if self.progress.pending:
                os.truncate(path, self.progress.size)
        elif path.exists() and self._notes.exists():  # No rows yet, but perhaps a query that is already paid for.
            earlier = self._read_notes()
            self.progress = earlier if earlier.request == self.progress.request and not earlier.size else self.progress

    def records(self) -> Iterator[Record]:
        if self.progress.size:
            with gzip.open(self.path) if self._gzipped else self.path.open("rb") as lines:
                yield from map(json.loads, lines)

    def append(self, records: Sequence[Record], cursor: Cursor) -> None:
        data = "".join(f"{json.dumps(record)}\n" for record in records).encode()
        data = gzip.compress(data, 6) if self._gzipped and data else data
        if (self.path.stat().st_size if self.path.exists() else 0) != self.progress.size:
            raise TagwiseError(f"{self.path} was changed during the download. {_REMEDY}")
        self.progress.pending = len(data)
        self._save()
        with self.path.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self.progress.size += len(data)
        self.progress.crc32 = zlib.crc32(data, self.progress.crc32)
        self.progress.rows += len(records)
        self.progress.cursor, self.progress.pending = cursor, 0
        self._save()

    def finish(self) -> None:
        self.progress.complete = True
        self._save()

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)
        self._notes.unlink(missing_ok=True)

    def _save(self) -> None:
        with output_file(self._notes) as notes:
            notes.write_text(self.progress.model_dump_json(), encoding="utf-8")

    def _earlier_progress(self) -> Progress:
        if not self._notes.exists():
            raise TagwiseError(f"{self.path} already exists. {_REMEDY}")
        earlier = self._read_notes()
        if changed := [name for name, value in self.progress.request.items() if earlier.request.get(name) != value]:
            raise TagwiseError(f"{self.path} was fetched with other options ({', '.join(changed)}). {_REMEDY}")
        if (
            not 0 <= self.path.stat().st_size - earlier.size <= earlier.pending
            or self._crc32(earlier.size) != earlier.crc32
        ):
            raise TagwiseError(f"{self.path} has been changed since it was fetched. {_REMEDY}")
        return earlier

    def _crc32(self, size: int) -> int:
        crc32 = 0
        with self.path.open("rb") as file:
            while block := file.read(min(1 << 20, size - file.tell())):
                crc32 = zlib.crc32(block, crc32)
        return crc32

    def _read_notes(self) -> Progress:
        try:
            notes = Progress.model_validate_json(self._notes.read_bytes())
        except ValidationError as error:
            raise TagwiseError(f"{self._notes} is damaged. Delete {self.path} to start again.") from error
        if notes.format != FORMAT:
            raise TagwiseError(f"{self.path} was fetched by another version of Tagwise. {_REMEDY}")
        return notes
