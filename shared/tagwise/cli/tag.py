from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagwise.errors import TagwiseError

if TYPE_CHECKING:
    from tagwise.batch.tagging import Tagged


def tag(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports of questions, tagged or not.")],
    out: Annotated[Path, typer.Option(help="The file to write: .csv or .jsonl, or either with .gz.", dir_okay=False)],
    model: Annotated[Path | None, typer.Option(envvar="TAGWISE_MODEL", help="A model folder.")] = None,
    threshold: Annotated[float | None, typer.Option(min=0, max=1, help="The model's own by default.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=20, help="The most tags to suggest for a question.")] = 5,
    missing: Annotated[bool, typer.Option("--missing", help="Build on each question's tags; suggest others.")] = False,
    runner: Annotated[str | None, typer.Option(help="Run on Apache Beam: DirectRunner, DataflowRunner…")] = None,
    beam_option: Annotated[list[str] | None, typer.Option(help="Such as --beam-option=--region=us-east1.")] = None,
) -> None:
    """Suggest tags for every question of an export."""
    from tagwise.batch.tagging import TagSettings, tag_questions, write_tagged
    from tagwise.corpus.read import describe_skipped, read_questions
    from tagwise.model import DEFAULT_MODEL, load_model

    if out.exists() and any(file.exists() and (out.samefile(file) or out.parent.samefile(file)) for file in files):
        raise TagwiseError(f"{out} is among the files to read. Choose another --out.")
    if beam_option and not runner:
        raise TagwiseError("--beam-option needs --runner.")
    skipped: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    questions, settings = read_questions(files, skipped), TagSettings(threshold, limit, missing)
    loaded = load_model(model)  # For Beam too: a damaged model should fail here, not on a worker.
    if runner:
        from tagwise.corpus.beam import tag_on_beam

        rows = tag_on_beam(questions, model or DEFAULT_MODEL, settings, runner, beam_option or [])
    else:
        rows = tag_questions(questions, loaded, settings)
    write_tagged(_counted(rows, totals, skipped), out)
    typer.echo(f"Wrote {totals['questions']:,} questions to {out}; {totals['suggested']:,} have suggestions.")
    if totals["errors"]:
        typer.echo(f"{totals['errors']:,} were too long to tag.")
    if skipped:
        typer.echo(describe_skipped(skipped))


def _counted(rows: Iterable["Tagged"], totals: Counter[str], skipped: Counter[str]) -> Iterator["Tagged"]:
    from rich.console import Console

    from tagwise.corpus.read import describe_skipped

    with Console(stderr=True).status("Tagging") as status:
        for row in rows:
            totals.update(questions=1, suggested=bool(row["suggested"]), errors="error" in row)
            if totals["questions"] % 100 == 0:
                status.update(f"Tagged {totals['questions']:,} questions")
            yield row
    if not totals["questions"]:
        raise TagwiseError(f"Found no questions. {describe_skipped(skipped)}".strip())
