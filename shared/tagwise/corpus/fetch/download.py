"""A JSON Lines file that grows page by page, and survives an interruption at any moment."""

import gzip
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tagwise.errors import TagwiseError

Record = dict[str, Any]
Cursor = dict[str, Any]
Page = tuple[list[Record], Cursor]  # Rows, and where to go on after them.

FORMAT = 1


class Progress(BaseModel):
    format: int = FORMAT
    request: dict[str, Any]
    cursor: Cursor = {}
    rows: int = 0
    size: int = 0  # Bytes of the file that `cursor` accounts for; any beyond are from a page that was cut off.
    complete: bool = False


class Download:
    def __init__(self, path: Path, request: Mapping[str, Any]) -> None:
        if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
            raise TagwiseError(f"{path} will hold JSON Lines, so its name must end in .jsonl or .jsonl.gz.")
        self.path = path
        self._gzipped = path.suffix.lower() == ".gz"
        self._notes = path.with_name(f"{path.name}.progress")
        self.progress = Progress(request=json.loads(json.dumps(request, default=str)))
        if path.exists() and path.stat().st_size:
            self.progress = self._earlier_progress()
        elif path.exists() and self._notes.exists():  # No rows yet, but perhaps a query that is already paid for.
            earlier = self._read_notes()
            self.progress = earlier if earlier.request == self.progress.request and not earlier.size else self.progress

    def records(self) -> Iterator[Record]:
        if self.progress.size:
            os.truncate(self.path, self.progress.size)
            with gzip.open(self.path) if self._gzipped else self.path.open("rb") as lines:
                yield from map(json.loads, lines)

    def append(self, records: Sequence[Record], cursor: Cursor) -> None:
        data = "".join(f"{json.dumps(record)}\n" for record in records).encode()
        if not self.progress.size:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._save()  # So that the file never exists without its notes.
        with self.path.open("ab") as file:
            file.truncate(self.progress.size)
            written = file.write(gzip.compress(data, 6) if self._gzipped and data else data)
            file.flush()
            os.fsync(file.fileno())
        self.progress.size += written
        self.progress.rows += len(records)
        self.progress.cursor = cursor
        self._save()

    def finish(self) -> None:
        self.progress.complete = True
        self._save()

    def _save(self) -> None:
        draft = self._notes.with_name(f"{self._notes.name}.new")
        draft.write_text(self.progress.model_dump_json(), encoding="utf-8")
        draft.replace(self._notes)

    def _earlier_progress(self) -> Progress:
        remedy = "Choose another --out, or delete it to start again."
        if not self._notes.exists():
            raise TagwiseError(f"{self.path} already exists. {remedy}")
        earlier = self._read_notes()
        if changed := [name for name, value in self.progress.request.items() if earlier.request.get(name) != value]:
            raise TagwiseError(f"{self.path} was fetched with other options ({', '.join(changed)}). {remedy}")
        if self.path.stat().st_size < earlier.size:
            raise TagwiseError(f"{self.path} has been changed since it was fetched. {remedy}")
        return earlier

    def _read_notes(self) -> Progress:
        try:
            notes = Progress.model_validate_json(self._notes.read_bytes())
        except ValidationError as error:
            raise TagwiseError(f"{self._notes} is damaged. Delete {self.path} to start again.") from error
        if notes.format > FORMAT:
            raise TagwiseError(f"{self._notes} was written by a newer Tagwise. Upgrade to resume it.")
        return notes
