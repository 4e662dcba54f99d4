"""Tables about tags: how common they are, which go together, and which are other names for which."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from tagwise.corpus.formats.columns import TEXT_COLUMNS, Row
from tagwise.corpus.formats.files import DUMP_TAGS, Source, dump_table, find_sources
from tagwise.corpus.formats.rows import read_rows
from tagwise.corpus.formats.values import as_integer, as_tag, as_tags, as_text
from tagwise.errors import TagwiseError


@dataclass(frozen=True)
class TagTables:
    counts: list[dict[str, int]] = field(default_factory=list)  # One for each table that has counts, in path order.
    related: dict[str, dict[str, int]] = field(default_factory=dict)  # Questions that have both tags.
    synonyms: dict[str, str] = field(default_factory=dict)  # Approved ones only; a later table overrules.
    tag_sets: list[tuple[int | None, tuple[str, ...]]] = field(default_factory=list)  # Question id and tags.


def read_tag_tables(paths: Sequence[Path]) -> TagTables:
    """Each path is a file, an archive or a folder, and must hold at least one tag table."""
    tables = TagTables()
    for path in paths:
        found = [_read(source, tables) for source in find_sources(path, DUMP_TAGS)]
        if not any(found):
            raise TagwiseError(f"{path} holds no tag table: expected tag names with counts, synonyms or sets of tags.")
    return tables


def tag_table_files(paths: Sequence[Path]) -> list[Path]:
    """Those of the paths that hold a tag table. `read_questions` passes over such tables, so it can take them all."""
    return [path for path in paths if any(map(_holds_tags, find_sources(path, DUMP_TAGS)))]


def is_tag_row(row: Row) -> bool:
    if TEXT_COLUMNS & row.keys() or "posttypeid" in row:
        return False
    return _is_synonym(row) or _is_count(row) or ("tags" in row and row.keys() <= {"id", "created", "tags"})


def _is_synonym(row: Row) -> bool:
    return "fromtag" in row and "totag" in row


def _is_count(row: Row) -> bool:
    return ("tag" in row or "name" in row) and ("count" in row or "related" in row)


def _holds_tags(source: Source) -> bool:
    if table := dump_table(source.name):  # To look into it in an archive, all before it would have to be unpacked.
        return table in DUMP_TAGS
    with closing(read_rows(source, Counter())) as rows:
        return is_tag_row(next(rows, {}))


def _read(source: Source, tables: TagTables) -> bool:
    skipped: Counter[str] = Counter()
    with closing(read_rows(source, skipped)) as rows:
        first = next(rows, None)
        if first is None or not is_tag_row(first):
            return first is None
        _add(source, chain([first], rows), tables)
    for reason, count in skipped.items():
        raise TagwiseError(f"{source.name} has {count:,} unreadable rows: {reason}.")
    return True


def _add(source: Source, rows: Iterable[Row], tables: TagTables) -> None:
    counts: dict[str, int] = {}
    proposals_marked = False
    synonyms: list[tuple[str, str, bool]] = []
    for row in rows:
        if _is_synonym(row):
            proposals_marked |= "approvaldate" in row  # XML leaves the attribute out where a table has an empty cell.
            synonyms.append((as_tag(row["fromtag"]), as_tag(row["totag"]), bool(as_text(row.get("approvaldate")))))
        elif _is_count(row) and (tag := as_tag(row.get("tag", row.get("name")))):
            if as_text(row.get("count")):
                counts[tag] = _count(source, tag, row["count"])
            if isinstance(related := row.get("related"), dict):
                tables.related[tag] = {other: _count(source, tag, count) for other, count in related.items()}
        elif tags := as_tags(row.get("tags")):
            tables.tag_sets.append((as_integer(row.get("id")), tags))
    for old, new, approved in synonyms:
        if old and new and (approved or not proposals_marked):
            tables.synonyms[old] = new
            if tables.synonyms.get(new) == old:  # Since reversed.
                del tables.synonyms[new]
    if len(counts) > 2 and counts.get("total", 0) * 2 == sum(counts.values()):  # A spreadsheet's last row, not a tag.
        counts.pop("total", None)
    if counts:
        tables.counts.append(counts)


def _count(source: Source, tag: str, value: object) -> int:
    count = value if type(value) is int else as_integer(value)
    if count is None and re.fullmatch(r"\d\.\d+[Ee]\+?0?\d", as_text(value)):
        count = round(float(as_text(value)))
    if count is None or count < 0:
        raise TagwiseError(f"{source.name} gives {value!r} as a count for {tag}: expected a whole number.")
    return count
