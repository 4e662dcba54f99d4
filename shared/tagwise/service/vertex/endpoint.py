"""The address of a Vertex AI endpoint."""

import re
from dataclasses import dataclass

from tagwise.errors import TagwiseError
from tagwise.google_api import is_loopback

_ADDRESS = re.compile(
    r"(?:(?P<origin>https?://(?:[\w.-]+|\[::1\])(?::\d+)?)/v1/)?"
    r"(?P<name>projects/[\w.:-]+/locations/(?P<location>[\w-]+)/endpoints/[\w-]+)(?::predict|/)?"
)


@dataclass(frozen=True)
class Endpoint:
    origin: str
    name: str


def parse_endpoint(address: str) -> Endpoint:
    match = _ADDRESS.fullmatch(address)
    if not match:
        raise TagwiseError(
            "TAGWISE_ENDPOINT must be projects/P/locations/L/endpoints/E, or a URL that ends in /v1/ and such a name."
        )
    origin = match["origin"] or f"https://{match['location']}-aiplatform.googleapis.com"
    if not origin.startswith("https:") and not is_loopback(origin):
        raise TagwiseError("TAGWISE_ENDPOINT must use https, unless it is on this machine.")
    return Endpoint(origin, match["name"])
