"""The OpenAPI description, derived from the models that check requests and write replies."""

from functools import cache
from typing import Any

from pydantic.json_schema import models_json_schema

from tagwise.service.http.schema import ErrorReply, Health, Message, SuggestReply, SuggestRequest

_REFERENCE = "#/components/schemas/{model}"
_REQUEST_ERRORS = {
    "400": "Broken JSON, or a field that is unknown, of the wrong type or out of range.",
    "401": "The server has an API key, and the request has none or another.",
    "413": "The request or its draft is too large.",
    "415": "The HTML is in an unsupported charset.",
}
_MODEL_ERRORS = {
    "502": "The deployed model refused the call or gave a malformed reply.",
    "503": "The deployed model is unavailable. Try again after `Retry-After` seconds.",
}


@cache
def document() -> dict[str, Any]:
    messages = (SuggestRequest, SuggestReply, Health, ErrorReply)
    _, schemas = models_json_schema([(message, "validation") for message in messages], ref_template=_REFERENCE)
    suggest = {
        "operationId": "suggest",
        "summary": "Suggest tags for a draft",
        "security": [{}, {"apiKey": []}],
        "requestBody": {
            "required": True,
            "content": _content(SuggestRequest) | {"text/html": {"schema": {"type": "string"}}},
        },
        "responses": _responses(SuggestReply, "The confident tags.", _REQUEST_ERRORS | _MODEL_ERRORS),
    }
    health = {
        "operationId": "health",
        "summary": "Report the model's version",
        "responses": _responses(Health, "The model answers.", _MODEL_ERRORS),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tagwise", "version": "1"},
        "paths": {"/": {"post": suggest}, "/health": {"get": health}},
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"apiKey": {"type": "apiKey", "in": "header", "name": "X-Api-Key"}},
        },
    }


def _responses(success: type[Message], description: str, errors: dict[str, str]) -> dict[str, Any]:
    return {
        "200": {"description": description, "content": _content(success)},
        **{status: {"description": text, "content": _content(ErrorReply)} for status, text in errors.items()},
    }


def _content(message: type[Message]) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=message.__name__)}}}
