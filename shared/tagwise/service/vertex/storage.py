"""Fetches a model folder from Cloud Storage, where Vertex AI keeps an uploaded model's files."""

import os
from pathlib import Path

from googleapiclient.errors import HttpError as GoogleError

from tagwise.errors import TagwiseError
from tagwise.google_api import client, credentials_for, new_http


def download_folder(uri: str, folder: Path) -> None:
    """Copies everything under gs://BUCKET/PATH."""
    bucket, _, path = uri.removeprefix("gs://").rstrip("/").partition("/")
    prefix = f"{path}/" if path else ""
    origin = os.environ.get("STORAGE_EMULATOR_HOST", "https://storage.googleapis.com").rstrip("/")
    objects = client("storage", f"{origin}/storage/v1/").objects()
    http = new_http(credentials_for(origin), timeout=60)
    listing = objects.list(bucket=bucket, prefix=prefix)
    try:
        while listing is not None:
            page = listing.execute(http=http, num_retries=3)
            for name in (item["name"] for item in page.get("items", []) if not item["name"].endswith("/")):
                file = folder / name.removeprefix(prefix)
                if not file.resolve().is_relative_to(folder.resolve()):
                    raise TagwiseError(f"{uri} holds {name}, which would lie outside the model's folder.")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(objects.get_media(bucket=bucket, object=name).execute(http=http, num_retries=3))
            listing = objects.list_next(listing, page)
    except GoogleError as error:
        raise TagwiseError(f"Could not read {uri}: {error.status_code} {error.reason}") from None
    if not any(folder.iterdir()):
        raise TagwiseError(f"There are no files in {uri}.")
