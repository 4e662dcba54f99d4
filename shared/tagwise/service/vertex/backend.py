"""Answers from a model deployed on Vertex AI."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any

from google.auth.credentials import Credentials
from google.auth.exceptions import RefreshError, TransportError
from googleapiclient.errors import HttpError as GoogleError
from httplib2 import HttpLib2Error
from pydantic import ValidationError

from tagwise.google_api import client, new_http
from tagwise.service.http.reading import describe
from tagwise.service.http.responses import HttpError
from tagwise.service.http.schema import Options, SuggestReply, SuggestRequest
from tagwise.service.vertex.endpoint import Endpoint
from tagwise.service.vertex.prediction import PredictResponse
from tagwise.text import parse

DEADLINE_SECONDS = 4.5  # Leaves time to reply within five.
PAUSES = (0.1, 0.4)  # Seconds before the second and third attempts.


class UnavailableError(HttpError):
    """A fault that may pass, so it is worth another attempt."""

    def __init__(self, cause: str) -> None:
        message = "The model is unavailable. Try again shortly."
        super().__init__(503, "model_unavailable", message, cause=cause, headers={"Retry-After": "5"})


class BadModelError(HttpError):
    """A fault that the operator must mend."""

    def __init__(self, cause: str) -> None:
        super().__init__(502, "model_error", "The model could not be used. The server's log says why.", cause=cause)


class VertexBackend:
    def __init__(self, endpoint: Endpoint, credentials: Credentials | None) -> None:
        self._name = endpoint.name
        self._credentials = credentials
        self._endpoints = client("aiplatform", endpoint.origin).projects().locations().endpoints()
        # Calls run in threads of their own, since a socket's timeout bounds neither a look-up nor a trickling reply.
        self._pool = ThreadPoolExecutor(max_workers=32)
        self._thread = threading.local()

    def __call__(self, request: SuggestRequest) -> SuggestReply:
        deadline = time.monotonic() + DEADLINE_SECONDS
        document = parse(request.title, request.body, request.format)
        instance = document._asdict() | request.model_dump(include=set(Options.model_fields), exclude_defaults=True)
        call = self._pool.submit(self._predict, instance, deadline)
        try:
            return call.result(timeout=deadline - time.monotonic())
        except TimeoutError:
            call.cancel()
            raise UnavailableError(f"Vertex AI gave no reply within {DEADLINE_SECONDS} seconds") from None

    def _predict(self, instance: dict[str, Any], deadline: float) -> SuggestReply:
        for pause in PAUSES:
            try:
                return _only_prediction(self._post(instance))
            except UnavailableError:
                if time.monotonic() + 2 * pause > deadline:
                    raise
                time.sleep(pause * random.uniform(0.5, 1.5))
        return _only_prediction(self._post(instance))

    def _post(self, instance: dict[str, Any]) -> bytes:
        call = self._endpoints.predict(endpoint=self._name, body={"instances": [instance]})
        call.postproc = lambda _response, content: content
        # An Http that is shared, or that still awaits an abandoned reply, hands one user another's answer.
        # So each thread has its own, and keeps it only after a whole exchange.
        http = vars(self._thread).pop("http", None) or new_http(self._credentials, DEADLINE_SECONDS)
        try:
            content: bytes = call.execute(http=http)
        except GoogleError as error:
            raise _refusal(error) from None
        except RefreshError as error:
            raise (UnavailableError if error.retryable else BadModelError)(f"No access token: {error}") from None
        except (OSError, HTTPException, HttpLib2Error, TransportError) as error:
            raise UnavailableError(f"The connection to Vertex AI failed: {type(error).__name__}") from None
        self._thread.http = http
        return content


def _refusal(error: GoogleError) -> HttpError:
    status = error.status_code
    cause = f"Vertex AI answered {status}"
    if status in (408, 429) or status >= 500:
        return UnavailableError(cause)
    # Its own message may quote the draft, so the log gets ours.
    reasons = {
        400: "the request was refused; the endpoint may have no model or another kind, or need its dedicated host",
        401: "the credentials were not accepted",
        403: "permission denied; the API must be enabled, and the account needs aiplatform.endpoints.predict",
        404: "the endpoint was not found",
    }
    return BadModelError(f"{cause}: {reasons.get(status, 'an unexpected status')}")


def _only_prediction(content: bytes) -> SuggestReply:
    try:
        predictions = PredictResponse.model_validate_json(content).predictions
    except ValidationError as error:
        raise BadModelError(f"Malformed reply from Vertex AI: {describe(error)}") from None
    if len(predictions) != 1:
        raise BadModelError(f"Malformed reply from Vertex AI: {len(predictions)} predictions for one instance")
    return predictions[0]
