"""Delimited tables, as databases and spreadsheets save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from tagwise.corpus.formats.columns import KNOWN_COLUMNS, Row, column_name

_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 30  # Lines.
_TAG_LIST = re.compile(r"[\w#+.-]{1,35}(\s*[,|;]\s*[\w#+.-]{1,35})*|(<[\w#+.-]+>)+|")

csv.field_size_limit(1 << 24)  # The default is less than a long post.


def csv_rows(text: IO[str], skipped: Counter[str]) -> Iterator[Row]:
    head = list(islice(text, 200))
    if not "".join(head).strip():
        return
    start, delimiter, names = _find_header(head) or _two_bare_columns(head)
    reader = csv.reader(chain(head[start:], text), delimiter=delimiter, strict=True, skipinitialspace=True)
    line = start
    try:
        for cells in reader:
            line = start + reader.line_num
            if not "".join(cells).strip() or _is_header(cells, names):
                continue
            if "".join(cells[len(names) :]).strip():
                skipped["more cells than the header has"] += 1
            else:
                cells += [""] * (len(names) - len(cells))
                yield {name: cell for name in names if name for cell in [cells[names.index(name)]]}
    except csv.Error as error:
        raise ValueError(f"the row at line {line + 1} has a stray or unclosed quotation mark ({error})") from error


def _find_header(head: list[str]) -> tuple[int, str, list[str]] | None:
    """The first line with two known column names. A title or notes may stand above it."""
    lines = [(number, line) for number, line in enumerate(head[:_HEADER_WITHIN]) if line.strip()]
    # One known word may be a title or a question's tag, so it only counts at the very top, and failing all else.
    for needed, candidates in ((2, lines), (1, lines[:1])):
        for number, line in candidates:
            readings = {mark: [column_name(cell) for cell in _split([line], mark)[0]] for mark in _DELIMITERS}
            delimiter = max(readings, key=lambda mark: len(KNOWN_COLUMNS.intersection(readings[mark])))
            within_a_cell = "".join(head[:number]).count('"') % 2
            if len(KNOWN_COLUMNS.intersection(readings[delimiter])) >= needed and not within_a_cell:
                return number + 1, delimiter, readings[delimiter]
    return None


def _two_bare_columns(head: list[str]) -> tuple[int, str, list[str]]:
    if all(re.fullmatch(r"[\w#+.-]{0,35}", line.strip()) for line in head):
        return 0, ",", ["tag"]
    for delimiter in _DELIMITERS:
        rows = [cells for cells in _split(head, delimiter) if any(cells)]
        rows = rows[:-1] or rows  # The sample may end within a row.
        if rows and all(len(cells) == 2 for cells in rows):
            like_tags = [all(_TAG_LIST.fullmatch(cell.strip()) for cell in cells) for cells in zip(*rows, strict=True)]
            if sum(like_tags) == 1:
                return 0, delimiter, ["tags" if tags else "text" for tags in like_tags]
    raise ValueError("found no header that names its columns, such as title, body and tags, or text and tags")


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [[]]


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Files joined end to end repeat it."""
    return len(names) > 1 and all(
        len(cell) < 80 and column_name(cell) == name for cell, name in zip(cells, names, strict=False)
    )
