"""Sets the demo recipe beside our own design and beside predicting nothing. docs/demo.md has the method.

python benchmarks/demo.py QUESTIONS...
"""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions
from tagwise.evaluation.figures import Figures
from tagwise.model import load_model
from tagwise.training.demo.recipe import MASKED_WORDS, TAGS

COLUMNS = ("label_accuracy", "p@1", "shown_precision", "shown_recall")


def main(files: list[Path], splits: Annotated[int, typer.Option(min=1, help="Each has its own seed.")] = 3) -> None:
    questions = [question for question in read_questions(files, Counter()) if set(question.tags) & set(TAGS)]
    with TemporaryDirectory() as folder:
        demo, ours = zip(*(run_split(questions, seed, Path(folder)) for seed in range(splits)), strict=True)
    nothing = [{"label_accuracy": figures["label_accuracy_of_nothing"]} for figures in demo]
    tested = fmean(figures["questions"] for figures in demo)
    print(
        f"{len(questions):,} questions, about {tested:.0f} tested in each of {splits} splits. Mean (least to most):\n"
    )
    print(f"| Model | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for name, runs in (("Predicting nothing", nothing), ("Demo recipe", demo), ("Our own design", ours)):
        cells = (spread([run[column] for run in runs]) if column in runs[0] else "" for column in COLUMNS)
        print(f"| {name} | {' | '.join(cells)} |")


def run_split(questions: list[Question], seed: int, folder: Path) -> tuple[Figures, Figures]:
    """The recipe makes the split, and our own design is given just the questions that the recipe trained on."""
    everything, part = folder / "all.jsonl", folder / "training.jsonl"
    demo, ours = folder / "demo", folder / "ours"
    write(everything, questions)
    tagwise("train", everything, "--recipe", "demo", "--seed", seed, "--out", demo)
    seen = load_model(demo).trained_on([question.fingerprint for question in questions])
    write(part, [question for question, was_seen in zip(questions, seen, strict=True) if was_seen])
    options = [*(f"--only-tag={tag}" for tag in TAGS), *(f"--mask={word}" for word in MASKED_WORDS)]
    tagwise("train", part, *options, "--seed", seed, "--out", ours)
    printed = tagwise("evaluate", everything, "--model", demo, "--compare", ours, "--unseen", "--known-tags", "--json")
    figures = json.loads(printed)
    return figures, figures["compared"]


def write(file: Path, questions: list[Question]) -> None:
    file.write_text("".join(f"{json.dumps(asdict(question))}\n" for question in questions))


def tagwise(*arguments: object) -> bytes:
    return subprocess.check_output([Path(sys.executable).with_name("tagwise"), *map(str, arguments)])


def spread(values: list[float]) -> str:
    return f"{fmean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


if __name__ == "__main__":
    typer.run(main)
