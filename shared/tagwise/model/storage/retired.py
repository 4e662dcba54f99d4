"""Tag names that the site has renamed or removed, as a table that an operator can edit."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tagwise.errors import TagwiseError

RETIRED_FILE = "retired-tags.csv"

_COLUMNS = ("name", "successor", "reason")
# A spreadsheet would run a cell that starts with one of these; an apostrophe in front keeps it text.
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


@dataclass(frozen=True)
class RetiredTag:
    name: str
    successor: str | None  # None when no one tag took its place.
    reason: str = ""


def read_retired(path: Path) -> list[RetiredTag]:
    """The table as `write_retired` or a spreadsheet saved it."""
    found: dict[str, RetiredTag] = {}
    for line, cells in _read_rows(path):
        name, successor, reason = (cells.get(column, "").strip().removeprefix("'") for column in _COLUMNS)
        row = RetiredTag(name.lower(), successor.lower() or None, reason)
        if not name and not successor:
            continue
        if len(name.split()) != 1 or len(successor.split()) > 1 or row.name == row.successor:
            raise TagwiseError(f"{path}, line {line}: expected one tag name, and one other tag or none as successor.")
        if found.setdefault(row.name, row).successor != row.successor:
            raise TagwiseError(f"{path}, line {line}: {row.name} is listed earlier with another successor.")
    return list(found.values())


def write_retired(rows: Iterable[RetiredTag], path: Path) -> None:
    """Replaces the file in one step, so that a reader never sees half a table."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark.
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(_COLUMNS)
        for row in rows:
            cells = (row.name, row.successor or "", row.reason)
            writer.writerow(f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell for cell in cells)
    partial.replace(path)


def current_names(synonyms: dict[str, str], retired: Iterable[RetiredTag]) -> dict[str, str | None]:
    """Today's name, or None, for every name that has changed. Where the two disagree, `retired` is right."""
    successors = {row.name: row.successor for row in retired}
    steps: dict[str, str | None] = {**synonyms, **successors}
    for name in (*successors, *synonyms):
        path = _follow(name, steps)
        if steps.get(path[-1]) == name:  # A circle: the site has since reversed the first synonym on it.
            reversed_synonym = next((step for step in path if step not in successors), None)
            if reversed_synonym:
                del steps[reversed_synonym]
    ends = {name: _follow(name, steps)[-1] for name in steps}
    return {name: None if end in steps else end for name, end in ends.items()}


def _follow(name: str, steps: dict[str, str | None]) -> list[str]:
    path = [name]
    while (step := steps.get(path[-1])) and step not in path:
        path.append(step)
    return path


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
                raise TagwiseError(f"{path} has a stray quote by line {number + reader.line_num}: {error}.") from error
    raise TagwiseError(f"{path} has no header with the columns name and successor. Save it as CSV in UTF-8.")
