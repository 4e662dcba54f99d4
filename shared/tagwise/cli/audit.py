from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tagwise.cli.options import BeamOptions, Cores, ModelFolder, Runner


def audit(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports of tagged questions.")],
    out: Annotated[Path, typer.Option(help="The file to write: .html, .csv or .jsonl.", dir_okay=False)],
    model: ModelFolder = None,
    site: Annotated[
        str | None, typer.Option(help="Such as stackoverflow.com: for links, where the export names no site.")
    ] = None,
    threshold: Annotated[float, typer.Option(help="The least confidence of a finding, 0 to 1.")] = 0.5,
    cores: Cores = None,
    runner: Runner = None,
    beam_option: BeamOptions = None,
) -> None:
    """List the tags of an export that look wrong, are missing or have a new name."""
    from tagwise.batch.audit.findings import COLUMNS, Audit, site_address
    from tagwise.batch.audit.order import surest_first
    from tagwise.batch.audit.page import PAGE_ENDINGS, is_audit_page, write_page
    from tagwise.batch.rows import ENDINGS, starts_with_columns, write_rows
    from tagwise.batch.run import Run
    from tagwise.request import read_options

    read_options({"threshold": threshold})
    task = Audit(threshold, site and site_address(site), model_chosen=model is not None)
    run = Run(files, model, cores, runner, beam_option or ())
    as_page = out.suffix.lower() in PAGE_ENDINGS
    run.check(out, (*PAGE_ENDINGS, *ENDINGS), is_audit_page if as_page else partial(starts_with_columns, COLUMNS))
    kinds: Counter[str] = Counter()
    with closing(run.rows(task, counted="findings")) as rows:
        findings = surest_first((finding for row in rows for finding in row["findings"]), kinds)
        if as_page:
            write_page(findings, out, run)
        else:
            write_rows(findings, out, COLUMNS)
    found = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common()) or "none"
    typer.echo(f"Wrote {out}. Questions: {run.totals['questions']:,}. Findings: {found}.")
    if remarks := run.remarks():
        typer.echo(remarks)
