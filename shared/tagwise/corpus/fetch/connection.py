"""Requests to the Stack Exchange API that keep to its throttles, and outlast its faults."""

import html
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import sleep
from typing import Any

import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from tagwise.corpus.fetch.download import Record
from tagwise.errors import TagwiseError

API_URL = "https://api.stackexchange.com/2.3"

_ATTEMPTS = 9  # The waits between them double, and add up to over eight minutes.
_ATTEMPTS_TO_CONNECT = 3  # Before any reply, a wrong address or no network is likelier than an outage.
_CACHED = 61  # Seconds until the API answers the same request anew.
_LONGEST_WAIT = 900
_PAUSE = 0.05  # Thirty requests a second earn a ban.
_PASSING_ERRORS = {"internal_error", "throttle_violation", "temporarily_unavailable"}


class Connection:
    def __init__(
        self, site: str, key: str | None = None, url: str | None = None, say: Callable[[str], object] = lambda _: None
    ) -> None:
        """`say` is told of each long wait."""
        self.site, self._key, self._url, self._say = site, key, (url or API_URL).rstrip("/"), say
        self._session = requests.Session()
        self._wait = 0.0
        self._quota: int | None = None
        self._reached = False
        self._last_answered: tuple[str, Record] | None = None

    def get(self, method: str, query: Record) -> Record:
        if self._quota == 0:
            raise self._out_of_quota("tomorrow")
        if self._last_answered == (method, query):
            self._wait = max(self._wait, _CACHED)
            self._say(f"The API sent an empty page. Asking again in {self._wait:.0f} seconds.")
        for attempt in count(1):
            sleep(self._wait)
            reply = self._request(method, query)
            if isinstance(reply.get("items"), list):
                break
            self._wait = self._wait_after(reply, attempt)
        self._wait, self._quota = reply.get("backoff", 0) + _PAUSE, reply.get("quota_remaining")
        self._last_answered = method, query
        return reply

    def _wait_after(self, failure: Record, attempt: int) -> float:
        """Seconds until the next attempt. Raises if there is to be none."""
        name, message = failure.get("error_name"), html.unescape(str(failure.get("error_message")))
        if name and name not in _PASSING_ERRORS:
            raise TagwiseError(f"The API refused the request: {message} ({name}).")
        asked = re.search(r"available in (\d+) seconds", message)
        told = max(int(asked[1]) + 1 if asked else 0, failure.get("backoff", 0), failure.get("retry_after", 0))
        if told > _LONGEST_WAIT and asked:
            raise self._out_of_quota(f"in {told / 3600:.1f} hours")
        if told > _LONGEST_WAIT:
            raise TagwiseError(f"The API asks for a pause. Run the same command in {told / 3600:.1f} hours to resume.")
        if attempt >= (_ATTEMPTS if self._reached else _ATTEMPTS_TO_CONNECT):
            raise TagwiseError(f"The API failed {attempt} times: {message}. Run the same command again to resume.")
        wait: float = max(told, 2**attempt, _CACHED if name else 0)
        self._say(f"The API failed: {message}. Trying again in {wait:.0f} seconds.")
        return wait

    def _request(self, method: str, query: Record) -> Record:
        """The API's reply, or a failure in the form of one."""
        parameters: dict[str, Any] = query | {"site": self.site, "key": self._key}
        try:
            response = self._session.get(f"{self._url}/{method}", params=parameters, timeout=60)
        except requests.RequestException as error:  # Its message holds the URL, and so the key.
            return {"error_message": f"no reply from {self._url} ({type(error).__name__})"}
        self._reached = True
        reply: Record = {"error_message": f"an unexpected reply with status {response.status_code}"}
        with suppress(InvalidHeader):
            reply["retry_after"] = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
        if response.status_code in (401, 403, 404) and "retry_after" not in reply:
            reply["error_name"] = response.reason
        with suppress(TypeError, ValueError):
            reply |= response.json()
        return reply

    def _out_of_quota(self, when: str) -> TagwiseError:
        hint = "" if self._key else ", or now with --key, which allows 10,000 requests a day"
        return TagwiseError(f"The API's daily quota is used up. Run the same command again {when} to resume{hint}.")
