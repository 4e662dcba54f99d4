import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from tagwise.errors import DraftTooLargeError, TagwiseError

Format = Literal["html", "markdown", "text"]  # As in tagwise.text, which is too slow to import for --help.

MAX_BYTES = 1_000_000
_FORMATS: dict[str, Format] = {
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    ".txt": "text",
}

ModelFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", envvar="TAGWISE_MODEL", help="A model folder. Default: the built-in model."),
]


def suggest(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The draft's body. Default: standard input.")
    ] = None,
    title: Annotated[str, typer.Option(help="The draft's title.")] = "",
    body_format: Annotated[
        Format | None,
        typer.Option("--format", help="Default: by the file's ending; else HTML if it looks so, or Markdown."),
    ] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="TAG", help="A tag already chosen. May be repeated.")] = None,
    threshold: Annotated[float | None, typer.Option(help="The least confidence, 0 to 1. Default: the model's.")] = None,
    limit: Annotated[int | None, typer.Option(help="The most tags, 1 to 20. Default: five less those chosen.")] = None,
    model: ModelFolder = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the HTTP reply.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the words behind each tag.")] = False,
) -> None:
    """Suggest tags for one draft."""
    from pydantic import ValidationError

    from tagwise.cli.suggest_view import show_reply
    from tagwise.model import load_model
    from tagwise.service.embedded import answer
    from tagwise.service.http.schema import SuggestRequest, to_json

    body = _read(None if file == Path("-") else file, title)
    try:
        request = SuggestRequest(
            title=title,
            body=body,
            format=body_format or _format_of(file, body),
            tags=tag or [],
            threshold=threshold,
            limit=limit,
            explain=explain,
        )
    except ValidationError as error:
        from tagwise.service.http.reading import describe

        raise TagwiseError(describe(error)) from error
    reply = answer(load_model(model), request)
    if as_json:
        typer.echo(to_json(reply).encode())
    else:
        show_reply(request, reply)


def _read(file: Path | None, title: str) -> str:
    from bs4 import UnicodeDammit

    if file is None and sys.stdin.isatty():
        if title:
            return ""
        typer.echo("Type or paste the draft, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    with file.open("rb") if file else sys.stdin.buffer as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise DraftTooLargeError(f"The draft has more than {MAX_BYTES:,} bytes.")
    if not data:  # Which UnicodeDammit would call undecodable.
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _format_of(file: Path | None, body: str) -> Format:
    if file and file.suffix.lower() in _FORMATS:
        return _FORMATS[file.suffix.lower()]
    # Markdown is the safe guess: it is what askers write, and it may hold both plain text and HTML.
    return "html" if body.lstrip().startswith("<") and body.rstrip().endswith(">") else "markdown"
