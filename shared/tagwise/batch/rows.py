"""Rows of results as CSV or JSON Lines, plain or gzipped."""

import csv
import gzip
import json
import pickle
import zlib
from collections.abc import Callable, Generator, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from tagwise.output import output_file, spreadsheet_text

Row = dict[str, Any]
Rows = Generator[Row, None, None]

ENDINGS = (".csv", ".jsonl", ".csv.gz", ".jsonl.gz")


def write_rows(rows: Iterable[Row], out: Path, columns: Sequence[str], csv_row: Callable[[Row], Row] = dict) -> None:
    """A CSV file starts with `columns`, and goes on with any others that the rows have."""
    with output_file(out) as path, _open(path, "wt") as file:
        if _is_csv(out):
            _write_csv(map(csv_row, rows), columns, file, path.parent)
        else:
            file.writelines(f"{json.dumps(row, default=str)}\n" for row in rows)


def starts_with_columns(columns: Sequence[str], path: Path) -> bool:
    """Whether the file looks like one that `write_rows` made."""
    try:
        with _open(path, "rt") as file:
            line = file.readline().removeprefix("\ufeff")
        found = line and (next(csv.reader([line])) if _is_csv(path) else json.loads(line))
        return not line or tuple(found)[: len(columns)] == tuple(columns)
    except (OSError, EOFError, ValueError, TypeError, csv.Error, zlib.error):
        return False


def _write_csv(rows: Iterable[Row], first_columns: Sequence[str], file: IO[str], folder: Path) -> None:
    """The last row may still bring a new column, so the rows wait on disk for their header."""
    columns, count = dict.fromkeys(first_columns), 0
    with TemporaryFile(dir=folder) as waiting:
        for row in rows:
            columns |= dict.fromkeys(row)
            pickle.dump([_cell(row.get(column)) for column in columns], waiting)
            count += 1
        waiting.seek(0)
        file.write("\ufeff")  # Without it, Excel takes the file for a local code page.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_cell, columns))
        for _ in range(count):
            cells = pickle.load(waiting)
            writer.writerow(cells + [""] * (len(columns) - len(cells)))


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value if value is None or isinstance(value, int | float) else spreadsheet_text(str(value))


def _is_csv(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".csv")


def _open(path: Path, mode: str) -> IO[str]:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    file: IO[str] = opener(path, mode, encoding="utf-8", errors="replace", newline="")
    return file
