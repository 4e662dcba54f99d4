"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ModelFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", envvar="TAGWISE_MODEL", help="A model folder. Default: the built-in model."),
]
Threshold = Annotated[float | None, typer.Option(help="The least confidence, 0 to 1. Default: the model's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the HTTP reply.")]
Cores = Annotated[int | None, typer.Option(min=1, help="How many cores to use. Default: all.")]
Runner = Annotated[str | None, typer.Option(help="Run on Apache Beam: DirectRunner, DataflowRunner…")]
BeamOptions = Annotated[list[str] | None, typer.Option(help="Such as --beam-option=--region=us-east1.")]
