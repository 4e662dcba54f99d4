"""The findings on each question: tags that look wrong, tags that are missing, and names that have changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from tagwise.batch.audit.strays import find_strays
from tagwise.batch.rows import Row
from tagwise.batch.tagging import identity, read_drafts
from tagwise.corpus.question import Question
from tagwise.errors import TagwiseError
from tagwise.request import Request
from tagwise.results import Suggestion, Suggestions
from tagwise.tagger import Tagger

COLUMNS = ("id", "title", "link", "tag", "finding", "replacement", "confidence", "evidence")

_EVIDENCE_WORDS = 3


@dataclass(frozen=True)
class Audit:
    threshold: float = 0.5
    site: str | None = None  # The address of the questions that don't name their own.
    model_chosen: bool = False  # The built-in model judges another site's tags only if the user asks for it.

    def __call__(self, tagger: Tagger, questions: list[Question]) -> list[Row]:
        self._check_sites(tagger, questions)
        rows: list[Row] = [{"findings": list(self._renamed(tagger, question))} for question in questions]
        readable = read_drafts(questions, rows)
        tags = tagger.model.tags
        requests = [
            Request(document, tuple(name for name in dict.fromkeys(map(tags.current_name, q.tags)) if name in tags.ids))
            for q, _, document in readable
        ]
        strays = find_strays(tagger, requests, self.threshold)
        # What is missing is judged beside the tags that stay, and fills only the places that they leave.
        missing = tagger.answer(
            Request(document, tuple(n for n in q.tags if tags.current_name(n) not in wrong), self.threshold, None, True)
            for (q, _, document), wrong in zip(readable, strays, strict=True)
        )
        topics = tagger.answer(
            Request(request.document, limit=2, explain=True)
            for request, wrong in zip(requests, strays, strict=True)
            if wrong
        )
        for (question, row, _), wrong, further in zip(readable, strays, missing, strict=True):
            why = _why_wrong(next(topics)) if wrong else ""
            for name in question.tags:
                if (chance := wrong.get(tags.current_name(name))) is not None:
                    row["findings"].append(self._finding(question, name, "wrong", chance, why))
            for tag in further:
                if tag.name not in wrong:
                    row["findings"].append(self._finding(question, tag.name, "missing", tag.confidence, _why(tag)))
        return rows

    def _renamed(self, tagger: Tagger, question: Question) -> Iterator[Row]:
        tags = tagger.model.tags
        for advice in tags.advise(name for name in question.tags if name in tags.renames):
            why = "The site no longer uses this name."
            if advice.kind == "synonym":
                why = f"The site treats it as another name for {advice.replacement}."
            if advice.replacement in question.tags:
                why += f" The question has {advice.replacement} already."
            yield self._finding(question, advice.tag, advice.kind, 1.0, why) | {"replacement": advice.replacement}

    def _finding(self, question: Question, tag: str, kind: str, confidence: float, evidence: str) -> Row:
        link = question.link or (f"{self.site}/q/{question.id}" if self.site and question.id else None)
        values = (*identity(question).values(), link, tag, kind, None, round(confidence, 3), evidence)
        return dict(zip(COLUMNS, values, strict=True))

    def _check_sites(self, tagger: Tagger, questions: list[Question]) -> None:
        own = urlsplit(tagger.model.tags.site or "").hostname
        for host in {question.site or urlsplit(self.site or "").hostname for question in questions}:
            if host and host.removeprefix("www.") != own and not self.model_chosen:
                raise TagwiseError(
                    f"These questions are from {host}, and the built-in model knows the tags of {own}. Make one for "
                    "them with `tagwise train FILE --base builtin --own-tags-only --out DIR`, and add `--model DIR`."
                )


def site_address(typed: str) -> str:
    address = (typed if "://" in typed else f"https://{typed}").rstrip("/")
    if not re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?(/[\w.-]+)*", address, re.ASCII):
        raise TagwiseError("--site: expected an address such as stackoverflow.com or stackoverflowteams.com/c/acme.")
    return address


def _why(tag: Suggestion) -> str:
    words = _words_for(tag)
    return f"The text says {words}." if words else "It goes with the question's other tags."


def _why_wrong(topics: Suggestions) -> str:
    about = " and ".join(f"{tag.name} ({words})" if (words := _words_for(tag)) else tag.name for tag in topics)
    return "Neither the text nor the other tags point to it." + (about and f" The question reads as {about}.")


def _words_for(tag: Suggestion) -> str:
    words = [f"“{' '.join(each.text.split())}”" for each in tag.evidence if each.weight > 0]
    return ", ".join(words[:_EVIDENCE_WORDS])
