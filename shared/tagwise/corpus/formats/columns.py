"""What exports call their columns, and what each column means here."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

Row = dict[str, Any]  # Keyed by `column_name`.

_SPELLINGS = {
    "id": ("questionid", "postid"),
    "title": ("questiontitle", "subject"),
    "body": ("questionbody", "bodyhtml"),
    "text": ("questiontext", "question", "content", "post"),
    "description": (),
    "bodymarkdown": (),
    "bodyformat": (),
    "tags": ("questiontags", "labels", "label", "tagnames", "taglist"),
    "created": ("creationdate", "createdat", "date"),
    "posttypeid": (),
    "tag": (),
    "tagname": (),
    "rank": (),
    "synonymof": (),
    "excerpt": ("tagexcerpt", "wikiexcerpt", "tagdescription"),
    "name": (),
    "count": ("questioncount",),
    "fromtag": ("sourcetagname",),
    "totag": ("targettagname",),
}
_MEANINGS = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in (name, *spellings)}

KNOWN_COLUMNS = frozenset(_SPELLINGS)
TEXT_COLUMNS = frozenset({"title", "body", "text", "description", "bodymarkdown"})


@lru_cache(maxsize=4096)
def column_name(heading: str) -> str:
    """`CreationDate`, `creation_date` and `Created (UTC)` are all "created"."""
    plain = re.sub(r"\([^()]*\)|[\W_]", "", heading.lower())
    return _MEANINGS.get(plain, plain)


def as_row(record: Mapping[str, Any]) -> Row:
    """Where two columns mean the same, the first counts."""
    row: Row = {}
    for heading, value in record.items():
        row.setdefault(column_name(heading), value)
    return row
