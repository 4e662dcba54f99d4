"""Tag names that the site has renamed or removed, as a table that an operator can edit."""

import csv
from itertools import product
from pathlib import Path

from tagwise.errors import ModelError
from tagwise.model.renames import RetiredTag

RETIRED_FILE = "retired-tags.csv"

COLUMNS = ("name", "successor", "reason")


def read_retired(path: Path) -> list[RetiredTag]:
    """The table as `write_retired` or a spreadsheet saved it."""
    found: dict[str, RetiredTag] = {}
    for line, cells in _read_rows(path):
        name, successor, reason = (cells.get(column, "").strip().removeprefix("'") for column in COLUMNS)
        row = RetiredTag(name.lower(), successor.lower() or None, reason)
        if not name and not successor:
            continue
        if len(name.split()) != 1 or len(successor.split()) > 1 or row.name == row.successor:
            raise ModelError(f"{path}, line {line}: expected one tag name, and one other tag or none as successor.")
        if found.setdefault(row.name, row).successor != row.successor:
            raise ModelError(f"{path}, line {line}: {row.name} is listed earlier with another successor.")
    return list(found.values())


def _read_rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Each row below the header with its line number, whichever separator the header has."""
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines(keepends=True)
    for (number, line), separator in product(enumerate(lines, 1), ",;\t"):
        header = [cell.strip().strip('"').lower() for cell in line.split(separator)]
        if "name" in header and "successor" in header:
            # Strict, or an unclosed quote would silently swallow every row below it.
            reader = csv.reader(lines[number:], delimiter=separator, strict=True)
            try:
                return [(number + reader.line_num, dict(zip(header, row, strict=False))) for row in reader]
            except csv.Error as error:
                raise ModelError(f"{path} has a stray quote by line {number + reader.line_num}: {error}.") from error
    raise ModelError(f"{path} has no header with the columns name and successor. Save it as CSV in UTF-8.")
