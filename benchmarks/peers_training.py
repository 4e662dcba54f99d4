"""Tunes and trains each peer once, and keeps it in a work folder."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers_features import Terms
from benchmarks.peers_libraries import Labelled, Peer, Predictor, Settings
from tagwise.corpus.prepare.corpus import prepare
from tagwise.corpus.tags import read_tag_tables, tag_table_files
from tagwise.corpus.years import estimate_years
from tagwise.errors import TagwiseError
from tagwise.evaluation.figures import ranking_figures
from tagwise.model.renames import current_names
from tagwise.results import Suggestion
from tagwise.tag_names.retired import find_retired

_VALIDATION = 1500  # Questions with a body, and as many without.


@dataclass
class Trainer:
    files: Sequence[Path]  # Questions and tag tables.
    work: Path
    tuning_size: int
    threads: int

    def trained(self, peer: Peer) -> tuple[Settings, Path]:
        """The peer's chosen settings and its model folder."""
        folder, record = self.work / peer.name, self.work / f"{peer.name}.json"
        inputs = {"files": sorted(path.name for path in self.files), "tuning_size": self.tuning_size, "grid": peer.grid}
        if not record.exists():  # Written last, so an interrupted run starts this peer afresh.
            settings, trials = self._tune(peer)
            seconds = self._train(peer, self._questions[0], settings, folder)
            outcome = {"inputs": inputs, "trials": trials, "settings": settings, "training_cpu_seconds": round(seconds)}
            record.write_text(json.dumps(outcome, indent=1))
        saved = json.loads(record.read_text())
        if saved["inputs"] != inputs:
            raise TagwiseError(f"{record} comes from other files or another grid: delete it, or change --work.")
        return saved["settings"], folder

    def load(self, peer: Peer, settings: Settings, folder: Path) -> Predictor:
        with _output_to(self.work / "libraries.log"):
            return peer.load(settings, folder)

    def _tune(self, peer: Peer) -> tuple[Settings, dict[str, float]]:
        """Tries each setting's values in turn, keeping the best by f1@5."""
        _, sample, validation = self._questions
        trials: dict[str, float] = {}

        def score(settings: Settings) -> float:
            key = describe(settings)
            if key not in trials:
                with TemporaryDirectory() as folder:
                    self._train(peer, sample, settings, Path(folder))
                    predict = self.load(peer, settings, Path(folder))
                    rankings = [[Suggestion(*tag) for tag in predict(terms)] for terms, _ in validation]
                trials[key] = ranking_figures([set(tags) for _, tags in validation], rankings)["f1@5"]
                print(f"  f1@5 {trials[key]:.4f}", file=sys.stderr)
            return trials[key]

        best = {name: values[0] for name, values in peer.grid.items()}
        for name, values in peer.grid.items():
            best = max([best | {name: value} for value in values], key=score)
        return best, trials

    def _train(self, peer: Peer, questions: Labelled, settings: Settings, folder: Path) -> float:
        print(f"{peer.name} on {len(questions):,} questions: {describe(settings)}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        start = time.process_time()
        with _output_to(self.work / "libraries.log"):
            peer.train(questions, settings, folder, self.threads)
        return time.process_time() - start

    @cached_property
    def _questions(self) -> tuple[Labelled, Labelled, Labelled]:
        """All of them, under today's tag names; a sample to tune on; and the newest broad ones to judge that by."""
        tables = read_tag_tables(tag_table_files(self.files))
        with TemporaryDirectory() as folder:
            examples = list(prepare(self.files, Path(folder)).examples())
        names = current_names(tables.synonyms, find_retired(examples, tables))
        labels = [sorted({name for tag in each.tags if (name := names.get(tag, tag))}) for each in examples]
        years = estimate_years([each.id for each in examples], [each.created for each in examples])
        usable = {row: (Terms.of(each.document), labels[row]) for row, each in enumerate(examples) if labels[row]}
        newest = sorted((row for row in usable if examples[row].broad), key=lambda row: -(years[row] or 0))
        size = min(_VALIDATION, len(usable) // 10)
        held = {
            row
            for has_body in (True, False)
            for row in [row for row in newest if bool(examples[row].document.prose) == has_body][:size]
        }
        sample = [question for row, question in usable.items() if row not in held][: self.tuning_size]
        return list(usable.values()), sample, [usable[row] for row in sorted(held)]


def describe(settings: Settings) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())


@contextmanager
def _output_to(log: Path) -> Iterator[None]:
    """Diverts the progress bars that native code prints."""
    originals = {stream: os.dup(stream) for stream in (1, 2)}
    with log.open("ab") as file:
        for stream in originals:
            os.dup2(file.fileno(), stream)
    try:
        yield
    finally:
        for stream, original in originals.items():
            os.dup2(original, stream)
            os.close(original)
