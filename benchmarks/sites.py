"""What a base model adds on small sites, and what building on it costs on general questions.

    uv run --extra train python -m benchmarks.sites SITE... --general FILE --team FILE

Each site is trained without the questions whose id divides by 5, and tested on those. The first is also trained on its
last 300 questions alone. Then a team's model is imitated: 270 general questions, and ten from each of three
other sites under one in-house tag a site.
"""

import json
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.servers import TAGWISE
from tagwise import Tagger
from tagwise.corpus.prepare.example import clean
from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions
from tagwise.evaluation.evaluate import evaluate_model

BASE = ("--base", "builtin")


def main(
    sites: list[Path],
    general: Annotated[Path, typer.Option(help="General questions that the built-in model has not seen.")],
    team: Annotated[Path, typer.Option(help="Other general questions, to train the team's model on.")],
) -> None:
    by_site = {path.name.split(".")[0]: read(path) for path in sites}
    print("| Site | Questions | Alone | Seconds | With a base, own tags only | Seconds |\n|---|---|---|---|---|---|")
    for number, (name, questions) in enumerate(by_site.items()):
        training, test = ([q for q in questions if ((q.id or 0) % 5 == 0) == kept] for kept in (False, True))
        for some in [training] if number else [training, training[-300:]]:
            models = (train(some), train(some, *BASE, "--own-tags-only"))
            cells = [f"{figures(tagger, test)} | {seconds:.0f}" for tagger, seconds in models]
            print(f"| {name} | {len(some):,} | {' | '.join(cells)} |", flush=True)

    in_house = {f"team-{number}x": questions for number, questions in enumerate(list(by_site.values())[-3:])}
    examples = [replace(q, tags=(tag,)) for tag, questions in in_house.items() for q in questions[::-1][:10]]
    tagger, seconds = train([*[q for q in read(team) if q.body][:270], *examples], *BASE)
    print(f"\nThe team's model took {seconds:.0f} s.")
    unseen = read(general)
    print(f"General questions: {figures(tagger, unseen)}, against the base's {figures(Tagger(), unseen)}.")
    for tag, questions in in_house.items():
        answers = [[each.name for each in tagger.suggest(q.title, q.body)] for q in questions[:-10]]
        print(f"An in-house tag is shown on {sum(tag in names for names in answers) / len(answers):.0%} of its others.")


def read(path: Path) -> list[Question]:
    return sorted((q for q in read_questions([path], Counter()) if q.tags), key=lambda question: question.id or 0)


def train(questions: Sequence[Question], *options: str) -> tuple[Tagger, float]:
    with TemporaryDirectory() as folder:
        file, out = Path(folder, "questions.jsonl"), Path(folder, "model")
        fields = ("id", "created", "title", "body", "body_format", "tags")
        file.write_text("\n".join(json.dumps({name: getattr(q, name) for name in fields}) for q in questions))
        start = time.perf_counter()
        subprocess.run([TAGWISE, "train", file, "--out", out, *options], check=True, capture_output=True)
        return Tagger(out), time.perf_counter() - start


def figures(tagger: Tagger, questions: Sequence[Question]) -> str:
    found = evaluate_model(tagger, [clean(question, (), ()) for question in questions]).figures
    return f"{found['p@1']:.3f} / {found['f1@5']:.3f}"


if __name__ == "__main__":
    typer.run(main)
