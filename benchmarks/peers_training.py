"""Trains Omikuji and napkinXC on Tagwise's training files, for `benchmarks.peers` to measure.

    uv run --group peers python -m benchmarks.peers_training QUESTIONS... --out DIR

The peers get Tagwise's text pipeline and today's tag names. By default they use the settings that tuning chose before.
"""

import argparse
import shutil
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers_libraries import PEERS, Labelled, Peer, Settings
from tagwise import DraftTooLargeError, Suggestion, Tagger
from tagwise.corpus.question import Question
from tagwise.corpus.read import read_questions
from tagwise.evaluation.figures import TOP, ranking_figures

_TUNING_QUESTIONS = 20_000
_VALIDATION = 1500  # Questions with a body, and as many without.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", help="questions to learn from")
    parser.add_argument("--out", type=Path, required=True, help="where the trained peers are kept")
    parser.add_argument("--tune", action="store_true", help="first try each setting's values on a sample")
    options = parser.parse_args()

    questions = _distinct_questions(options.files)
    labelled = _labelled(questions)
    for name, peer in PEERS.items():
        settings = {setting: values[0] for setting, values in peer.grid.items()}
        if options.tune:
            settings = _tuned(peer, settings, questions)
        folder, start = options.out / name, time.process_time()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        peer.train(labelled, settings, folder)
        print(f"{name}: {len(labelled):,} questions, {settings}, {time.process_time() - start:.0f} s", flush=True)


def _distinct_questions(files: Sequence[Path]) -> list[Question]:
    """Shuffled by fingerprint. Of two copies, the one with the longer body stays."""
    tagged = sorted((each for each in read_questions(files, Counter()) if each.tags), key=lambda each: len(each.body))
    return [question for _, question in sorted({each.fingerprint: each for each in tagged}.items())]


def _labelled(questions: Sequence[Question]) -> Labelled:
    current_name = Tagger().model.tags.current_name
    labelled = []
    for question in questions:
        with suppress(DraftTooLargeError):
            labelled.append((question.document(), sorted(set(map(current_name, question.tags)))))
    return labelled


def _tuned(peer: type[Peer], best: Settings, questions: list[Question]) -> Settings:
    """Tries each setting's values in turn, and judges by f1@5 on the newest broad questions."""
    newest = sorted((each for each in questions if each.broad), key=lambda each: each.created or "", reverse=True)
    size = min(_VALIDATION, len(questions) // 10)
    held = [*[each for each in newest if each.body][:size], *[each for each in newest if not each.body][:size]]
    held_out = {each.fingerprint for each in held}
    sample = _labelled([each for each in questions if each.fingerprint not in held_out][:_TUNING_QUESTIONS])
    documents, truths = zip(*_labelled(held), strict=True)

    def score(settings: Settings) -> float:
        with TemporaryDirectory() as folder:
            peer.train(sample, settings, Path(folder))
            rankings = [[Suggestion(*tag) for tag in tags] for tags in peer(Path(folder)).predict(documents, TOP)]
        f1 = ranking_figures(list(map(set, truths)), rankings)["f1@5"]
        print(f"{peer.__name__} with {settings}: f1@5 {f1:.4f}", flush=True)
        return f1

    for setting, values in peer.grid.items():
        best = max([best | {setting: value} for value in values], key=score)
    return best


if __name__ == "__main__":
    main()
