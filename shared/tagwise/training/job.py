"""`tagwise train`: from exports to a model folder."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

from tagwise.corpus.prepare.corpus import Corpus, prepare
from tagwise.corpus.read import describe_skipped
from tagwise.corpus.tags import TagTables, read_tag_tables, tag_table_files
from tagwise.errors import TagwiseError
from tagwise.evaluation.figures import Figures, all_figures
from tagwise.model import Manifest, Model
from tagwise.model.ranked import RankedModel
from tagwise.model.renames import RetiredTag
from tagwise.progress import working
from tagwise.tag_names.retired import find_retired
from tagwise.training.card import write_card
from tagwise.training.dataset import build_dataset
from tagwise.training.demo import recipe as demo
from tagwise.training.pipeline import train_ranked
from tagwise.training.saving import check_replaceable, save_model
from tagwise.training.threshold import choose_threshold

LEAST_QUESTIONS = 100


@dataclass(frozen=True)
class Job:
    files: Sequence[Path]
    out: Path
    tag_tables: Sequence[Path] = ()
    only_tags: Sequence[str] = ()
    masked_words: Sequence[str] = ()
    demo: bool = False
    seed: int = 0
    runner: str | None = None
    beam_options: Sequence[str] = ()

    def command(self) -> str:
        """With bare file names, since a model is shared and its maker's folders are private."""
        words = ["tagwise", "train", *(file.name for file in self.files), "--out", self.out.name]
        repeated = {
            "--tag-table": [path.name for path in self.tag_tables],
            "--only-tag": self.only_tags,
            "--mask": self.masked_words,
        }
        words += [word for option, values in repeated.items() for value in values for word in (option, value)]
        return shlex.join([*words, *(["--recipe", "demo"] if self.demo else []), "--seed", str(self.seed)])


def run(job: Job, say: Callable[[str], None]) -> None:
    check_replaceable(job.out)
    only_tags, masked_words = (demo.TAGS, demo.MASKED_WORDS) if job.demo else (job.only_tags, job.masked_words)
    with TemporaryDirectory(prefix="tagwise-") as scratch:
        with working("Reading"):
            tables = read_tag_tables([*job.tag_tables, *tag_table_files(job.files)])
            corpus = prepare(
                job.files,
                Path(scratch),
                only_tags=only_tags,
                masked_words=masked_words,
                runner=job.runner,
                beam_options=job.beam_options,
            )
        say(f"Using {corpus.questions:,} questions with {len(corpus.tags):,} tags.")
        if corpus.skipped:
            say(describe_skipped(corpus.skipped))
        if corpus.questions < LEAST_QUESTIONS:
            raise TagwiseError(
                f"Training needs at least {LEAST_QUESTIONS} tagged questions, and these files have {corpus.questions}."
            )
        retired: list[RetiredTag] = []
        figures: Figures = {}
        if job.demo:
            model = demo.train_demo(corpus, job.seed)
        else:
            retired = [] if only_tags else find_retired(corpus.examples(), tables)
            model, figures = _train_ranked(job, corpus, tables, retired, Path(scratch))
        save_model(model, write_card(model, corpus.examples(), figures, job.command()), job.out, retired)
    if figures:
        say("On validation questions: " + ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))
    say(f"Wrote {job.out}: {len(model.tags.ids):,} tags, threshold {model.manifest.threshold}.")


def _train_ranked(
    job: Job, corpus: Corpus, tables: TagTables, retired: list[RetiredTag], scratch: Path
) -> tuple[Model, Figures]:
    trained = train_ranked(
        build_dataset(corpus, tables, retired, job.only_tags, scratch), tables.synonyms, tables.descriptions, job.seed
    )
    threshold = choose_threshold(trained.truths, trained.rankings)
    digest = blake2b(b"".join(array.tobytes() for array in trained.arrays.values()), digest_size=4)
    manifest = Manifest("ranked", digest.hexdigest(), threshold, list(job.masked_words), trained.history)
    return RankedModel(manifest, trained.arrays, retired), all_figures(trained.truths, trained.rankings, threshold)
