"""Times reading each format of export, and fetching, on some questions and on ten times as many.

Usage: python -m benchmarks.reading QUESTIONS [--count N]
"""

import csv
import gzip
import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs, urlsplit
from xml.sax.saxutils import quoteattr

import libarchive
import typer
from pyarrow import Table, parquet

from tagwise.corpus.fetch.api import StackExchange
from tagwise.corpus.fetch.connection import Connection
from tagwise.corpus.fetch.download import Download
from tagwise.corpus.fetch.pages import fill
from tagwise.corpus.fetch.selection import Selection
from tagwise.corpus.read import read_questions

Rows = list[dict[str, Any]]


def main(questions: Path, count: int = 2000) -> None:
    sample = list(islice((each for each in read_questions([questions], Counter()) if each.body), count))
    rates: dict[str, list[float]] = {}
    for size in (count, 10 * count):
        rows: Rows = [
            {"id": number, "title": each.title, "body": each.body, "tags": "|".join(each.tags), "date": "2024-01-31"}
            for number, each in enumerate(islice(cycle(sample), size), 1)
        ]
        with TemporaryDirectory() as folder:
            for path in exports(rows, Path(folder)):
                rates.setdefault(path.name, []).append(rate(read, path))
            rates.setdefault("fetch api", []).append(rate(fetch, rows, Path(folder, "fetched.jsonl.gz")))
    print(f"{'Questions a CPU second':24}{count:>10,}{10 * count:>10,}")
    for name, (small, large) in rates.items():
        print(f"{name:24}{small:>10,.0f}{large:>10,.0f}")


def rate(work: Callable[..., int], *arguments: Any) -> float:
    start = time.thread_time()  # Without the waits that the API demands, or the imitation's own work.
    return work(*arguments) / (time.thread_time() - start)


def read(path: Path) -> int:
    return sum(1 for _ in read_questions([path], Counter()))


def exports(rows: Rows, folder: Path) -> Iterator[Path]:
    lines = "".join(f"{json.dumps(row)}\n" for row in rows).encode()
    elements = (" ".join(f"{name}={quoteattr(str(cell))}" for name, cell in row.items()) for row in rows)
    xml = "".join(["<posts>\n", *(f"<row {each} />\n" for each in elements), "</posts>"]).encode()
    files = {"q.jsonl": lines, "q.jsonl.gz": gzip.compress(lines, 1), "q.json": json.dumps(rows).encode(), "q.xml": xml}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with libarchive.file_writer(str(folder / "q.7z"), "7zip", options="compression=bzip2") as archive:
        archive.add_file_from_memory("Posts.xml", len(xml), xml)
    parquet.write_table(Table.from_pylist(rows), folder / "q.parquet")
    by_tag = [row | {"tags": tag} for row in rows for tag in row["tags"].split("|")]
    for name, table in {"q.csv": rows, "row-for-each-tag.csv": by_tag}.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([table[0], *(row.values() for row in table)])
    yield from sorted(folder.iterdir())


def fetch(rows: Rows, out: Path) -> int:
    class Api(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            last = int(parse_qs(urlsplit(self.path).query).get("todate", [str(len(rows))])[0])
            page = reversed(rows[max(0, last - 100) : last])
            items = [
                row | {"question_id": row["id"], "creation_date": row["id"], "tags": row["tags"].split("|")}
                for row in page
            ]
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps({"items": items, "has_more": last > 100}).encode())

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        client = StackExchange(Connection("stackoverflow", url=f"http://127.0.0.1:{server.server_port}"))
        *_, fetched = fill(Download(out, {}), client.questions(Selection(), {}))
        server.shutdown()
    return fetched


if __name__ == "__main__":
    typer.run(main)
