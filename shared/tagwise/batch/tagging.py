"""Suggests tags for the questions of an export."""

from dataclasses import dataclass

from tagwise.batch.rows import Row
from tagwise.corpus.question import Question
from tagwise.errors import DraftTooLargeError
from tagwise.request import TAGS_PER_QUESTION, Request
from tagwise.tagger import Tagger
from tagwise.text import Document

COLUMNS = ("id", "title", "tags", "suggested", "confidences", "error")


@dataclass(frozen=True)
class Tagging:
    threshold: float | None = None
    limit: int = TAGS_PER_QUESTION
    missing: bool = False  # Whether a question's own tags count as chosen, so that only further ones are suggested.

    def __call__(self, tagger: Tagger, questions: list[Question]) -> list[Row]:
        rows = [identity(q) | {"tags": list(q.tags), "suggested": []} | _own_columns(q) for q in questions]
        readable = read_drafts(questions, rows)
        answers = tagger.answer(
            Request(document, question.tags if self.missing else (), self.threshold, self.limit)
            for question, _, document in readable
        )
        for (_, row, _), tags in zip(readable, answers, strict=True):
            row["suggested"] = [{"name": tag.name, "confidence": round(tag.confidence, 3)} for tag in tags]
        return rows


def read_drafts(questions: list[Question], rows: list[Row]) -> list[tuple[Question, Row, Document]]:
    """Parses each question. One that is too long is left out, and its row gets an error."""
    readable = []
    for question, row in zip(questions, rows, strict=True):
        try:
            readable.append((question, row, question.document()))
        except DraftTooLargeError as error:
            row["error"] = str(error)
    return readable


def identity(question: Question) -> Row:
    """What lets a person, or a join, find the question again."""
    return {"id": question.export_id, "title": question.title or " ".join(question.body[:150].split())}


def csv_row(row: Row) -> Row:
    names, confidences = ("|".join(str(tag[field]) for tag in row["suggested"]) for field in ("name", "confidence"))
    return row | {"tags": "|".join(row["tags"]), "suggested": names, "confidences": confidences}


def _own_columns(question: Question) -> Row:
    """The export's other columns. One that has the name of ours is kept under another."""
    columns = {}
    for heading, value in question.columns.items():
        name = heading
        while name in COLUMNS or (name != heading and name in question.columns):
            name = f"original_{name}"
        columns[name] = value
    return columns
