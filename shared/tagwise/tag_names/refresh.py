"""Brings the table of retired names up to date with the site's own lists of tags and synonyms."""

import time
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import quote

from tagwise.corpus.fetch.api import StackExchange
from tagwise.corpus.fetch.download import Download
from tagwise.corpus.fetch.pages import fill
from tagwise.errors import TagwiseError
from tagwise.model.renames import RetiredTag
from tagwise.tag_names.table import found_in_training

_MOST_MISSING = 0.2  # Of the model's tags. Beyond this, it is another site.
_STALE_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class SiteNames:
    live: set[str]
    synonyms: dict[str, str]


def fetch_names(client: StackExchange, wanted: Collection[str], downloads: Path) -> SiteNames:
    """The site's names, with certainty about those `wanted`. After a failure, a second call resumes the download."""
    file = downloads / f"{quote(client.site, safe='')}-names.jsonl"
    if file.exists() and time.time() - file.stat().st_mtime > _STALE_SECONDS:
        file.unlink()
    download = Download(file, {"site": client.site})
    if not download.progress.complete:
        deque(fill(download, client.names(download.progress.cursor)), maxlen=0)
    listed = {row["tag"] for row in download.records()}
    synonyms = {row["tag"]: row["synonym_of"] for row in download.records() if "synonym_of" in row}
    missing = sorted(set(wanted) - listed)
    trusted = len(missing) <= _MOST_MISSING * len(wanted)
    if trusted:
        listed.update(client.existing(missing))  # A list can have gaps, so only a direct question retires a name.
    download.delete()
    if not trusted:
        raise TagwiseError(
            f"{client.site} lacks {len(missing):,} of the model's {len(wanted):,} tags, so nothing was changed. "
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
        if row.name in site.live and row == found_in_training(row.name, row.successor):
            continue  # It fell into a gap in the list that training had.
        if row.successor in site.live or not (row.successor or row.name in site.synonyms):
            table[row.name] = row
        elif row.name not in site.live:
            table[row.name] = from_site(row.name) if row.name in site.synonyms else row
    stale = set(tags) - site.live - table.keys()
    return [*table.values(), *map(from_site, sorted(stale))]
