import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagwise.cli.options import ModelFolder

if TYPE_CHECKING:
    from tagwise.evaluation.evaluate import Evaluation


def evaluate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tagged questions, in any supported export.")],
    model: ModelFolder = None,
    compare: Annotated[Path | None, typer.Option(metavar="DIR", help="A second model to judge alongside.")] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page of plots. Needs the train extra.")
    ] = None,
    unseen: Annotated[bool, typer.Option("--unseen", help="Leave out questions that a model was trained on.")] = False,
    known_tags: Annotated[
        bool, typer.Option("--known-tags", help="Count only tags that every model knows, and questions with one.")
    ] = False,
    most: Annotated[int, typer.Option(min=1, help="Of more questions than this, take a random sample.")] = 20_000,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure a model against the tags that askers chose."""
    from tagwise.corpus.read import describe_skipped
    from tagwise.evaluation.evaluate import evaluate_model
    from tagwise.evaluation.sample import read_sample
    from tagwise.tagger import Tagger

    if report:  # Whatever would stop the report should do so before the long part.
        from tagwise.evaluation.report import check_report, write_report

        check_report(report, files)

    folders = [model, compare] if compare else [model]
    taggers = [Tagger(folder) for folder in folders]
    only_tags = frozenset.intersection(*(frozenset(each.model.tags.ids) for each in taggers)) if known_tags else None
    examples, skipped = read_sample(files, taggers, most, unseen, only_tags)
    typer.echo(f"Questions: {len(examples):,}. {describe_skipped(skipped)}".strip(), err=True)
    labelled = zip(taggers, _labels(folders), strict=True)
    evaluations = [evaluate_model(tagger, examples, label, only_tags) for tagger, label in labelled]
    if as_json:
        summary, *other = map(_summary, evaluations)
        typer.echo(json.dumps(summary | {"compared": other[0]} if other else summary))
    else:
        _print_table(evaluations)
    for evaluation in evaluations:
        if evaluation.warning:
            typer.secho(f"Warning: {evaluation.warning}", err=True, fg="yellow")
    if report:
        write_report(report, evaluations, files, describe_skipped(skipped))
        typer.echo(f"Wrote {report}", err=True)


def _labels(folders: list[Path | None]) -> list[str]:
    """Bare names, since a report is shared and its maker's folders are private."""
    names = [folder.resolve().name if folder else "the built-in model" for folder in folders]
    return names if len(set(names)) == len(names) else [f"{names[0]} (--model)", f"{names[1]} (--compare)"]


def _summary(evaluation: "Evaluation") -> dict[str, object]:
    return {
        "model": evaluation.tagger.version,
        "threshold": evaluation.tagger.threshold,
        "questions": len(evaluation.examples),
        "in_training_data": evaluation.seen,
        **{name: round(value, 4) for name, value in evaluation.figures.items()},
    }


def _print_table(evaluations: list["Evaluation"]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from tagwise.evaluation.evaluate import figure_rows

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Figure", no_wrap=True)
    for evaluation in evaluations:
        table.add_column(Text(evaluation.label), justify="right", overflow="fold", max_width=18)
    table.add_column("Meaning", style="dim")
    for row in figure_rows(evaluations):
        table.add_row(*row)
    Console().print(table)
