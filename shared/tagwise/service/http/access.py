"""Who may call a server: holders of its key, and from a browser only extensions, its own page and listed origins."""

import hmac
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from flask import Request, Response

from tagwise.errors import TagwiseError
from tagwise.service.http.responses import HttpError

_EXTENSION_ORIGIN = re.compile(r"(chrome|moz|safari-web)-extension://[a-z0-9-]+")
_WEB_ORIGIN = re.compile(r"https?://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]+)?")
_DEFAULT_PORT = re.compile(r"(http://.+):80|(https://.+):443")
_PORT = re.compile(r":[0-9]+$")
# A web page can point a name of its own at this machine, and so pass for the server's own page. These it can't own.
_UNFORGEABLE_HOST = re.compile(r"(.+\.)?localhost|[0-9.]*|\[[0-9a-f:.]+\]")


@dataclass(frozen=True)
class Access:
    key: str = field(default="", repr=False)
    origins: frozenset[str] = frozenset()
    any_host: bool = False

    def admit(self, request: Request) -> None:
        """Refuses what a web page could make its visitor's browser send."""
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin", "").lower()
        if not self._answers_to(_PORT.sub("", host)):
            message = "This server does not answer to that host name. Its operator can list it in"
            raise HttpError(403, "forbidden_host", f"{message} TAGWISE_ALLOWED_ORIGINS.")
        # A proxy may rewrite Host. The browser's own word still holds then, and no page can forge it.
        own_page = origin.partition("://")[2] == host or request.headers.get("Sec-Fetch-Site") == "same-origin"
        if origin and not own_page and not self._trusts(origin):
            message = "Pages of that origin may not call this server. Its operator can list it in"
            raise HttpError(403, "forbidden_origin", f"{message} TAGWISE_ALLOWED_ORIGINS.")

    def require_key(self, request: Request) -> None:
        given = request.headers.get("X-Api-Key", "")
        # Latin-1 gives back the header's bytes as they were sent.
        if self.key and not hmac.compare_digest(given.encode("latin-1"), self.key.encode()):
            message = "The API key is wrong." if given else "This server needs an API key in the X-Api-Key header."
            raise HttpError(401, "unauthorized", message, headers={"WWW-Authenticate": "ApiKey"})

    def share(self, request: Request, response: Response) -> Response:
        """Lets a trusted origin read the response."""
        response.headers.add("Vary", "Origin")
        origin = request.headers.get("Origin", "")
        if self._trusts(origin.lower()):
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "Retry-After"
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST"
                response.headers["Access-Control-Allow-Headers"] = "Content-Type, X-Api-Key"
                response.headers["Access-Control-Max-Age"] = "7200"  # The longest that Chrome honours.
        return response

    def _answers_to(self, host: str) -> bool:
        listed = (urlsplit(origin).hostname for origin in self.origins)
        return self.any_host or bool(_UNFORGEABLE_HOST.fullmatch(host)) or host in listed

    def _trusts(self, origin: str) -> bool:
        return origin in self.origins or bool(_EXTENSION_ORIGIN.fullmatch(origin))


def read_origins(setting: str) -> frozenset[str]:
    """Origins between commas or spaces, as browsers spell them."""
    origins = [origin.removesuffix("/") for origin in setting.lower().replace(",", " ").split()]
    for origin in origins:
        if not _WEB_ORIGIN.fullmatch(origin):
            raise TagwiseError(f"{origin} is not a web origin, such as https://ask.example.com, with no path or *.")
    return frozenset(origin.rpartition(":")[0] if _DEFAULT_PORT.fullmatch(origin) else origin for origin in origins)
