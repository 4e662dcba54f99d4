"""Draws the questions that models are judged on."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path
from random import Random
from typing import NamedTuple

from tagwise.corpus.prepare.example import Example, clean
from tagwise.corpus.question import Question, UnusableRowError
from tagwise.corpus.read import describe_skipped, read_questions
from tagwise.errors import TagwiseError
from tagwise.tagger import Tagger


class Sample(NamedTuple):
    examples: list[Example]  # In random order.
    skipped: Counter[str]


def read_sample(
    paths: Sequence[Path], taggers: Sequence[Tagger], most: int, unseen: bool = False, only_tags: Set[str] | None = None
) -> Sample:
    """Up to `most` tagged questions, the same on every run, in memory that does not grow with the files."""
    skipped: Counter[str] = Counter()
    eligible = 0

    def candidates() -> Iterator[Question]:
        nonlocal eligible
        for question in read_questions(paths, skipped):
            if not question.tags:
                skipped["no tags"] += 1
            elif not all(true_tags(tagger, question.tags, only_tags) for tagger in taggers):
                skipped["no known tag"] += 1
            elif unseen and any(tagger.model.trained_on([question.fingerprint])[0] for tagger in taggers):
                skipped["in the training data"] += 1
            else:
                eligible += 1
                yield question

    random = Random(0)
    drawn = heapq.nsmallest(most, candidates(), key=lambda _: random.random())
    skipped += Counter({f"beyond the random sample of {most:,}": eligible - len(drawn)})
    examples = []
    for question in drawn:
        try:
            examples.append(clean(question, (), ()))
        except UnusableRowError as reason:
            skipped[str(reason)] += 1
    if not examples:
        raise TagwiseError(f"There is no tagged question to evaluate on. {describe_skipped(skipped)}".strip())
    return Sample(examples, skipped)


def true_tags(tagger: Tagger, tags: Iterable[str], only_tags: Set[str] | None = None) -> set[str]:
    """An asker's tags under the model's names for them."""
    names = map(tagger.model.tags.current_name, tags)
    return {name for name in names if only_tags is None or name in only_tags}
