"""The model server: Vertex AI's contract for custom containers, and its predict path for use as an emulator."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Semaphore
from typing import Any

import flask

from tagwise.request import Request
from tagwise.service.http.access import Access
from tagwise.service.http.reading import read_body, read_each, read_json
from tagwise.service.http.responses import HttpError, handle, json_response, require_method
from tagwise.service.vertex.prediction import Search, read_instance
from tagwise.tagger import Tagger

MAX_REQUEST_BYTES = 10 * 2**20  # The most that a dedicated endpoint passes on.
MAX_INSTANCES = 100

_VERTEX_PATH = re.compile(r"/v1/projects/[^/]+/locations/[^/]+/endpoints/[^/]+:predict")


@dataclass(frozen=True)
class ModelServer:
    tagger: Tagger
    access: Access
    turns: Semaphore
    health_route: str
    predict_route: str

    def __call__(self, request: flask.Request) -> flask.Response:
        return handle(request, self._route)

    def _route(self, request: flask.Request) -> flask.Response:
        self.access.admit(request)
        if request.path == self.health_route and request.method in ("GET", "HEAD"):
            return json_response({"status": "ok", "model": self.tagger.version})
        if request.path != self.predict_route and not _VERTEX_PATH.fullmatch(request.path):
            raise HttpError(404, "not_found", f"There is nothing here. Instances are posted to {self.predict_route}.")
        require_method(request, "POST")
        body = read_body(request, MAX_REQUEST_BYTES)
        with self.turns:
            instances = read_each(read_json(body), "instances", read_instance, 1, MAX_INSTANCES)
            return json_response({"predictions": list(self._predict(instances))})

    def _predict(self, instances: list[Request | Search]) -> Iterator[dict[str, Any]]:
        replies = self.tagger.answer(each for each in instances if isinstance(each, Request))
        for instance in instances:
            if isinstance(instance, Search):
                yield {"tags": [tag.as_json() for tag in self.tagger.search(*instance)]}
            else:
                yield next(replies).as_json()
