"""Accuracy while a question is being written, and what one chosen tag adds.

python -m benchmarks.drafts QUESTIONS...
"""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tagwise.evaluation.evaluate import read_sample
from tagwise.evaluation.figures import Rankings, Truths, all_figures
from tagwise.model import Model, load_model
from tagwise.text import Document

SHOWN = ("p@1", "f1@5", "shown_precision", "shown_recall", "answered")
WRITTEN = {"Title alone": 0.0, "A quarter of the body": 0.25, "Half of the body": 0.5, "Whole question": 1.0}


def main(
    files: list[Path],
    model: Annotated[Path | None, typer.Option(help="A model folder. Default: the built-in model.")] = None,
) -> None:
    loaded = load_model(model)
    examples = read_sample(files, [loaded], 20_000).examples
    questions = [(each.document, {loaded.tags.current_name(tag) for tag in each.tags}) for each in examples]
    print("| Draft | " + " | ".join(f"`{name}`" for name in SHOWN) + " |\n" + "|---" * (1 + len(SHOWN)) + "|")
    for name, share in WRITTEN.items():
        rankings = [loaded.suggest(beginning(document, share), threshold=0) for document, _ in questions]
        print_row(name, loaded, [truth for _, truth in questions], rankings)

    random = Random(0)
    several = [(document, truth, random.choice(sorted(truth))) for document, truth in questions if len(truth) > 1]
    rest = [truth - {chosen} for _, truth, chosen in several]
    for name in ("Title alone", "Whole question"):
        drafts = [(beginning(document, WRITTEN[name]), chosen) for document, _, chosen in several]
        untold = [
            [tag for tag in loaded.suggest(draft, threshold=0, limit=6) if tag.name != chosen]
            for draft, chosen in drafts
        ]
        told = [loaded.suggest(draft, [chosen], threshold=0) for draft, chosen in drafts]
        print_row(f"{name}: the other tags, not told of the chosen one", loaded, rest, untold)
        print_row(f"{name}: the other tags, told of it", loaded, rest, told)


def beginning(document: Document, share: float) -> Document:
    return Document(document.title, *(text[: round(share * len(text))] for text in (document.prose, document.code)))


def print_row(name: str, model: Model, truths: Truths, rankings: Rankings) -> None:
    figures = all_figures(truths, rankings, model.manifest.threshold)
    print(f"| {name} | " + " | ".join(f"{figures[figure]:.3f}" for figure in SHOWN) + " |")


if __name__ == "__main__":
    typer.run(main)
