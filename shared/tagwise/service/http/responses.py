"""Turns whatever happens to a request into a JSON response and a log entry."""

import json
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO

from flask import Request, Response
from werkzeug.exceptions import ClientDisconnected

from tagwise.errors import DraftTooLargeError, InvalidRequestError
from tagwise.service.log import log

Handler = Callable[[Request], Response]

_MOST_DISCARDED_CHUNKS = 1024  # Of 64 kB: twice what Cloud Run lets through.


class HttpError(Exception):
    """The client sees `message`. Only the log sees `cause`, which must hold no draft text."""

    def __init__(
        self, status: int, code: str, message: str, *, cause: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.cause, self.headers = status, code, cause, headers or {}


def json_response(content: Mapping[str, object], status: int = 200) -> Response:
    return Response(json.dumps(content, separators=(",", ":")), status, content_type="application/json")


def require_method(request: Request, *allowed: str) -> None:
    if request.method not in allowed:
        methods = ", ".join(allowed)
        raise HttpError(405, "method_not_allowed", f"This path takes {methods}.", headers={"Allow": methods})


def handle(request: Request, handler: Handler) -> Response:
    started = time.perf_counter()
    failure = {}
    try:
        response = handler(request)
    except Exception as exception:
        error = _as_http_error(exception)
        response = json_response({"error": {"code": error.code, "message": str(error)}}, error.status)
        response.headers.update(error.headers)
        failure = {"code": error.code, "cause": error.cause} if error.cause else {"code": error.code}
    status = response.status_code
    severity = "ERROR" if status >= 500 else "WARNING" if status >= 400 else "INFO"
    milliseconds = round(1000 * (time.perf_counter() - started), 1)
    log(severity, f"{request.method} {status}", status=status, milliseconds=milliseconds, **failure)

    # The framework would read any unread body into memory before replying, unless the response is a stream.
    if not response.is_streamed:
        response.response = response.iter_encoded()
    stream = request.stream
    response.call_on_close(lambda: _discard(stream))
    return response


def _as_http_error(exception: Exception) -> HttpError:
    if isinstance(exception, HttpError):
        return exception
    if isinstance(exception, InvalidRequestError):
        return HttpError(400, "invalid_request", str(exception))
    if isinstance(exception, DraftTooLargeError):
        return HttpError(413, "too_large", str(exception))
    # An exception's own message may quote the draft, so only its type and place are kept.
    cause = "".join([*traceback.format_tb(exception.__traceback__), type(exception).__name__])
    return HttpError(500, "internal", "Something went wrong in the server.", cause=cause)


def _discard(stream: IO[bytes]) -> None:
    """A client that is still sending would otherwise see a reset connection instead of the reply."""
    with suppress(OSError, ClientDisconnected):
        for _ in range(_MOST_DISCARDED_CHUNKS):
            if not stream.read(65_536):
                break
