"""Who may call the function: holders of the key, and from a browser only extensions and the function's own page."""

import hmac
import re

from flask import Request, Response

from tagwise.service.http.responses import HttpError

_EXTENSION_ORIGIN = re.compile(r"(chrome|moz|safari-web)-extension://[A-Za-z0-9-]+")


def require_key(request: Request, key: str) -> None:
    given = request.headers.get("X-Api-Key", "")
    # Latin-1 gives back the header's bytes as they were sent.
    if key and not hmac.compare_digest(given.encode("latin-1"), key.encode()):
        message = "The API key is wrong." if given else "This server needs an API key in the X-Api-Key header."
        raise HttpError(401, "unauthorized", message, headers={"WWW-Authenticate": "ApiKey"})


def allow_extensions(request: Request, response: Response) -> Response:
    response.headers.add("Vary", "Origin")
    origin = request.headers.get("Origin", "")
    if _EXTENSION_ORIGIN.fullmatch(origin):
        response.headers["Access-Control-Allow-Origin"] = origin
        response.headers["Access-Control-Expose-Headers"] = "Retry-After"
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Methods"] = "GET, POST"
            response.headers["Access-Control-Allow-Headers"] = "Content-Type, X-Api-Key"
            response.headers["Access-Control-Max-Age"] = "7200"  # The longest that Chrome honours.
    return response
