"""Reads a request's body, or refuses it with the reason."""

import json
from typing import TypeVar

from flask import Request
from pydantic import ValidationError

from tagwise.service.http.responses import HttpError
from tagwise.service.http.schema import Message

M = TypeVar("M", bound=Message)

_MOST_FIELDS = 100  # Describing the fault in each of 70,000 would take 60 MB.
_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1", "windows-1252")


def read_json(request: Request, kind: type[M], most_bytes: int) -> M:
    data = _read_bytes(request, most_bytes)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise HttpError(400, "invalid_json", f"The request is not valid JSON: {error}") from None
    if not isinstance(content, dict):
        raise HttpError(400, "invalid_request", "The request must be a JSON object.")
    if len(content) > _MOST_FIELDS:
        raise HttpError(400, "invalid_request", f"The request has {len(content):,} fields, nearly all unknown.")
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        raise HttpError(400, "invalid_request", describe(error)) from None


def read_text(request: Request, most_bytes: int) -> str:
    charset = request.mimetype_params.get("charset", "utf-8").lower()
    if charset not in _CHARSETS:
        raise HttpError(415, "unsupported_charset", f"The charset must be one of {', '.join(_CHARSETS)}.")
    return _read_bytes(request, most_bytes).decode(charset, errors="replace")


def describe(error: ValidationError) -> str:
    """Names the first few fields at fault, and none of their values."""
    faults = error.errors(include_url=False, include_context=False, include_input=False)[:5]
    return "; ".join(f"{'.'.join(map(str, fault['loc'])):.80}: {fault['msg']}" for fault in faults)


def _read_bytes(request: Request, most_bytes: int) -> bytes:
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
