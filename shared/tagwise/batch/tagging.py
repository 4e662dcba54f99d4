"""Suggests tags for every question of an export."""

import csv
import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from tagwise.corpus.question import Question
from tagwise.errors import DraftTooLargeError, TagwiseError
from tagwise.model import Model
from tagwise.request import Request
from tagwise.tagger import Tagger

Tagged = dict[str, Any]  # A line of the JSON Lines output.

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True)
class TagSettings:
    threshold: float | None = None
    limit: int = 5
    missing: bool = False  # Whether a question's own tags count as chosen, so that only further ones are suggested.


def tag_questions(questions: Iterable[Question], model: Model, settings: TagSettings) -> Iterator[Tagged]:
    for question in questions:
        title = question.title or " ".join(question.body[:150].split())
        tagged: Tagged = {"id": question.id, "title": title, "tags": list(question.tags), "suggested": []}
        chosen = question.tags if settings.missing else ()
        try:
            [suggestions] = Tagger(model).answer(
                [Request(question.document(), chosen, settings.threshold, settings.limit)]
            )
        except DraftTooLargeError as error:
            tagged["error"] = str(error)
        else:
            tagged["suggested"] = [{"name": tag.name, "confidence": round(tag.confidence, 3)} for tag in suggestions]
        yield tagged


def write_tagged(rows: Iterable[Tagged], out: Path) -> None:
    """The file appears only once it is whole."""
    name = out.name.lower()
    write = {".csv": _write_csv, ".jsonl": _write_json_lines}.get(Path(name.removesuffix(".gz")).suffix)
    if write is None:
        raise TagwiseError(f"Expected {out} to end in .csv or .jsonl, or either with .gz.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".tagwise-", dir=out.parent) as folder:
        draft = Path(folder, out.name)
        opener: Any = gzip.open if name.endswith(".gz") else open
        with opener(draft, "wt", encoding="utf-8", errors="replace", newline="") as file:
            write(rows, file)
        draft.replace(out)


def _write_json_lines(rows: Iterable[Tagged], file: IO[str]) -> None:
    file.writelines(f"{json.dumps(row)}\n" for row in rows)


def _write_csv(rows: Iterable[Tagged], file: IO[str]) -> None:
    file.write("\ufeff")  # Without it, Excel takes the file for a local code page.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["id", "title", "tags", "suggested", "confidences", "error"])
    for row in rows:
        suggested = ["|".join(str(tag[field]) for tag in row["suggested"]) for field in ("name", "confidence")]
        texts = [row["title"], "|".join(row["tags"]), *suggested, row.get("error", "")]
        writer.writerow([row["id"], *(f"'{text}" if text.startswith(_FORMULA_STARTS) else text for text in texts)])
