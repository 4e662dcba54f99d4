"""Vertex AI's long operations, through its REST interface. gcloud gives up on one after 30 minutes, as it goes on."""

import json
import time
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from deploy import DeployError
from deploy.cloud import Cloud

ORIGIN = "https://{region}-aiplatform.googleapis.com"
POLL_SECONDS = 30
MOST_MINUTES = 90  # cloudbuild.yaml's timeout allows for three such waits.


def run(cloud: Cloud, method: str, body: object) -> None:
    """Starts an operation, and waits for it to succeed."""
    operation = _wait(cloud, _call(cloud, method, body))
    if "error" in operation:
        raise DeployError(f"Vertex AI failed: {operation['error'].get('message')}")


def cancel_all(cloud: Cloud, endpoint: str) -> None:
    """Returns once nothing runs on the endpoint. Until then it may look empty, and yet start a billed node."""
    token: str | None = ""
    while token is not None:
        page = _call(cloud, f"{endpoint}/operations?{urlencode({'pageToken': token})}")
        token = page.get("nextPageToken") or None
        for operation in page.get("operations", []):
            if not operation.get("done"):
                with suppress(DeployError):  # Not every operation can be cancelled.
                    _call(cloud, f"{operation['name']}:cancel", {})
                _wait(cloud, operation)


def _wait(cloud: Cloud, operation: Any) -> Any:
    for _ in range(MOST_MINUTES * 60 // POLL_SECONDS):
        if operation.get("done"):
            return operation
        time.sleep(POLL_SECONDS)
        try:
            operation = _call(cloud, operation["name"])
        except DeployError as error:  # The operation goes on all the same.
            print(error)
    raise DeployError(f"{operation['name']} still runs after {MOST_MINUTES} minutes. Deploy again to clear it up.")


def _call(cloud: Cloud, path: str, body: object = None) -> Any:
    token = cloud.run("auth print-access-token").strip()  # Each time, since one lasts only an hour.
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    content = None if body is None else json.dumps(body).encode()
    request = Request(f"{ORIGIN.format(region=cloud.region)}/v1/{path}", content, headers)
    try:
        with urlopen(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        reason = " ".join(error.read().decode(errors="replace").split())
        raise DeployError(f"Vertex AI answered {error.code} to {path}: {reason:.500}") from None
    except OSError as error:
        raise DeployError(f"Vertex AI could not be reached: {error}") from None
