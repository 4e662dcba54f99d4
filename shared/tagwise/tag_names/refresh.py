"""Brings the table of retired names up to date with the site's own lists of tags and synonyms."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import quote

from tagwise.corpus.fetch.api import StackExchange
from tagwise.corpus.fetch.download import Cursor, Download, Page, Record
from tagwise.corpus.fetch.pages import fill
from tagwise.errors import TagwiseError
from tagwise.model.renames import RetiredTag

_LISTS = ("tags", "synonyms")
_MOST_MISSING = 0.2  # Of the model's tags. Beyond this, it is another site.
_NAMES_A_REQUEST = 20
_STALE_SECONDS = 7 * 24 * 3600


class SiteClient(StackExchange):
    def existing(self, names: list[str]) -> Iterator[str]:
        for start in range(0, len(names), _NAMES_A_REQUEST):
            batch = ";".join(quote(name, safe="") for name in names[start : start + _NAMES_A_REQUEST])
            yield from (item["name"] for item in self._get(f"tags/{batch}/info", {"pagesize": 100})["items"])


@dataclass(frozen=True)
class SiteNames:
    live: set[str]
    synonyms: dict[str, str]


def fetch_names(client: SiteClient, site: str, wanted: Collection[str], downloads: Path) -> SiteNames:
    """The site's names, with certainty about those `wanted`. After a failure, a second call resumes the download."""
    files = {what: downloads / f"{site}-{what}.jsonl" for what in _LISTS}
    synonyms = {row["from_tag"]: row["to_tag"] for row in _download(files["synonyms"], site, client.synonyms)}
    listed = {row["tag"] for row in _download(files["tags"], site, client.tags)}
    missing = sorted(set(wanted) - listed - synonyms.keys())
    trusted = len(missing) <= _MOST_MISSING * len(wanted)
    if trusted:
        listed.update(client.existing(missing))  # A list can have gaps, so only a direct question retires a name.
    for file in files.values():
        file.unlink(missing_ok=True)
        file.with_name(f"{file.name}.progress").unlink(missing_ok=True)
    if not trusted:
        raise TagwiseError(
            f"{site} lacks {len(missing):,} of the model's {len(wanted):,} tags, so nothing was changed. "
            "Either its list was cut short, or --site should name another site."
        )
    return SiteNames(listed - synonyms.keys(), synonyms)


def refreshed(rows: list[RetiredTag], tags: Collection[str], site: SiteNames) -> list[RetiredTag]:
    """Adds those of `tags` that are stale. An earlier row stays unless the site contradicts its successor."""
    by_spelling = {name.replace("-", ""): name for name in sorted(site.live)}

    def from_site(name: str) -> RetiredTag:
        if name in site.synonyms:
            return RetiredTag(name, site.synonyms[name], f"a synonym on the site, {date.today()}")
        return RetiredTag(name, by_spelling.get(name.replace("-", "")), f"not on the site, {date.today()}")

    table = {}
    for row in rows:
        if row.successor in site.live or not (row.successor or row.name in site.synonyms):
            table[row.name] = row
        elif row.name not in site.live:
            table[row.name] = from_site(row.name) if row.name in site.synonyms else row
    stale = set(tags) - site.live - table.keys()
    return [*table.values(), *map(from_site, sorted(stale))]


def _download(file: Path, site: str, pages: Callable[[Cursor], Iterable[Page]]) -> Iterator[Record]:
    if file.exists() and time.time() - file.stat().st_mtime > _STALE_SECONDS:
        file.unlink()
    download = Download(file, {"site": site})
    if not download.progress.complete:
        for _ in fill(download, pages(download.progress.cursor)):
            continue
    return download.records()
