"""Accuracy while a question is being written, and what one chosen tag adds.

python -m benchmarks.drafts QUESTIONS...
"""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tagwise import Tagger
from tagwise.evaluation.figures import TOP, Rankings, Truths, all_figures
from tagwise.evaluation.sample import read_sample, true_tags
from tagwise.request import Request

SHOWN = ("p@1", "f1@5", "shown_precision", "shown_recall", "answered")
WRITTEN = {"Title alone": 0.0, "A quarter of the body": 0.25, "Half of the body": 0.5, "Whole question": 1.0}


def main(
    files: list[Path],
    model: Annotated[Path | None, typer.Option(help="A model folder. Default: the built-in model.")] = None,
    most: Annotated[int, typer.Option(help="Of more questions than this, take a random sample.")] = 20_000,
) -> None:
    tagger = Tagger(model)
    examples = read_sample(files, [tagger], most).examples
    questions = [(example.document, true_tags(tagger, example.tags)) for example in examples]
    print("| Draft | " + " | ".join(f"`{name}`" for name in SHOWN) + " |\n" + "|---" * (1 + len(SHOWN)) + "|")
    for name, share in WRITTEN.items():
        answers = tagger.answer(Request(document.beginning(share), threshold=0) for document, _ in questions)
        print_row(name, tagger, [truth for _, truth in questions], list(answers))

    random = Random(0)
    several = [(document, truth, random.choice(sorted(truth))) for document, truth in questions if len(truth) > 1]
    rest = [truth - {chosen} for _, truth, chosen in several]
    for name in ("Title alone", "Whole question"):
        told = [Request(document.beginning(WRITTEN[name]), (chosen,), 0, TOP) for document, _, chosen in several]
        answers = tagger.answer(request._replace(tags=(), limit=TOP + 1) for request in told)
        untold = [
            [tag for tag in answer if tag.name not in request.tags]
            for request, answer in zip(told, answers, strict=True)
        ]
        print_row(f"{name}: the other tags, not told of the chosen one", tagger, rest, untold)
        print_row(f"{name}: the other tags, told of it", tagger, rest, list(tagger.answer(told)))


def print_row(name: str, tagger: Tagger, truths: Truths, rankings: Rankings) -> None:
    figures = all_figures(truths, rankings, tagger.threshold)
    print(f"| {name} | " + " | ".join(f"{figures[figure]:.3f}" for figure in SHOWN) + " |")


if __name__ == "__main__":
    typer.run(main)
