"""The model server as a process, and loopback stand-ins for what Google puts around it."""

import json
from contextlib import contextmanager
from copy import copy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.service.client import post
from tests.support import TAGWISE, free_port, listening

ENDPOINT = "/v1/projects/demo/locations/europe-west4/endpoints/42"


def model_server(port=None, env=None, **popen):
    port = port or free_port()
    return listening([TAGWISE, "serve-model", "--port", str(port)], port, env, **popen)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # Connections stay open, as Google's do.
    disable_nagle_algorithm = True

    def reply(self, status, content):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """Keeps the test output clean."""


@contextmanager
def running(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Gateway:
    """Vertex AI's front end. It relays each call to the model server, unless one of `faults` is waiting to."""

    def __init__(self, upstream):
        self.faults, self.calls = [], []
        gateway = self

        class Relay(Handler):
            def do_POST(self):
                # Vertex AI carries both ways as protobuf values, in which every number is a double.
                self.content = self.rfile.read(int(self.headers["Content-Length"]))
                reply = post(f"{upstream}/predict", json.loads(self.content, parse_int=float))
                self.prediction = json.loads(reply.content, parse_int=float)
                gateway.calls.append(copy(self))  # One handler serves all the calls on a connection.
                (gateway.faults.pop(0) if gateway.faults else relay)(self)

        self.handler = Relay


def relay(call):
    call.reply(200, call.prediction | {"deployedModelId": "7", "model": "projects/1/locations/l/models/3"})
