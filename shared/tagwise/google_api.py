"""What the calls to Vertex AI, Cloud Storage and BigQuery share."""

from typing import Any
from urllib.parse import urlsplit

import google.auth
import httplib2
from google.auth.credentials import Credentials
from google.auth.exceptions import DefaultCredentialsError
from google_auth_httplib2 import AuthorizedHttp
from googleapiclient.discovery import build

from tagwise.errors import TagwiseError


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def credentials_for(url: str) -> Credentials | None:
    """Application Default Credentials, or none for an emulator on this machine."""
    if is_loopback(url):
        return None
    if urlsplit(url).scheme != "https":
        raise TagwiseError(f"Your Google credentials would be sent to {url}, so it must start with https://.")
    try:
        return google.auth.default(scopes=["https://www.googleapis.com/auth/cloud-platform"])[0]
    except DefaultCredentialsError:
        raise TagwiseError(f"Calling {url} needs credentials. Run: gcloud auth application-default login") from None


def new_http(credentials: Credentials | None, timeout: float) -> Any:
    """A connection for one thread at a time."""
    if credentials:
        return AuthorizedHttp(credentials, httplib2.Http(timeout=timeout))
    return httplib2.Http(timeout=timeout, proxy_info=None)


def client(service: str, url: str, version: str = "v1") -> Any:
    """Built from the bundled description, with no network call. Its requests take `http` when they are executed."""
    return build(service, version, http=httplib2.Http(), client_options={"api_endpoint": url}, static_discovery=True)
