"""Builds a function from the environment's settings, importing only what those settings need."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import functions_framework
from flask import Request, Response, request

from tagwise.errors import TagwiseError
from tagwise.service.log import log

if TYPE_CHECKING:
    from tagwise.model import Model

Handler = Callable[[Request], Response]


def start(build: Callable[[], Handler]) -> Handler:
    """A handler that functions-framework accepts as a target. Call it while the framework loads the source file."""
    # Read when NumPy is imported. The matrices are too small to gain from threads, and requests have their own.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # Looking for plugins reads every installed package's metadata.
    # What is loaded now lives for ever. Keeping the collector off it shortens both the start and later pauses.
    gc.disable()
    try:
        handler = build()
    except (TagwiseError, OSError) as error:
        sys.exit(f"tagwise: {error}")
    finally:
        gc.freeze()
        gc.enable()
    # The framework keeps /favicon.ico and /robots.txt to itself, and would refuse them in HTML.
    functions_framework.errorhandler(404)(lambda _: handler(request))
    return lambda request: handler(request)


def suggest_function() -> Handler:
    from tagwise.service.http.function import SuggestFunction

    key = _setting("TAGWISE_API_KEY")
    if address := _setting("TAGWISE_ENDPOINT"):
        from tagwise.google_api import credentials_for
        from tagwise.service.vertex.backend import VertexBackend
        from tagwise.service.vertex.endpoint import parse_endpoint

        endpoint = parse_endpoint(address)
        log("INFO", "Using a deployed model", endpoint=f"{endpoint.origin}/v1/{endpoint.name}")
        return SuggestFunction(VertexBackend(endpoint, credentials_for(endpoint.origin)), key)

    from tagwise.service.embedded import answer

    return SuggestFunction(partial(answer, _load(_setting("TAGWISE_MODEL"))), key)


def model_server() -> Handler:
    from tagwise.service.vertex.model_server import ModelServer

    source = _setting("TAGWISE_MODEL") or _setting("AIP_STORAGE_URI")
    if source.startswith("gs://"):
        from tagwise.service.vertex.storage import download_folder

        with TemporaryDirectory() as folder:
            download_folder(source, Path(folder))
            model = _load(folder)
    else:
        model = _load(source)
    return ModelServer(model, _setting("AIP_HEALTH_ROUTE") or "/health", _setting("AIP_PREDICT_ROUTE") or "/predict")


def _load(folder: str) -> "Model":
    from tagwise.model import load_model

    model = load_model(Path(folder) if folder else None)
    log("INFO", "Loaded the model", model=model.manifest.version)
    return model


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()
