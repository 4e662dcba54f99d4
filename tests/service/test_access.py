import pytest

from tests.service.client import DRAFT, call, log_entries, post
from tests.support import serving

KEY = {"X-Api-Key": "open-sesame"}
EXTENSION = "chrome-extension://abcdefghijklmnopabcdefghijklmnop"


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("function") / "log"


@pytest.fixture(scope="module")
def url(log):
    # A secret made with `echo` ends in a line break.
    with log.open("w") as file, serving(env={"TAGWISE_API_KEY": "open-sesame\n"}, stdout=file) as url:
        yield url


def test_the_key_opens_the_function(url):
    assert "pandas" in post(url, DRAFT, KEY).names


@pytest.mark.parametrize("key", [None, "", "open", "open-sesame2", "OPEN-SESAME", "öpen-sesame"])
def test_any_other_key_is_401(url, key):
    assert post(url, DRAFT, {} if key is None else {"X-Api-Key": key}).error == (401, "unauthorized")


@pytest.mark.parametrize("content", [b"{", b" " * 2_000_000], ids=["broken", "oversized"])
def test_the_key_is_checked_before_the_draft(url, content):
    assert call("POST", url, content).error == (401, "unauthorized")


def test_batches_and_searches_need_the_key_too(url):
    for method, path in (("POST", "/batch"), ("GET", "/tags?q=pand")):
        assert call(method, url + path, b'{"drafts": []}').error == (401, "unauthorized")
        assert call(method, url + path, b'{"drafts": []}', KEY).status == 200


@pytest.mark.parametrize("path", ["/", "/health", "/openapi.json"])
def test_reading_needs_no_key(url, path):
    assert call("GET", url + path).status == 200


def test_an_extension_passes_the_preflight_without_a_key(url):
    reply = call("OPTIONS", url, headers={"Origin": EXTENSION, "Access-Control-Request-Method": "POST"})
    assert reply.status == 204
    assert reply.headers["Access-Control-Allow-Origin"] == EXTENSION
    assert reply.headers["Access-Control-Allow-Headers"] == "Content-Type, X-Api-Key"


def test_an_extension_can_read_answers_and_errors(url):
    for message, key, status in ((DRAFT, KEY, 200), (DRAFT, {}, 401), ({"limit": 0}, KEY, 400)):
        reply = post(url, message, key | {"Origin": EXTENSION})
        assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (status, EXTENSION)
        assert reply.headers["Vary"] == "Origin"


def test_logs_are_structured_and_hold_neither_draft_nor_key(url, log):
    post(url, {"title": "confidential python", "tags": ["confidential"], "explain": True}, KEY)
    post(url, {"confidential": 1, "limit": "confidential"}, KEY)
    call("GET", f"{url}/confidential?q=confidential")
    entries = [(entry["severity"], entry["status"], entry.get("code")) for entry in log_entries(log)[-3:]]
    assert entries == [("INFO", 200, None), ("WARNING", 400, "invalid_request"), ("WARNING", 404, "not_found")]
    assert "confidential" not in log.read_text() and "sesame" not in log.read_text()
