"""Fills a download from a service, going on from wherever an earlier run stopped."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tagwise.corpus.fetch.bigquery import BigQuery, JobFailedError, ResultsExpiredError
from tagwise.corpus.fetch.download import Download, Page


def fill(download: Download, pages: Iterable[Page], limit: int | None = None) -> Iterator[int]:
    """Yields the number of rows so far, after each page."""
    if limit is None or download.progress.rows < limit:
        for records, cursor in pages:
            download.append(records[: limit and limit - download.progress.rows], cursor)
            yield download.progress.rows
            if download.progress.rows == limit:
                break
    download.finish()


def bigquery_pages(download: Download, client: BigQuery, approve: Callable[[int], int]) -> Iterator[Page]:
    """The rows that the download lacks. `approve` takes the bytes that a new query would scan, and gives its cap."""
    known = {record["id"] for record in download.records()}  # A new query gives its rows in a new order.
    try:
        for records, cursor in _results(download, client, approve):
            yield [record for record in records if record["id"] not in known], cursor
    except JobFailedError:
        if download.progress.cursor:
            download.append([], {})  # So that the next run doesn't wait for this job.
        raise


def _results(download: Download, client: BigQuery, approve: Callable[[int], int]) -> Iterator[Page]:
    if download.progress.cursor:
        with suppress(ResultsExpiredError):
            yield from client.pages(download.progress.cursor)
            return
    job = client.start(approve(client.bytes_to_scan()))
    yield [], job  # Saved at once, so that an interruption doesn't pay for the query twice.
    yield from client.pages(job)
