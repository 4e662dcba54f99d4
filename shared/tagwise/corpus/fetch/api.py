"""A client of the Stack Exchange API that keeps to its throttles."""

import html
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from time import sleep
from typing import Any

import requests

from tagwise.corpus.fetch.download import Cursor, Page, Record
from tagwise.corpus.fetch.selection import Selection
from tagwise.errors import TagwiseError

API_URL = "https://api.stackexchange.com/2.3"

_ATTEMPTS = 5
_LONGEST_WAIT = 300  # Seconds. Anything longer means that the day's quota is spent.
_PAUSE = 0.05  # Thirty requests a second earn a ban.
_PASSING_ERRORS = {"internal_error", "throttle_violation", "temporarily_unavailable"}
_MAX_IDLE_PAGES = 25


class StackExchange:
    """Each listing yields pages of rows with a cursor, and goes on from any cursor that it yielded."""

    def __init__(self, site: str = "stackoverflow", key: str | None = None, url: str = API_URL) -> None:
        self._site, self._key, self._url = site, key, url.rstrip("/")
        self._session = requests.Session()
        self._wait = 0.0
        self._quota: int | None = None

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

    def _question(self, item: Record, broad: bool) -> Record:
        return {
            "id": item["question_id"],
            "created": datetime.fromtimestamp(item["creation_date"], UTC).date().isoformat(),
            "title": html.unescape(item["title"]),
            "body": item.get("body", ""),
            "body_format": "html",
            "tags": [html.unescape(tag) for tag in item["tags"]],
            "broad": broad,
            "source": self._site,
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

    def _get(self, method: str, query: Record) -> Record:
        if self._quota == 0:
            raise self._out_of_quota("tomorrow")
        for attempt in range(_ATTEMPTS):
            sleep(self._wait)
            reply = self._request(method, query)
            if isinstance(reply.get("items"), list):
                self._wait, self._quota = reply.get("backoff", 0) + _PAUSE, reply.get("quota_remaining")
                return reply
            name, message = reply.get("error_name"), html.unescape(str(reply.get("error_message")))
            if name and name not in _PASSING_ERRORS:
                raise TagwiseError(f"The API refused the request: {message} ({name}).")
            asked = re.search(r"available in (\d+) seconds", message)
            self._wait = max(int(asked[1]) + 1 if asked else 2 ** (attempt + 1), reply.get("backoff", 0))
            if self._wait > _LONGEST_WAIT:
                raise self._out_of_quota(f"in {self._wait / 3600:.1f} hours")
        raise TagwiseError(f"The API failed {_ATTEMPTS} times: {message}. Run the same command again to resume.")

    def _request(self, method: str, query: Record) -> Record:
        parameters: dict[str, Any] = query | {"site": self._site, "key": self._key}
        try:
            response = self._session.get(f"{self._url}/{method}", params=parameters, timeout=60)
            reply = response.json()
        except requests.JSONDecodeError:
            reply = None
        except requests.RequestException as error:  # Its message holds the URL, and so the key.
            return {"error_message": f"no reply from {self._url} ({type(error).__name__})"}
        unexpected = {"error_message": f"an unexpected reply with status {response.status_code}"}
        return unexpected | reply if isinstance(reply, dict) else unexpected

    def _out_of_quota(self, when: str) -> TagwiseError:
        hint = "" if self._key else ", or now with --key, which allows 10,000 requests a day"
        return TagwiseError(f"The API's daily quota is used up. Run the same command again {when} to resume{hint}.")
