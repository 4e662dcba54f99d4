from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tagwise.cli.options import BeamOptions, Cores, ModelFolder, Runner, Threshold


def tag(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports of questions, tagged or not.")],
    out: Annotated[Path, typer.Option(help="The file to write: .csv or .jsonl, or either with .gz.", dir_okay=False)],
    model: ModelFolder = None,
    threshold: Threshold = None,
    limit: Annotated[int, typer.Option(help="The most tags to suggest for a question, 1 to 20.")] = 5,
    missing: Annotated[bool, typer.Option("--missing", help="Build on each question's tags; suggest others.")] = False,
    cores: Cores = None,
    runner: Runner = None,
    beam_option: BeamOptions = None,
) -> None:
    """Suggest tags for every question of an export."""
    from tagwise.batch.rows import ENDINGS, starts_with_columns, write_rows
    from tagwise.batch.run import Run
    from tagwise.batch.tagging import COLUMNS, Tagging, csv_row
    from tagwise.request import read_options

    read_options({"threshold": threshold, "limit": limit})
    run = Run(files, model, cores, runner, beam_option or ())
    run.check(out, ENDINGS, is_ours=partial(starts_with_columns, COLUMNS[:4]))
    with closing(run.rows(Tagging(threshold, limit, missing), counted="suggested")) as rows:
        write_rows(rows, out, COLUMNS, csv_row)
    typer.echo(f"Wrote {out}. Questions: {run.totals['questions']:,}. With suggestions: {run.totals['suggested']:,}.")
    if remarks := run.remarks():
        typer.echo(remarks)
