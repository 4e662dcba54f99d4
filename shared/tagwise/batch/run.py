"""One pass over an export: reads it, has a task done to each question, and keeps count."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tagwise.batch.parallel import Task, run_here
from tagwise.batch.rows import Rows
from tagwise.corpus.read import describe_skipped, read_questions
from tagwise.errors import TagwiseError
from tagwise.output import check_output
from tagwise.progress import working


@dataclass
class Run:
    files: Sequence[Path]
    model: Path | None = None
    cores: int | None = None
    runner: str | None = None
    beam_options: Sequence[str] = ()
    totals: Counter[str] = field(default_factory=Counter)  # Of questions, and of rows with each field that counts.
    skipped: Counter[str] = field(default_factory=Counter)

    def check(self, out: Path, endings: tuple[str, ...], is_ours: Callable[[Path], bool]) -> None:
        """Fails, before the long work, on whatever is sure to go wrong."""
        if self.beam_options and not self.runner:
            raise TagwiseError("--beam-option needs --runner.")
        if not out.name.lower().endswith(endings):
            raise TagwiseError(f"Expected {out} to end in {', '.join(endings[:-1])} or {endings[-1]}.")
        check_output(out, [*self.files, *filter(None, [self.model])], is_ours)

    def remarks(self) -> str:
        too_long = self.totals["error"] and f"Too long for the model: {self.totals['error']:,}."
        return " ".join(filter(None, [too_long or "", describe_skipped(self.skipped)]))

    def rows(self, task: Task, counted: str) -> Rows:
        """The task's rows, in the order of the questions. Closing them stops the workers and clears up."""
        questions = read_questions(self.files, self.skipped)
        if self.runner:
            from tagwise.batch.beam import run_on_beam

            rows = run_on_beam(task, questions, self.model, self.runner, self.beam_options)
        else:
            rows = run_here(task, questions, self.model, self.cores)
        with working("Reading") as status, closing(rows):
            for done, row in enumerate(rows, 1):
                self.totals["questions"] = done
                self.totals[counted] += bool(row[counted])
                self.totals["error"] += "error" in row
                if done % 500 == 0:
                    status.update(f"{done:,} questions")
                yield row
        if not self.totals:
            raise TagwiseError(f"Found no questions. {describe_skipped(self.skipped)}".strip())
