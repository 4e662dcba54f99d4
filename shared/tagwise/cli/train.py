import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tagwise.cli.options import BeamOptions, Runner
from tagwise.errors import TagwiseError

_USUAL_HOLD_OUT = 0.2


class Recipe(StrEnum):
    RANKED = "ranked"
    DEMO = "demo"


def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports of tagged questions.")],
    out: Annotated[Path, typer.Option(help="The model folder to write.", file_okay=False)],
    base: Annotated[str | None, typer.Option(metavar="builtin|DIR", help="A model to build on.")] = None,
    own_tags_only: Annotated[
        bool, typer.Option("--own-tags-only", help="With --base: suggest only the tags of these files.")
    ] = False,
    site: Annotated[str | None, typer.Option(metavar="URL", help="The questions' site, for links to tags.")] = None,
    hold_out: Annotated[
        float | None, typer.Option(metavar="SHARE", min=0.01, max=0.9, help="Keep this share aside, to judge on.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Report on the held-out questions: by default a fifth.")
    ] = None,
    threshold: Annotated[float | None, typer.Option(min=0, max=1, help="Default: chosen in validation.")] = None,
    tag_table: Annotated[
        list[Path] | None, typer.Option(help="Tag names, counts, synonyms or related tags: a file, or a folder.")
    ] = None,
    only_tag: Annotated[list[str] | None, typer.Option(help="Learn just this tag. Repeat for more.")] = None,
    mask: Annotated[list[str] | None, typer.Option(help="Hide this word, in serving too. Repeat for more.")] = None,
    recipe: Annotated[Recipe, typer.Option(help="`demo` is the original five-tag demo.")] = Recipe.RANKED,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    runner: Runner = None,
    beam_option: BeamOptions = None,
) -> None:
    """Train a model on your own questions."""
    if beam_option and not runner:
        raise TagwiseError("--beam-option needs --runner.")
    if own_tags_only and not base:
        raise TagwiseError("--own-tags-only needs --base: without one, a model has only its own tags anyway.")
    if recipe is Recipe.DEMO and (tag_table or only_tag or mask or base):
        raise TagwiseError(
            "The demo recipe has its own tags and words: drop --tag-table, --only-tag, --mask and --base."
        )
    if any(share != share for share in (threshold, hold_out)):
        raise TagwiseError("--threshold and --hold-out take a number between 0 and 1.")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

    from tagwise.model import DEFAULT_MODEL
    from tagwise.training.settings import Settings

    settings = Settings(
        files,
        out,
        tag_tables=tag_table or [],
        only_tags=only_tag or [],
        masked_words=mask or [],
        demo=recipe is Recipe.DEMO,
        base=DEFAULT_MODEL if base == "builtin" else Path(base) if base else None,
        own_tags_only=own_tags_only,
        hold_out=hold_out or (_USUAL_HOLD_OUT if report else None),
        report=report,
        threshold=threshold,
        site=site and _address(site),
        seed=seed,
        runner=runner,
        beam_options=beam_option or [],
    )
    from tagwise.training.job import run

    run(settings, typer.echo)


def _address(site: str) -> str:
    if not (match := re.fullmatch(r"(?:https://)?([\w-]+(?:\.[\w-]+)+(?::\d+)?(?:/[\w.-]+)*)/?", site)):
        raise TagwiseError("--site takes an https address, such as https://devops.stackexchange.com.")
    return f"https://{match[1]}"
