"""Runs a function on this machine, in the web server that functions-framework itself uses: Gunicorn."""

import os
import socket
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

from tagwise.service.http.limits import MAX_CONNECTIONS, SECONDS_TO_SEND


class ImpatientWorker(ThreadWorker):  # type: ignore[misc]
    """Stops listening to a client that stalls. Gunicorn's own worker waits for ever, even when told to stop."""

    def init_process(self) -> None:
        self._deadlines: dict[socket.socket, float] = {}
        super().init_process()

    def handle(self, connection: Any) -> object:
        self._deadlines[connection.sock] = time.monotonic() + SECONDS_TO_SEND
        keep_open = super().handle(connection)
        del self._deadlines[connection.sock]
        if not keep_open:  # Else the thread that accepts connections would wait for this client to hang up.
            _stop_reading(connection.sock)
        return keep_open

    def notify(self) -> None:
        """Gunicorn calls this at least once a second."""
        super().notify()
        now = time.monotonic()
        for client, deadline in self._deadlines.copy().items():
            if deadline < now or not self.alive:
                _stop_reading(client)

    def handle_quit(self, signal: int, frame: object) -> None:
        os._exit(0)  # On Ctrl-C. An ordinary exit would wait for every thread, and there is nothing to save.


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app = app
        self._settings = {
            "bind": f"{host}:{port}",
            "workers": os.environ.get("WORKERS", 1),
            "worker_class": ImpatientWorker,
            "threads": MAX_CONNECTIONS,
            "timeout": 0,  # A laptop that wakes from sleep must not find its worker killed for silence.
            "graceful_timeout": 5,
            "loglevel": os.environ.get("GUNICORN_LOG_LEVEL", "error"),
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def _stop_reading(client: socket.socket) -> None:
    """A thread that waits for more then sees the end of the request, and can still reply."""
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
