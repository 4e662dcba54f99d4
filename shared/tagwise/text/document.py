"""A draft in any format, as title, prose and code."""

import re
from typing import Literal, NamedTuple

from tagwise.errors import DraftTooLargeError
from tagwise.text.html import split_html

Format = Literal["html", "markdown", "text"]

# The site takes 30,000 characters. The limits leave room above that, and bound the time that any draft can take.
MAX_TEXT = 100_000
MAX_MARKDOWN = 40_000

_HTML_START = re.compile(r"\s*<(!doctype|html|body|div|p|pre|h[1-6]|[ou]l|blockquote|table)[\s>]", re.IGNORECASE)


class Document(NamedTuple):
    """Plain text, spelled as the draft spells it."""

    title: str = ""
    prose: str = ""
    code: str = ""


def parse(title: str, body: str, body_format: Format | None = "html") -> Document:
    body_format = body_format or guess_format(body)
    if body_format == "markdown":
        body = _markdown_to_html(body)
    prose, code = (body, "") if body_format == "text" else split_html(body)
    # JSON can spell half of an emoji, which UTF-8 can't.
    document = Document(*(text.strip().encode(errors="replace").decode() for text in (title, prose, code)))
    if sum(map(len, document)) > MAX_TEXT:
        raise DraftTooLargeError(f"The draft has more than {MAX_TEXT:,} characters of text.")
    return document


def guess_format(body: str) -> Format:
    """Markdown is the safe guess: it is what askers write, and it may hold both plain text and HTML."""
    return "html" if _HTML_START.match(body) and body.rstrip().endswith(">") else "markdown"


def _markdown_to_html(markdown: str) -> str:
    from markdown_it import MarkdownIt  # Most drafts are HTML, so a cold start need not wait for this.

    if len(markdown) > MAX_MARKDOWN:
        raise DraftTooLargeError(f"The draft has more than {MAX_MARKDOWN:,} characters of Markdown.")
    html: str = MarkdownIt().render(markdown)
    return html
