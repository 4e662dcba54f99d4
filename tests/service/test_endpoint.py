import pytest

from tagwise.errors import TagwiseError
from tagwise.google_api import client, is_loopback
from tagwise.service.vertex.endpoint import parse_endpoint

NAME = "projects/demo/locations/europe-west4/endpoints/42"
DEDICATED = "https://42.europe-west4-1234.prediction.vertexai.goog"


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        (NAME, "https://europe-west4-aiplatform.googleapis.com"),
        (f"{DEDICATED}/v1/{NAME}", DEDICATED),
        (f"{DEDICATED}/v1/{NAME}:predict", DEDICATED),
        (f"http://localhost:8081/v1/{NAME}/", "http://localhost:8081"),
        (f"http://[::1]:8081/v1/{NAME}", "http://[::1]:8081"),
    ],
)
def test_calls_are_addressed_to_the_endpoints_own_host(address, origin):
    endpoint = parse_endpoint(address)
    endpoints = client("aiplatform", endpoint.origin).projects().locations().endpoints()
    unsent = endpoints.predict(endpoint=endpoint.name, body={})
    assert unsent.uri == f"{origin}/v1/{NAME}:predict?alt=json"
    assert is_loopback(endpoint.origin) == origin.startswith("http:")


@pytest.mark.parametrize("address", ["42", DEDICATED, f"{DEDICATED}/{NAME}", NAME.replace("endpoints", "models")])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(TagwiseError, match="projects/P/locations/L/endpoints/E"):
        parse_endpoint(address)


@pytest.mark.parametrize("host", ["model.example", "localhost.example", "127.0.0.1.example"])
def test_drafts_never_leave_the_machine_unencrypted(host):
    with pytest.raises(TagwiseError, match="https"):
        parse_endpoint(f"http://{host}/v1/{NAME}")
