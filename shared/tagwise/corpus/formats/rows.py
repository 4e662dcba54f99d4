"""Any supported file as rows. The content tells the format, whatever the file is called."""

import io
import re
from collections import Counter
from collections.abc import Generator, Iterator
from typing import IO, Any
from xml.parsers import expat

from tagwise.corpus.formats.columns import Row, as_row
from tagwise.corpus.formats.csv_rows import csv_rows
from tagwise.corpus.formats.files import DAMAGE, Source
from tagwise.corpus.formats.json_rows import json_rows
from tagwise.errors import TagwiseError

SAMPLE = 200  # Rows that are enough to tell what a table holds.

_XML = re.compile(rb"<(\?xml|!--|!DOCTYPE|(posts|tags|tagsynonyms)\b)", re.IGNORECASE)
_CONTROL_REFERENCE = re.compile(rb"&#x0*(?:[0-8BCEF]|1[0-9A-F]);")  # XML forbids these, but posts can hold them.
_JSON = re.compile(rb'(\[\s*)?\{\s*["}]|\[\s*\]')


def read_rows(source: Source, skipped: Counter[str]) -> Generator[Row]:
    try:
        with source.open() as stream:
            yield from _rows(stream, skipped)
    except UnicodeDecodeError as error:
        raise TagwiseError(f"{source.name} is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, expat.ExpatError) as error:
        raise TagwiseError(f"{source.name} can't be read: {error}.") from error
    except DAMAGE as error:
        raise TagwiseError(f"{source.name} is damaged or cut short: {error}.") from error


def _rows(stream: Any, skipped: Counter[str]) -> Iterator[Row]:
    start = stream.peek(512)[:512].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()  # Just the ASCII matters.
    if start.startswith(b"PAR1"):
        return _parquet_rows(stream)
    if stream.peek(512)[257:262] == b"ustar":
        raise ValueError("it is a tar archive; unpack it first")
    if _XML.match(start):
        return _xml_rows(stream)
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
    return json_rows(text, skipped) if _JSON.match(start) else csv_rows(text, skipped)


def _xml_rows(stream: IO[bytes]) -> Iterator[Row]:
    rows: list[Row] = []

    def collect(element: str, attributes: dict[str, str]) -> None:
        if element.lower() == "row":
            rows.append(as_row(attributes))

    # No tree is built, so memory stays flat. Expat knows UTF-16 by its first bytes, whatever encoding is named.
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = collect
    while chunk := stream.read(1 << 18) + stream.readline(1 << 18):
        parser.Parse(_CONTROL_REFERENCE.sub(b" ", chunk), False)
        yield from rows
        rows.clear()
    parser.Parse(b"", True)
    yield from rows


def _parquet_rows(stream: IO[bytes]) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    if not stream.seekable():
        raise ValueError("Parquet can't be streamed from this archive; unpack it first")
    for batch in ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False).iter_batches(batch_size=1000):
        yield from map(as_row, batch.to_pylist())
