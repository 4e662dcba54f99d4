"""Trains Omikuji, napkinXC and fastText on Tagwise's training files, and compares all four.

    uv run --group peers python -m benchmarks.peers --train QUESTIONS... TAG_TABLES... --test FILE... --work DIR

The peers get Tagwise's text pipeline and label clean-up. Each is tuned on a sample of the training files,
against their newest broad questions, then trained on all of them. The work folder keeps the models and every trial's
score, so a second run only measures. Latency runs from raw text to tags, in process, one question at a time.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.peers_features import Terms
from benchmarks.peers_libraries import PEERS, Predictor
from benchmarks.peers_training import Trainer, describe
from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions
from tagwise.errors import TagwiseError
from tagwise.evaluation.figures import TOP, ranking_figures
from tagwise.model import DEFAULT_MODEL, load_model
from tagwise.results import Suggestion
from tagwise.text import Document


@dataclass(frozen=True)
class System:
    name: str
    suggest: Callable[[Document], list[Suggestion]]
    folder: Path


def main() -> None:
    options = _options()
    tests = {path.name.split(".")[0]: _tagged_questions(path) for path in options.test}
    options.work.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(options.train, options.work, options.tuning_size, options.threads)
    trained = {peer: trainer.trained(peer) for peer in PEERS}

    model = load_model(options.model)
    systems = [System("Tagwise", lambda document: model.suggest(document, threshold=0, limit=TOP), options.model)]
    for peer, (settings, folder) in trained.items():
        systems.append(System(peer.name, partial(_suggest, trainer.load(peer, settings, folder)), folder))

    headings = [f"{name} {figure}" for name in tests for figure in ("p@1 / f1@5", "median ms")]
    _print_row("Model", *headings, "MB")
    _print_row(*["---"] * (len(headings) + 2))
    for system in systems:
        cells = [cell for questions in tests.values() for cell in _measure(system, questions, model.tags.current_name)]
        size = sum(path.stat().st_size for path in system.folder.rglob("*") if path.is_file())
        _print_row(system.name, *cells, f"{size / 1e6:.0f}")
    print()
    for peer, (settings, _) in trained.items():
        print(f"- {peer.name}: {describe(settings)}")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--train", type=Path, nargs="+", required=True, help="questions and tag tables")
    parser.add_argument("--test", type=Path, nargs="+", required=True, help="questions to score")
    parser.add_argument("--work", type=Path, required=True, help="where the trained peers are kept")
    parser.add_argument("--model", type=Path, default=DEFAULT_MODEL, help="Tagwise's model folder")
    parser.add_argument("--tuning-size", type=int, default=20_000, help="questions that each trial trains on")
    parser.add_argument("--threads", type=int, default=1, help="for training")
    return parser.parse_args()


def _tagged_questions(path: Path) -> list[Question]:
    questions = [question for question in read_questions([path], Counter()) if question.tags]
    if not questions:
        raise TagwiseError(f"{path} holds no tagged question.")
    return questions


def _suggest(predict: Predictor, document: Document) -> list[Suggestion]:
    return [Suggestion(*tag) for tag in predict(Terms.of(document))]


def _measure(system: System, questions: list[Question], current_name: Callable[[str], str]) -> tuple[str, str]:
    rankings, seconds = [], []
    for question in questions:
        start = time.perf_counter()
        ranking = system.suggest(question.document())
        seconds.append(time.perf_counter() - start)
        rankings.append([replace(tag, name=current_name(tag.name)) for tag in ranking])
    figures = ranking_figures([set(map(current_name, question.tags)) for question in questions], rankings)
    return f"{figures['p@1']:.3f} / {figures['f1@5']:.3f}", f"{1000 * median(seconds):.2f}"


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (TagwiseError, OSError) as error:
        sys.exit(f"peers: {error}")
