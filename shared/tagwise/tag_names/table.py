"""Writes a model's table of retired names."""

import csv
from collections.abc import Iterable
from pathlib import Path

from tagwise.model.renames import RetiredTag
from tagwise.model.storage.retired import COLUMNS

# A spreadsheet would run a cell that starts with one of these; an apostrophe in front keeps it text.
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def write_retired(rows: Iterable[RetiredTag], path: Path) -> None:
    """Replaces the file in one step, so that a reader never sees half a table."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark.
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        for row in rows:
            cells = (row.name, row.successor or "", row.reason)
            writer.writerow(f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell for cell in cells)
    partial.replace(path)
