"""Sorts findings on disk, since a whole dump has millions."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing

from tagwise.batch.rows import Row
from tagwise.errors import TagwiseError


def surest_first(findings: Iterable[Row], kinds: Counter[str]) -> Iterator[Row]:
    """Equally sure ones keep their order. `kinds` counts them, and is complete by the time that the first is given."""
    try:
        with closing(sqlite3.connect("")) as database:  # A private temporary file, which goes when it is closed.
            database.execute("CREATE TABLE findings (confidence REAL, json TEXT)")
            for finding in findings:
                kinds[finding["finding"]] += 1
                database.execute("INSERT INTO findings VALUES (?, ?)", (finding["confidence"], json.dumps(finding)))
            for (text,) in database.execute("SELECT json FROM findings ORDER BY confidence DESC, rowid"):
                yield json.loads(text)
    except sqlite3.OperationalError as error:
        raise TagwiseError(f"Can't sort the findings in the temporary folder: {error}.") from error
