"""What a web page can make its visitor's browser send to a server on the visitor's machine."""

import json

import pytest

from tagwise.errors import TagwiseError
from tagwise.service.http.access import read_origins
from tests.service.client import DRAFT, call, post
from tests.support import serving

LISTED = "https://ask.example.com"


@pytest.fixture(scope="module")
def listing_url():
    with serving(env={"TAGWISE_ALLOWED_ORIGINS": f"http://localhost:3000, {LISTED}/"}) as url:
        yield url


def cors_headers(reply):
    return [name for name in reply.headers if name.startswith("Access-Control")]


@pytest.mark.parametrize("origin", [LISTED, "null", "http://127.0.0.1:1", "https://example.com/chrome-extension://a"])
@pytest.mark.parametrize(("method", "path"), [("POST", "/"), ("POST", "/batch"), ("OPTIONS", "/"), ("GET", "/tags")])
def test_a_web_page_is_refused_by_default(function_url, origin, method, path):
    headers = {"Origin": origin, "Content-Type": "text/plain", "Sec-Fetch-Site": "same-site"}
    reply = call(method, function_url + path, json.dumps(DRAFT).encode(), headers)
    assert reply.error == (403, "forbidden_origin") and not cors_headers(reply)


@pytest.mark.parametrize(
    "origin", ["chrome-extension://abcdef", "moz-extension://0a-1b", "safari-web-extension://0A-1B"]
)
def test_an_extension_is_answered(function_url, origin):
    reply = post(function_url, DRAFT, {"Origin": origin})
    assert reply.names and reply.headers["Access-Control-Allow-Origin"] == origin


def test_the_functions_own_page_is_answered_even_behind_a_proxy(function_url):
    assert post(function_url, DRAFT, {"Origin": function_url}).names
    assert post(function_url, DRAFT, {"Origin": "https://proxy.example", "Sec-Fetch-Site": "same-origin"}).names


@pytest.mark.parametrize("host", ["rebound.example:8080", "localhost.example", "127.0.0.1.example", "notlocalhost"])
def test_a_name_that_a_page_could_own_is_refused(function_url, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert post(function_url, DRAFT, headers).error == (403, "forbidden_host")
    assert call("GET", f"{function_url}/health", headers={"Host": host}).error == (403, "forbidden_host")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "tags.localhost:8080", "[::1]:8080", "127.0.0.2:1"])
def test_this_machines_names_are_answered(function_url, host):
    assert post(function_url, DRAFT, {"Host": host}).names


def test_a_listed_origin_may_call_and_read(listing_url):
    for reply in (call("OPTIONS", listing_url, headers={"Origin": LISTED}), post(listing_url, {}, {"Origin": LISTED})):
        assert reply.status < 300 and reply.headers["Access-Control-Allow-Origin"] == LISTED
    assert post(listing_url, DRAFT, {"Host": "ask.example.com"}).names  # As through that site's own proxy.


@pytest.mark.parametrize("origin", ["http://ask.example.com", f"{LISTED}:8443", f"{LISTED}.example"])
def test_only_the_very_origin_is_listed(listing_url, origin):
    assert post(listing_url, DRAFT, {"Origin": origin}).error == (403, "forbidden_origin")


@pytest.mark.parametrize("settings", [{"K_SERVICE": "tagwise"}, {"TAGWISE_API_KEY": "key"}])
def test_on_cloud_run_or_with_a_key_any_host_is_answered_but_no_other_origin(settings):
    headers = {"Host": "tags.example.com", "X-Api-Key": "key"}
    with serving(env=settings) as url:
        assert post(url, DRAFT, headers | {"Origin": "https://tags.example.com"}).names
        assert post(url, DRAFT, headers | {"Origin": LISTED}).error == (403, "forbidden_origin")


def test_origins_are_read_as_browsers_spell_them():
    origins = read_origins(" HTTPS://A.example:443/,http://b.example:80 http://[::1]:443,")
    assert origins == {"https://a.example", "http://b.example", "http://[::1]:443"}


@pytest.mark.parametrize("setting", ["*", "null", "example.com", "https://*.example.com", "https://example.com/ask"])
def test_what_could_never_match_is_refused_at_the_start(setting):
    with pytest.raises(TagwiseError, match="not a web origin"):
        read_origins(setting)
