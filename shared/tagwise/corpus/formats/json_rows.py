"""JSON Lines, JSON arrays and pages of the Stack Exchange API."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from tagwise.corpus.formats.columns import Row, as_row

MAX_RECORD = 1 << 26  # Characters. An API page of the hundred longest posts is a tenth of this.

_CHUNK = 1 << 20
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")


def json_rows(text: IO[str], skipped: Counter[str]) -> Iterator[Row]:
    first = next((line for line in iter(lambda: text.readline(_CHUNK), "") if line.strip()), "")
    for record in _lines(first, text, skipped) if _is_one_object(first) else _values(first, text):
        if isinstance(record, dict) and "error_id" in record:
            raise ValueError(f"it holds an API error, {record.get('error_name')}")
        is_page = isinstance(record, dict) and isinstance(record.get("items"), list)
        for item in record["items"] if is_page else [record]:
            if isinstance(item, dict):
                yield _api_row(item) if is_page or "is_answered" in item else as_row(item)
            else:
                skipped["not a JSON object"] += 1


def _api_row(item: dict[str, Any]) -> Row:
    """The API escapes every field that is not HTML already."""
    row = as_row(item)
    return row | {name: html.unescape(row[name]) for name in ("title", "bodymarkdown") if type(row.get(name)) is str}


def _is_one_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _lines(first: str, text: IO[str], skipped: Counter[str]) -> Iterator[Any]:
    for line in chain([first], text):
        if line := line.strip().strip("\ufeff,"):
            try:
                yield json.loads(line)
            except (ValueError, RecursionError):
                skipped["not valid JSON"] += 1


def _values(buffer: str, text: IO[str]) -> Iterator[Any]:
    """The members of an array, or documents one after another, without holding the whole file."""
    decoder, position, lines_before = json.JSONDecoder(), 0, 0
    while True:
        gap = _BETWEEN_RECORDS.match(buffer, position)
        position = gap.end() if gap else position
        try:
            value, position = decoder.raw_decode(buffer, position)
        except RecursionError:
            raise ValueError("its JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            more = text.read(max(_CHUNK, len(rest))) if len(rest) < MAX_RECORD else ""
            if not more and not rest:
                return
            if not more:
                raise ValueError(f"line {lines_before + error.lineno} is not valid JSON ({error.msg})") from error
            lines_before += buffer.count("\n", 0, position)
            buffer, position = rest + more, 0
        else:
            yield value
