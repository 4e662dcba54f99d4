import sys
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagwise.corpus.fetch.selection import PUBLIC_TABLE, Selection
from tagwise.corpus.formats.values import as_tags
from tagwise.errors import TagwiseError

if TYPE_CHECKING:
    from tagwise.corpus.fetch.download import Download, Page

app = typer.Typer(help="Download questions. Run a command again to resume it.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(help="The file to write: .jsonl or .jsonl.gz.", dir_okay=False)]
Tags = Annotated[
    list[str] | None, typer.Option("--tag", help="Only questions with this tag; repeat it for any of several.")
]
Since = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day.")]
Until = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The last day.")]
Limit = Annotated[int, typer.Option(min=1, help="The most questions to fetch; the newest are taken.")]


class Listing(StrEnum):
    QUESTIONS = "questions"
    TAGS = "tags"
    SYNONYMS = "synonyms"
    NAMES = "names"


@app.command()
def api(
    out: Out,
    what: Annotated[
        Listing, typer.Option(help="Questions, tags with counts, synonyms, or both as names.")
    ] = Listing.QUESTIONS,
    site: Annotated[str, typer.Option(help="Such as stackoverflow, superuser or math.")] = "stackoverflow",
    tags: Tags = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = Selection.limit,
    key: Annotated[str | None, typer.Option(envvar="STACKEXCHANGE_KEY", help="A key from stackapps.com.")] = None,
    url: Annotated[str | None, typer.Option(help="The API's address, if not the public one.")] = None,
) -> None:
    """Download from the Stack Exchange API. Check the site's terms on automated collection and training first."""
    from tagwise.corpus.fetch.api import StackExchange
    from tagwise.corpus.fetch.connection import Connection
    from tagwise.corpus.fetch.download import Download

    selection = _selection(tags, since, until, limit)
    if what != Listing.QUESTIONS and selection != Selection():
        raise TagwiseError(f"--tag, --since, --until and --limit select questions; {what} are always fetched whole.")
    download = Download(out, {"service": "api", "what": what, "site": site, **asdict(selection)})
    client, cursor = StackExchange(Connection(site, key, url, say)), download.progress.cursor
    if what == Listing.QUESTIONS:
        _fill(download, client.questions(selection, cursor), what, limit)
    else:
        listings = {Listing.TAGS: client.tags, Listing.SYNONYMS: client.synonyms, Listing.NAMES: client.names}
        _fill(download, listings[what](cursor), what)


@app.command()
def bigquery(
    out: Out,
    project: Annotated[str, typer.Option(envvar="GOOGLE_CLOUD_PROJECT", help="The Google Cloud project to bill.")],
    tags: Tags = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = Selection.limit,
    max_gb: Annotated[float, typer.Option(min=0.01, max=1e6, help="The billing cap, in gigabytes scanned.")] = 50,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show how much would be scanned.")] = False,
    table: Annotated[str, typer.Option(help="As project.dataset.table.")] = PUBLIC_TABLE,
    url: Annotated[str | None, typer.Option(help="BigQuery's address, if not Google's own.")] = None,
) -> None:
    """Download from BigQuery, whose public copy of Stack Overflow ends in September 2022."""
    from tagwise.corpus.fetch.bigquery import BIGQUERY_URL, BigQuery
    from tagwise.corpus.fetch.download import Download
    from tagwise.corpus.fetch.pages import bigquery_pages

    def approve(scanned: int) -> int:
        typer.echo(f"The query scans {scanned / 1e9:,.2f} GB. Billing is capped at {max_gb:g} GB.")
        if scanned > max_gb * 1e9:
            raise TagwiseError("That is over the cap, so the query was not run. Raise --max-gb to allow it.")
        return int(max_gb * 1e9)

    selection = _selection(tags, since, until, limit)
    download = Download(out, {"service": "bigquery", "table": table, **asdict(selection)})
    client = BigQuery(project, table, selection, url or BIGQUERY_URL)
    if dry_run:
        approve(client.bytes_to_scan())
    else:
        _fill(download, bigquery_pages(download, client, approve), Listing.QUESTIONS, limit)


def say(message: str) -> None:
    print(message, file=sys.stderr)  # Looked up at each call, since the status line takes the stream over.


def _selection(tags: list[str] | None, since: datetime | None, until: datetime | None, limit: int) -> Selection:
    names = tuple(sorted(as_tags(",".join(tags or []))))
    return Selection(names, since and since.date(), until and until.date(), limit)


def _fill(download: "Download", pages: Iterable["Page"], what: Listing, limit: int | None = None) -> None:
    from rich.console import Console

    from tagwise.corpus.fetch.pages import fill

    if not download.progress.complete:
        with Console(stderr=True).status(f"Fetching {what}") as status:
            for rows in fill(download, pages, limit):
                status.update(f"Fetched {rows:,} {what}")
    remark = ", which is the --limit" if download.progress.rows == limit else ""
    typer.echo(f"{download.path} holds {download.progress.rows:,} {what}{remark}.")
