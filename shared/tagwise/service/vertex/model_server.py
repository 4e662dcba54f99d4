"""The model server: Vertex AI's contract for custom containers, and its predict path for use as an emulator."""

import re
from dataclasses import dataclass

from flask import Request, Response

from tagwise.model import Model
from tagwise.service.embedded import answer_document
from tagwise.service.http.reading import read_json
from tagwise.service.http.responses import HttpError, handle, json_response, require_method
from tagwise.service.http.schema import Health
from tagwise.service.vertex.prediction import PredictRequest, PredictResponse
from tagwise.text import Document

MAX_REQUEST_BYTES = 10 * 2**20  # The most that a dedicated endpoint passes on.

_VERTEX_PATH = re.compile(r"/v1/projects/[^/]+/locations/[^/]+/endpoints/[^/]+:predict")


@dataclass(frozen=True)
class ModelServer:
    model: Model
    health_route: str
    predict_route: str

    def __call__(self, request: Request) -> Response:
        return handle(request, self._route)

    def _route(self, request: Request) -> Response:
        if request.path == self.health_route and request.method in ("GET", "HEAD"):
            return json_response(Health(status="ok", model=self.model.manifest.version))
        if request.path != self.predict_route and not _VERTEX_PATH.fullmatch(request.path):
            raise HttpError(404, "not_found", f"There is nothing here. Instances are posted to {self.predict_route}.")
        require_method(request, "POST")
        predictions = [
            answer_document(self.model, Document(instance.title, instance.prose, instance.code), instance)
            for instance in read_json(request, PredictRequest, MAX_REQUEST_BYTES).instances
        ]
        return json_response(PredictResponse(predictions=predictions))
