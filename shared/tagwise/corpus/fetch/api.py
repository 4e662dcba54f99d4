"""The listings of the Stack Exchange API."""

import html
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from tagwise.corpus.fetch.connection import Connection
from tagwise.corpus.fetch.download import Cursor, Page, Record
from tagwise.corpus.fetch.selection import Selection
from tagwise.errors import TagwiseError

_MAX_IDLE_PAGES = 25
_NAMES_A_REQUEST = 20


class StackExchange:
    """Each listing yields pages of rows with a cursor, and goes on from any cursor that it yielded."""

    def __init__(self, connection: Connection) -> None:
        self.site, self._get = connection.site, connection.get

    def questions(self, selection: Selection, cursor: Cursor) -> Iterator[Page]:
        method = "search" if len(selection.tags) > 1 else "questions"  # /questions would want all of the tags.
        query = {"filter": "withbody", "sort": "creation", "order": "desc", "tagged": ";".join(selection.tags) or None}
        dates = {"fromdate": selection.first_second, "todate": selection.last_second}
        for items, after in self._walk(method, query | dates, "todate", "creation_date", "question_id", cursor):
            yield [self._question(item, broad=not selection.tags) for item in items], after

    def tags(self, cursor: Cursor) -> Iterator[Page]:
        # By name, since an order by count would shift between pages.
        for items, after in self._walk("tags", {"sort": "name", "order": "asc"}, "min", "name", "name", cursor):
            yield [{"tag": html.unescape(item["name"]), "count": item["count"]} for item in items], after

    def synonyms(self, cursor: Cursor) -> Iterator[Page]:
        query = {"sort": "creation", "order": "asc"}
        for items, after in self._walk("tags/synonyms", query, "fromdate", "creation_date", "from_tag", cursor):
            yield [{name: html.unescape(item[name]) for name in ("from_tag", "to_tag")} for item in items], after

    def names(self, cursor: Cursor) -> Iterator[Page]:
        """The site's whole list. Synonyms come last, so that a list cut short lacks their column, and is no list."""
        if "synonyms" not in cursor:
            yield from self.tags(cursor)
        for rows, after in self.synonyms(cursor.get("synonyms", {})):
            yield [{"tag": row["from_tag"], "synonym_of": row["to_tag"]} for row in rows], {"synonyms": after}

    def existing(self, names: Sequence[str]) -> Iterator[str]:
        for start in range(0, len(names), _NAMES_A_REQUEST):
            batch = ";".join(quote(name, safe="") for name in names[start : start + _NAMES_A_REQUEST])
            yield from (item["name"] for item in self._get(f"tags/{batch}/info", {"pagesize": 100})["items"])

    def _question(self, item: Record, broad: bool) -> Record:
        return {
            "id": item["question_id"],
            "created": datetime.fromtimestamp(item["creation_date"], UTC).date().isoformat(),
            "title": html.unescape(item["title"]),
            "body": item.get("body", ""),
            "body_format": "html",
            "tags": [html.unescape(tag) for tag in item["tags"]],
            "broad": broad,
            "source": self.site,
            "link": item.get("link"),
        }

    def _walk(self, method: str, query: Record, bound: str, field: str, key: str, cursor: Cursor) -> Iterator[Page]:
        """Moves the parameter `bound` up to the last item's `field`, rather than turning pages.

        Pages end at 25 without a key, and they shift as posts come and go. Bounds are inclusive, so the cursor
        remembers the `key` of each item seen at the bound.
        """
        value, page, seen = cursor.get("value", query.get(bound)), cursor.get("page", 1), cursor.get("seen", [])
        idle_pages = 0
        while idle_pages < _MAX_IDLE_PAGES:
            reply = self._get(method, query | {bound: value, "page": page, "pagesize": 100})
            items = [item for item in reply["items"] if item[key] not in seen]
            if items and items[-1][field] != value:
                value, page, seen = items[-1][field], 1, []
            elif reply["items"] or idle_pages:  # An empty page is asked for twice, in case it was a slip.
                page += 1
            seen = seen + [item[key] for item in items if item[field] == value]
            yield items, {"value": value, "page": page, "seen": seen}
            if not reply.get("has_more"):
                return
            idle_pages = 0 if items else idle_pages + 1
        raise TagwiseError(f"The API promised more, but sent nothing new in {_MAX_IDLE_PAGES} pages. Try again later.")
