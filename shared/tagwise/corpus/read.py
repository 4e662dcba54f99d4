"""Questions from any supported export."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import cast, get_args

from tagwise.corpus.formats.columns import KNOWN_COLUMNS, TEXT_COLUMNS, Row
from tagwise.corpus.formats.files import DUMP_QUESTIONS, DUMP_TAGS, Source, dump_table, find_sources
from tagwise.corpus.formats.rows import read_rows
from tagwise.corpus.formats.values import TAG_SEPARATOR, as_date, as_integer, as_tags, as_text
from tagwise.corpus.question import Question
from tagwise.corpus.tags.kinds import table_kind
from tagwise.errors import TagwiseError
from tagwise.text import Format

_PLANTED_IDS = {1_000_000_001, 1_000_000_010}  # Made-up posts that Stack Exchange added to its dumps in 2025.
_WORDS = re.compile(r"[^\W\d]\s+[^\W\d]")
_HTML = re.compile(r"\A<[a-z][a-z1-6]*[\s>/]|\A<!--|</(p|pre|code)>|<br\s*/?>", re.IGNORECASE)


class UnusableRowError(Exception):
    """Its message is the reason, in plain words."""


def read_questions(paths: Sequence[Path], skipped: Counter[str]) -> Iterator[Question]:
    """Streams the questions, tagged or not, and counts the other rows in `skipped`. Tag tables are passed over."""
    sources = [source for path in paths for source in _sources(path)]  # A mistyped path fails before any long read.
    for source in sources:
        yield from _read(source, skipped)


def describe_skipped(skipped: Counter[str]) -> str:
    """Such as "Skipped 12 rows: an answer (10), no text (2)." Empty if there are none."""
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in skipped.most_common())
    return reasons and f"Skipped {skipped.total():,} {'row' if skipped.total() == 1 else 'rows'}: {reasons}."


def _question(row: Row, spaces_separate_tags: bool) -> Question:
    post_type = as_integer(row.get("posttypeid"))
    if post_type == 2 or ("answerid" in row and "title" not in row):
        raise UnusableRowError("an answer")
    if post_type not in (None, 1):
        raise UnusableRowError("a tag wiki or other post that is no question")
    identifier = as_integer(row.get("id"))
    if post_type and identifier in _PLANTED_IDS:
        raise UnusableRowError("a made-up post planted in the dump")
    title, (body, body_format) = as_text(row.get("title")), _body(row)
    if not title and not body:
        raise UnusableRowError("no text")
    return Question(
        title=title,
        body=body,
        tags=as_tags(_tags_cell(row), spaces_separate_tags),
        body_format=body_format,
        id=identifier,
        created=as_date(row.get("created")),
        broad=as_text(row.get("broad")).lower() not in ("false", "0", "no"),
        source=as_text(row.get("source")) or None,
    )


def _sources(path: Path) -> list[Source]:
    sources = list(find_sources(path, DUMP_QUESTIONS))
    if not sources and not any(find_sources(path, DUMP_TAGS)):
        raise TagwiseError(f"{path} holds no Posts.xml, and no CSV, JSON or Parquet file.")
    return sources


def _read(source: Source, skipped: Counter[str]) -> Iterator[Question]:
    if dump_table(source.name) not in (None, *DUMP_QUESTIONS, *DUMP_TAGS):
        return  # As when the shell expands *.xml.
    with closing(read_rows(source, skipped)) as rows:
        sample = list(islice(rows, 200))
        if not sample or table_kind(sample):
            return
        text_column = _unnamed_text_column(source, sample)
        # Where commas or bars separate tags, "machine learning" is one tag; where nothing else does, spaces do.
        spaces_separate_tags = not any(TAG_SEPARATOR.search(as_text(_tags_cell(row))) for row in sample)
        for row in chain(sample, rows):
            try:
                yield _question(row | {"text": row.get(text_column)} if text_column else row, spaces_separate_tags)
            except UnusableRowError as reason:
                skipped[str(reason)] += 1


def _unnamed_text_column(source: Source, sample: list[Row]) -> str | None:
    """Beside a column of tags, a single other one with sentences in it is the text, whatever it is called."""
    columns = {name for row in sample for name in row}
    if TEXT_COLUMNS & columns:
        return None
    others = list(columns - KNOWN_COLUMNS)
    if "tags" in columns and len(others) == 1 and any(_WORDS.search(as_text(row.get(others[0]))) for row in sample):
        return others[0]
    raise TagwiseError(f"{source.name} has no title, body or text column, only: {', '.join(sorted(columns))[:200]}.")


def _tags_cell(row: Row) -> object:
    """Or the cells of columns such as tag, or tag1 to tag5."""
    return (
        row["tags"]
        if "tags" in row
        else "|".join(as_text(row[name]) for name in sorted(row) if re.fullmatch(r"tag(s?\d*|name)", name))
    )


def _body(row: Row) -> tuple[str, Format]:
    body = as_text(row.get("body")) or as_text(row.get("text")) or as_text(row.get("description"))
    if not body and (markdown := as_text(row.get("bodymarkdown"))):
        return markdown, "markdown"
    declared = as_text(row.get("bodyformat")).lower()
    if not declared:
        return body, "html" if _HTML.search(body) else "text"
    if declared not in get_args(Format):
        raise UnusableRowError("a body_format other than html, markdown or text")
    return body, cast(Format, declared)
