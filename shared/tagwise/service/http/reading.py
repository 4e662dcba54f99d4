"""Reads a request's body, or refuses it with the reason."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Request

from tagwise.errors import DraftTooLargeError, InvalidRequestError
from tagwise.service.http.responses import HttpError

Item = TypeVar("Item")

_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1", "windows-1252")


def read_json(data: bytes) -> dict[str, Any]:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise HttpError(400, "invalid_json", f"The request is not valid JSON: {error}") from None
    if not isinstance(content, dict):
        raise InvalidRequestError("The request must be a JSON object.")
    return content


def read_text(data: bytes, charset: str) -> str:
    if charset.lower() not in _CHARSETS:
        raise HttpError(415, "unsupported_charset", f"The charset must be one of {', '.join(_CHARSETS)}.")
    return data.decode(charset, errors="replace")


def read_each(fields: dict[str, Any], name: str, read: Callable[[object], Item], least: int, most: int) -> list[Item]:
    """Reads the list in one field. An error says which item is at fault, counting from 0."""
    given = fields.get(name)
    if not isinstance(given, list) or not least <= len(given) <= most:
        raise InvalidRequestError(f"{name}: expected a list of {least} to {most} objects.")
    items = []
    for position, item in enumerate(given):
        try:
            items.append(read(item))
        except (InvalidRequestError, DraftTooLargeError) as error:
            raise type(error)(f"{name}[{position}]: {error}") from None
    return items


def read_body(request: Request, most_bytes: int) -> bytes:
    # Flask's own max_content_length would cut a chunked body short without a word.
    declared = request.content_length or 0
    data = bytearray()
    try:
        while max(declared, len(data)) <= most_bytes and (chunk := request.stream.read(65_536)):
            data += chunk
    except Exception:  # Each server has its own errors for broken chunks and dropped connections.
        raise HttpError(400, "incomplete_request", "The request's body could not be read to its end.") from None
    if max(declared, len(data)) > most_bytes:
        raise HttpError(413, "too_large", f"The request is larger than {most_bytes:,} bytes.")
    if len(data) < declared:
        raise HttpError(400, "incomplete_request", "The request's body is shorter than its Content-Length.")
    return bytes(data)
