import json
from typing import Annotated

import typer

from tagwise.cli.options import AsJson, ModelFolder


def tags(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The start or a part of a name.")],
    limit: Annotated[int, typer.Option(help="The most tags to list.")] = 10,
    model: ModelFolder = None,
    as_json: AsJson = False,
) -> None:
    """Search a model's tags."""
    from tagwise.cli.suggest_view import show_tags
    from tagwise.tagger import Tagger

    tagger = Tagger(model)
    found = tagger.search(query, limit)
    if as_json:
        typer.echo(json.dumps({"tags": [tag.as_json() for tag in found]}))
    else:
        show_tags(found, [advice for advice in tagger.advise([query]) if advice.kind != "unknown"])
