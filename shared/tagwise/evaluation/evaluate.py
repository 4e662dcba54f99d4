"""Runs a model over tagged questions. Needs nothing from the `train` extra."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from tagwise.corpus.prepare.example import Example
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
from tagwise.evaluation.sample import true_tags
from tagwise.progress import tracked
from tagwise.request import Request
from tagwise.tagger import Tagger
from tagwise.text.mask import mask

DEPTH = 20  # Suggestions kept for each question. Any other tag counts as having no confidence.
FEW_TAGS = 50  # With more, saying no to every tag is so nearly always right that per-label accuracy tells nothing.


@dataclass(frozen=True)
class Evaluation:
    label: str
    tagger: Tagger
    tags: Set[str]  # Those of the model's that count.
    examples: Sequence[Example]
    truths: Truths  # Under the model's names for them.
    rankings: Rankings

    @cached_property
    def figures(self) -> Figures:
        masked_words, threshold, tags = self.tagger.model.manifest.masked_words, self.tagger.threshold, self.tags
        unnamed = [
            unnamed_tags(mask(example.document, masked_words), truth)
            for example, truth in zip(self.examples, self.truths, strict=True)
        ]
        return {
            **all_figures(self.truths, self.rankings, threshold),
            "unnamed_recall": unnamed_recall(unnamed, self.rankings),
            **(label_figures(self.truths, self.rankings, threshold, tags) if len(tags) <= FEW_TAGS else {}),
        }

    @cached_property
    def seen(self) -> int:
        """How many of the questions were in the model's training data."""
        return int(self.tagger.model.trained_on([example.fingerprint for example in self.examples]).sum())

    @property
    def warning(self) -> str:
        if not self.seen:
            return ""
        return (
            f"The training data of {self.label} held {self.seen:,} of the {counted(len(self.examples), 'question')}, "
            "so its figures flatter it. --unseen leaves such questions out."
        )


def evaluate_model(
    tagger: Tagger, examples: Sequence[Example], label: str = "the model", only_tags: Set[str] | None = None
) -> Evaluation:
    """Where `only_tags` is given, no other tag counts, whether true or suggested."""
    tags = tagger.model.tags.ids.keys() if only_tags is None else only_tags
    truths = [true_tags(tagger, example.tags, only_tags) for example in examples]
    answers = tagger.answer(Request(example.document, threshold=0, limit=DEPTH) for example in examples)
    rankings = [[tag for tag in answer if tag.name in tags] for answer in tracked(answers, "Suggesting", len(examples))]
    return Evaluation(label, tagger, tags, examples, truths, rankings)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def figure_rows(evaluations: Sequence[Evaluation]) -> list[list[str]]:
    """For each figure: its name, its value for each model, and its meaning."""
    rows = [["threshold", *(f"{each.tagger.threshold:.3f}" for each in evaluations), "Least confidence shown"]]
    for name, meaning in MEANINGS.items():
        values = [f"{each.figures[name]:.3f}" if name in each.figures else "" for each in evaluations]
        if any(values):
            rows.append([name, *values, meaning])
    return rows
