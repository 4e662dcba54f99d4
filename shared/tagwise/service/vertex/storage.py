"""Fetches a model folder from Cloud Storage, where Vertex AI keeps an uploaded model's files."""

import os
from pathlib import Path

from googleapiclient.errors import HttpError as GoogleError

from tagwise.errors import TagwiseError
from tagwise.google_api import client, credentials_for, new_http


def download_folder(uri: str, folder: Path) -> None:
    """Copies the files directly under gs://BUCKET/PATH. A model folder has no subfolders."""
    bucket, _, path = uri.removeprefix("gs://").rstrip("/").partition("/")
    prefix = f"{path}/" if path else ""
    origin = os.environ.get("STORAGE_EMULATOR_HOST", "https://storage.googleapis.com").rstrip("/")
    objects = client("storage", f"{origin}/storage/v1/").objects()
    http = new_http(credentials_for(origin), timeout=60)
    listing = objects.list(bucket=bucket, prefix=prefix, delimiter="/")
    try:
        while listing is not None:
            page = listing.execute(http=http, num_retries=3)
            for name in (item["name"] for item in page.get("items", []) if item["name"] != prefix):
                content = objects.get_media(bucket=bucket, object=name).execute(http=http, num_retries=3)
                (folder / Path(name).name).write_bytes(content)
            listing = objects.list_next(listing, page)
    except GoogleError as error:
        raise TagwiseError(f"Could not read {uri}: {error.status_code} {error.reason}") from None
    if not any(folder.iterdir()):
        raise TagwiseError(f"There are no files in {uri}.")
