"""Builds a function from the environment's settings, importing only what those settings need."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore
from typing import TYPE_CHECKING

import functions_framework
from flask import request

from tagwise.errors import TagwiseError
from tagwise.service.http.access import Access, read_origins
from tagwise.service.http.function import SuggestFunction
from tagwise.service.http.limits import MAX_CONNECTIONS
from tagwise.service.http.responses import Handler
from tagwise.service.log import log

if TYPE_CHECKING:
    from tagwise.tagger import Tagger


def start(build: Callable[[Semaphore], Handler]) -> Handler:
    """A handler that functions-framework accepts as a target. Call it while the framework loads the source file."""
    # Read when NumPy is imported. The matrices are too small to gain from threads, and requests have their own.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    try:
        handler = build(_take_over_threads())
    except (TagwiseError, OSError) as error:
        sys.exit(f"tagwise: {error}")
    # The framework keeps /favicon.ico and /robots.txt to itself, and would refuse them in HTML.
    functions_framework.errorhandler(404)(lambda _: handler(request))
    return lambda request: handler(request)


def suggest_function(turns: Semaphore) -> Handler:
    access = _access(_setting("TAGWISE_API_KEY"))
    if address := _setting("TAGWISE_ENDPOINT"):
        from tagwise.google_api import credentials_for
        from tagwise.service.vertex.backend import VertexBackend
        from tagwise.service.vertex.endpoint import parse_endpoint

        endpoint = parse_endpoint(address)
        log("INFO", "Using a deployed model", endpoint=f"{endpoint.origin}/v1/{endpoint.name}")
        return SuggestFunction(VertexBackend(endpoint, credentials_for(endpoint.origin)), access, turns)
    tagger = _load(_setting("TAGWISE_MODEL"))
    tagger.suggest("Sort a list", "<p>With <code>sort</code></p>")  # Prepares once what each forked worker would.
    return SuggestFunction(tagger, access, turns)


def model_server(turns: Semaphore) -> Handler:
    from tagwise.service.vertex.model_server import ModelServer

    source = _setting("TAGWISE_MODEL") or _setting("AIP_STORAGE_URI")
    if source.startswith("gs://"):
        from tagwise.service.vertex.storage import download_folder

        with TemporaryDirectory() as folder:
            download_folder(source, Path(folder))
            tagger = _load(folder)
    else:
        tagger = _load(source)
    routes = _setting("AIP_HEALTH_ROUTE") or "/health", _setting("AIP_PREDICT_ROUTE") or "/predict"
    return ModelServer(tagger, _access(), turns, *routes)


def _take_over_threads() -> Semaphore:
    """The framework would serve only THREADS connections, which as many half-sent requests would use up.

    It reads the variable after loading the function. So it is told to serve many, and THREADS bounds the work instead.
    """
    threads = _setting("THREADS") or str(4 * (os.cpu_count() or 1))
    if not threads.isdecimal() or not int(threads):
        raise TagwiseError("THREADS must be a whole number from 1 on.")
    os.environ["THREADS"] = str(MAX_CONNECTIONS)
    return Semaphore(int(threads))


def _access(key: str = "") -> Access:
    try:
        origins = read_origins(_setting("TAGWISE_ALLOWED_ORIGINS"))
    except TagwiseError as error:
        raise TagwiseError(f"TAGWISE_ALLOWED_ORIGINS: {error}") from None
    # A forged host name gets nothing from a server with a key, and Cloud Run and Vertex AI pass on only their own.
    return Access(key, origins, any_host=bool(key or _setting("K_SERVICE") or _setting("AIP_HTTP_PORT")))


def _load(folder: str) -> "Tagger":
    from tagwise.tagger import Tagger

    tagger = Tagger(folder or None)
    log("INFO", "Loaded the model", model=tagger.version)
    return tagger


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()
