import os
import signal
import subprocess
import time
from contextlib import suppress

import pytest
from google.oauth2.credentials import Credentials

from tagwise.request import read_request
from tagwise.service.vertex.backend import DEADLINE_SECONDS, BadModelError, VertexBackend
from tagwise.service.vertex.endpoint import parse_endpoint
from tests.emulator.servers import ENDPOINT, model_server, relay
from tests.service.client import DRAFT, call, log_entries, post
from tests.support import TAGWISE, free_port, serving

PRIVATE = {"title": "confidential python question"}


def answering(status, content):
    return lambda call: call.reply(status, content)


def google_error(status):
    """Its message quotes the request, as a container's errors may."""
    return lambda call: call.reply(status, {"error": {"code": status, "message": call.content.decode()}})


def predictions(count):
    return lambda call: call.reply(200, {"predictions": call.prediction["predictions"] * count})


def hang_up(call):
    call.close_connection = True


def cut_short(call):
    call.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"predictions": [')
    hang_up(call)


def late(call):
    time.sleep(DEADLINE_SECONDS + 1)
    with suppress(OSError):
        relay(call)


def trickling(call):
    with suppress(OSError):
        call.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\n")
        for _ in range(8):
            time.sleep(1)
            call.wfile.write(b" ")


def assert_unavailable(reply):
    assert reply.error == (503, "model_unavailable") and int(reply.headers["Retry-After"]) > 0


PASSING = {
    "throttled": google_error(429),
    "waking": answering(429, b"Model is not yet ready for inference."),
    "failing": google_error(500),
    "down": answering(503, b"<html>Unavailable</html>"),
    "hung up": hang_up,
    "cut short": cut_short,
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_passing_fault_is_retried(vertex, function_url, fault):
    vertex.faults += [fault]
    assert post(vertex.url, DRAFT).json == post(function_url, DRAFT).json
    assert len(vertex.calls) == 2


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_an_outage_is_503_after_a_few_attempts(vertex, fault):
    vertex.faults += [fault] * 20
    assert_unavailable(post(vertex.url, PRIVATE))
    assert 3 <= len(vertex.calls) <= 6  # httplib2 itself repeats a call once when the connection closes unanswered.
    assert "confidential" not in vertex.log.read_text()


@pytest.mark.parametrize("fault", [late, trickling])
def test_a_slow_reply_is_given_up_and_never_reaches_the_next_caller(vertex, function_url, fault):
    vertex.faults += [fault]
    assert_unavailable(post(vertex.url, PRIVATE))
    assert "no reply within" in log_entries(vertex.log)[-1]["cause"]
    assert post(vertex.url, DRAFT).json == post(function_url, DRAFT).json


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (google_error(400), "400"),
        (google_error(401), "credentials"),
        (google_error(403), "permission denied"),
        (answering(404, b"\xff not found"), "not found"),
        (answering(200, b"<html>confidential</html>"), "not JSON"),
        (answering(200, b"\xff\xfe"), "not JSON"),
        (answering(200, {}), "predictions"),
        (answering(200, {"predictions": [[0.1, 0.9]]}), "tags"),
        (answering(200, {"predictions": [{"tags": [{"name": "a", "confidence": 7}]}]}), "confidence"),
        (predictions(0), "0 predictions"),
        (predictions(2), "2 predictions"),
    ],
)
def test_a_lasting_fault_is_502_at_once_and_the_log_names_it(vertex, fault, cause):
    vertex.faults += [fault]
    assert post(vertex.url, PRIVATE).error == (502, "model_error")
    entry = log_entries(vertex.log)[-1]
    assert entry["severity"] == "ERROR" and cause in entry["cause"]
    assert len(vertex.calls) == 1 and "confidential" not in vertex.log.read_text()


def test_credentials_that_yield_no_token_are_a_lasting_fault(vertex):
    backend = VertexBackend(parse_endpoint(vertex.origin + ENDPOINT), Credentials(None))
    with pytest.raises(BadModelError) as error:
        backend.answer([read_request({})])
    assert "access token" in error.value.cause and not vertex.calls


def test_the_function_recovers_when_a_killed_model_server_returns(function_url):
    port, expected = free_port(), post(function_url, DRAFT).json
    with serving(env={"TAGWISE_ENDPOINT": f"http://127.0.0.1:{port}{ENDPOINT}"}) as url:
        assert_unavailable(call("GET", f"{url}/health"))
        with subprocess.Popen([TAGWISE, "serve-model", "--port", str(port)], start_new_session=True) as server:
            try:
                assert any(post(url, DRAFT).json == expected for _ in range(100))  # Each 503 takes half a second.
            finally:
                os.killpg(server.pid, signal.SIGKILL)
        assert_unavailable(post(url, DRAFT))
        with model_server(port):
            assert post(url, DRAFT).json == expected
            assert call("GET", f"{url}/health").json["model"] == expected["model"]
