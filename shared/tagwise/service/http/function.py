"""The routes of the suggest function."""

from collections.abc import Callable
from dataclasses import dataclass, field

from flask import Request, Response, jsonify

from tagwise.service.http.access import allow_extensions, require_key
from tagwise.service.http.reading import read_json, read_text
from tagwise.service.http.responses import HttpError, handle, json_response, require_method
from tagwise.service.http.schema import Health, SuggestReply, SuggestRequest

MAX_REQUEST_BYTES = 1_000_000

Backend = Callable[[SuggestRequest], SuggestReply]


@dataclass(frozen=True)
class SuggestFunction:
    backend: Backend
    api_key: str = field(default="", repr=False)

    def __call__(self, request: Request) -> Response:
        return allow_extensions(request, handle(request, self._route))

    def _route(self, request: Request) -> Response:
        if request.method == "OPTIONS":
            return Response(status=204)
        if request.method == "POST" and request.path == "/":
            require_key(request, self.api_key)
            return json_response(self.backend(_read_draft(request)))
        response = self._resource(request.path)
        require_method(request, "GET", "HEAD", "OPTIONS", *(["POST"] if request.path == "/" else []))
        return response

    def _resource(self, path: str) -> Response:
        if path == "/health":
            # An empty draft goes all the way to the model, wherever that runs.
            return json_response(Health(status="ok", model=self.backend(SuggestRequest()).model))

        from tagwise.service import page  # The first suggestion need not wait for these.
        from tagwise.service.http import openapi

        response = jsonify(openapi.document()) if path == "/openapi.json" else page.respond(path)
        if response is None:
            raise HttpError(404, "not_found", "There is nothing at this path. Drafts are posted to /.")
        return response


def _read_draft(request: Request) -> SuggestRequest:
    if request.mimetype == "text/html":
        return SuggestRequest(body=read_text(request, MAX_REQUEST_BYTES))
    return read_json(request, SuggestRequest, MAX_REQUEST_BYTES)
