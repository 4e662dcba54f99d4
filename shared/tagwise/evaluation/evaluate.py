"""Runs models over tagged questions. Needs nothing from the `train` extra."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

from tagwise.corpus.prepare.example import Example, clean
from tagwise.corpus.question import Question
from tagwise.corpus.read import UnusableRowError, describe_skipped, read_questions
from tagwise.errors import TagwiseError
from tagwise.evaluation.figures import (
    MEANINGS,
    Figures,
    Rankings,
    Truths,
    all_figures,
    label_figures,
    unnamed_recall,
    unnamed_tags,
)
from tagwise.model import Model
from tagwise.progress import tracked
from tagwise.text.mask import mask

DEPTH = 20  # Suggestions kept for each question. Any other tag counts as having no confidence.
FEW_TAGS = 50  # With more, saying no to every tag is so nearly always right that per-label accuracy tells nothing.


@dataclass(frozen=True)
class Sample:
    examples: list[Example]  # In random order.
    skipped: Counter[str]
    only_tags: Set[str] | None  # Where given, no other tag counts, whether true or suggested.


@dataclass(frozen=True)
class Evaluation:
    label: str
    model: Model
    tags: Collection[str]  # Those of the model's that count.
    examples: list[Example]
    truths: Truths  # Under the model's names for them.
    rankings: Rankings

    @cached_property
    def figures(self) -> Figures:
        manifest, tags = self.model.manifest, self.tags
        unnamed = [
            unnamed_tags(mask(example.document, manifest.masked_words), truth)
            for example, truth in zip(self.examples, self.truths, strict=True)
        ]
        return {
            **all_figures(self.truths, self.rankings, manifest.threshold),
            "unnamed_recall": unnamed_recall(unnamed, self.rankings),
            **(label_figures(self.truths, self.rankings, manifest.threshold, tags) if len(tags) <= FEW_TAGS else {}),
        }

    @cached_property
    def seen(self) -> int:
        """How many of the questions were in the model's training data."""
        return int(self.model.trained_on([example.fingerprint for example in self.examples]).sum())

    @property
    def warning(self) -> str:
        if not self.seen:
            return ""
        return (
            f"{self.seen:,} of these {len(self.examples):,} questions were in the training data of {self.label}, "
            "so its figures flatter it. --unseen leaves them out."
        )


def read_sample(
    paths: Sequence[Path], models: Sequence[Model], most: int, unseen: bool = False, only_tags: Set[str] | None = None
) -> Sample:
    """Up to `most` tagged questions, the same on every run, in memory that does not grow with the files."""
    skipped: Counter[str] = Counter()
    eligible = 0

    def candidates() -> Iterator[Question]:
        nonlocal eligible
        for question in read_questions(paths, skipped):
            if not question.tags:
                skipped["no tags"] += 1
            elif not all(_truth(model, question.tags, only_tags) for model in models):
                skipped["no known tag"] += 1
            elif unseen and any(model.trained_on([question.fingerprint])[0] for model in models):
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
    return Sample(examples, skipped, only_tags)


def evaluate_model(label: str, model: Model, sample: Sample) -> Evaluation:
    tags = set(model.tags) if sample.only_tags is None else sample.only_tags
    truths = [_truth(model, example.tags, sample.only_tags) for example in sample.examples]
    rankings = [
        [tag for tag in model.suggest(example.document, threshold=0, limit=DEPTH) if tag.name in tags]
        for example in tracked(sample.examples, "Suggesting", len(sample.examples))
    ]
    return Evaluation(label, model, tags, sample.examples, truths, rankings)


def figure_rows(evaluations: Sequence[Evaluation]) -> list[list[str]]:
    """For each figure: its name, its value for each model, and its meaning."""
    rows = [["threshold", *(f"{each.model.manifest.threshold:.3f}" for each in evaluations), "Least confidence shown"]]
    for name, meaning in MEANINGS.items():
        values = [f"{each.figures[name]:.3f}" if name in each.figures else "" for each in evaluations]
        if any(values):
            rows.append([name, *values, meaning])
    return rows


def _truth(model: Model, tags: Sequence[str], only_tags: Set[str] | None) -> set[str]:
    names = map(model.tags.current_name, tags)
    return {name for name in names if only_tags is None or name in only_tags}
