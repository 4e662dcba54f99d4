"""Records that keep a question, or a part of it, inside one of their cells."""

import json
from contextlib import suppress

from tagwise.corpus.formats.columns import TEXT_COLUMNS, Record, Row, column_name


def flat_row(record: Record) -> Row:
    row = Row(record)
    if "postlink" in row:  # Data Explorer writes a link's id and title as JSON, or else just the id.
        heading, link = row.headings["postlink"], {"id": row["postlink"]}
        with suppress(ValueError, TypeError, RecursionError):
            link = dict(json.loads(row["postlink"]))
        if "title" in link or str(link.get("id")).isdigit():
            lacking = {name: link[name] for name in ("id", "title") if name in link and name not in row}
            return Row(lacking | {name: cell for name, cell in record.items() if name != heading})
    if dict not in map(type, record.values()):
        return row
    parts = {name: cell for name, cell in row.items() if isinstance(cell, dict) and "answer" not in name}
    if not any(isinstance(row.get(name), str) for name in TEXT_COLUMNS):
        for name, part in parts.items():
            if name != "related" and not TEXT_COLUMNS.isdisjoint(map(column_name, part)):
                return Row(part | {key: cell for key, cell in record.items() if cell is not part and key not in part})
    elif "tags" not in row and (tags := [inner["tags"] for inner in map(Row, parts.values()) if "tags" in inner]):
        return Row(record | {"tags": tags[0]})
    return row
