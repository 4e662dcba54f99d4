from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tagwise.model.renames import RetiredTag


def retire(
    model: Annotated[Path | None, typer.Option(envvar="TAGWISE_MODEL", help="A model folder.")] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Update the table from the Stack Exchange API.")] = False,
    site: Annotated[str, typer.Option(help="Such as stackoverflow, superuser or math.")] = "stackoverflow",
    key: Annotated[str | None, typer.Option(envvar="STACKEXCHANGE_KEY", help="A key from stackapps.com.")] = None,
    url: Annotated[str | None, typer.Option(help="The API's address, if not the public one.")] = None,
    downloads: Annotated[
        Path | None, typer.Option(help="Where an unfinished download waits. Default: Tagwise's own folder.")
    ] = None,
) -> None:
    """Show or refresh the tag names that a model no longer suggests."""
    from rich.console import Console

    from tagwise.cli.fetch import say
    from tagwise.corpus.fetch.api import StackExchange
    from tagwise.corpus.fetch.connection import Connection
    from tagwise.model import DEFAULT_MODEL, load_model
    from tagwise.model.storage.retired import RETIRED_FILE, read_retired
    from tagwise.output import check_output
    from tagwise.tag_names.refresh import fetch_names, refreshed
    from tagwise.tag_names.table import write_retired

    tags, table = load_model(model).tags.ids, (model or DEFAULT_MODEL) / RETIRED_FILE
    rows = read_retired(table)
    if not refresh:
        _show(rows)
        typer.echo(f"{len(rows):,} retired names in {table}")
        return

    check_output(table)
    wanted = {*tags, *(row.successor for row in rows if row.successor)} - {row.name for row in rows}
    with Console(stderr=True).status(f"Fetching the tags of {site}"):
        folder = downloads or Path(typer.get_app_dir("tagwise"))
        names = fetch_names(StackExchange(Connection(site, key, url, say)), wanted, folder)
    rows = read_retired(table)  # It may have been edited during the download.
    updated = refreshed(rows, wanted, names)
    write_retired(updated, table)

    changed = sorted(set(updated) - set(rows), key=lambda row: row.name)
    _show(changed)
    kept = {row.name for row in updated}
    if restored := [row.name for row in rows if row.name not in kept]:
        typer.echo(f"No longer retired: {', '.join(restored)}")
    if disputed := sorted(kept & names.live):
        typer.echo(f"Still retired, though the site lists them: {', '.join(disputed)}")
    typer.echo(f"{len(changed):,} new or changed, of {len(updated):,} retired names in {table}")


def _show(rows: Iterable["RetiredTag"]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in ("Name", "Successor", "Reason")), box=None)
    for row in rows:
        table.add_row(row.name, row.successor or "-", row.reason)
    if table.row_count:
        Console(markup=False, emoji=False, highlight=False).print(table)
