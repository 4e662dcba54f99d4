"""A reply as the terminal shows it. Each tag has a colour, and lends it to its words in the draft."""

import re
from itertools import cycle

from rich.console import Console
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from tagwise.service.http.schema import SuggestedTag, SuggestReply, SuggestRequest
from tagwise.text import find_phrase, parse

_COLOURS = ("green", "cyan", "yellow", "blue", "magenta")
_AGAINST = "red underline"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # A draft must not be able to command the terminal.


def show_reply(request: SuggestRequest, reply: SuggestReply) -> None:
    if not reply.tags:
        Console(stderr=True).print(Text(f"No tag to suggest at the threshold of {reply.threshold:.0%}."))
        return
    console = Console()
    coloured = list(zip(reply.tags, cycle(_COLOURS)))
    if request.explain:
        console.print(Panel(_coloured_draft(request, coloured), border_style="dim"))
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(justify="right")
    for tag, colour in coloured:
        bar = ProgressBar(1, tag.confidence, width=20, complete_style=colour, finished_style=colour)
        detail = _evidence(tag, colour) if request.explain else bar
        table.add_row(_text(tag.name, f"bold {colour}"), f"{tag.confidence:.0%}", detail)
    console.print(table)


def _coloured_draft(request: SuggestRequest, coloured: list[tuple[SuggestedTag, str]]) -> Text:
    parts = [request.body]
    if request.format == "html":
        document = parse("", request.body)
        parts = [re.sub(r"\n\s*\n", "\n\n", document.prose), document.code]
    texts = [_text(request.title, "bold"), *(_text(part.strip("\r\n")) for part in parts)]
    draft = Text("\n\n").join(text for text in texts if text)
    # A word takes the colour of the tag that it does most for, and is red only if it speaks for none.
    styles = {
        evidence.text: f"bold reverse {colour}" if evidence.weight > 0 else _AGAINST
        for evidence, colour in sorted(
            ((evidence, colour) for tag, colour in coloured for evidence in tag.evidence or []),
            key=lambda pair: pair[0].weight,
        )
    }
    for phrase, style in styles.items():
        for start, end in find_phrase(draft.plain, phrase):
            draft.stylize(style, start, end)
    return draft


def _evidence(tag: SuggestedTag, colour: str) -> Text:
    return Text(", ").join(
        _text(" ".join(evidence.text.split()), colour if evidence.weight > 0 else _AGAINST)
        + Text(f" {evidence.weight:+.2f}", "dim not underline")
        for evidence in tag.evidence or []
    )


def _text(text: str, style: str = "") -> Text:
    return Text(_CONTROL.sub("", text), style)
