"""Markdown as the HTML that its writer meant."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

# The tags that the site allows in a post. It would drop any other, but an asker who types one is showing markup.
_ALLOWED = "a|b|blockquote|br|code|dd|del|dl|dt|em|h[1-6]|hr|i|img|kbd|li|ol|p|pre|s|strike|strong|sub|sup|ul"
_MARKUP = re.compile(rf"(<!--[^<>]*-->|</?(?i:{_ALLOWED})(?:\s[^<>]*|/)?>)|(<[/?!]?[A-Za-z][^<>]*>)|[^<]+|<")


def markdown_to_html(markdown: str) -> str:
    html: str = _PARSER.render(markdown)
    return html


def _text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return _MARKUP.sub(_as_html, tokens[index].content)


def _as_html(match: re.Match[str]) -> str:
    allowed, shown = match.groups()
    return allowed or (f"<code>{escape(shown)}</code>" if shown else escape(match[0]))


def _nothing(*_: object) -> str:
    return ""


# With HTML off, an unclosed <script> can't swallow the text after it.
_PARSER = MarkdownIt("commonmark", {"html": False}).disable("text_join")
_PARSER.add_render_rule("text", _text)
_PARSER.add_render_rule("text_special", lambda _, tokens, index, *rest: escape(tokens[index].content))
# Addresses and their titles are not text, and a reference could repeat a long one thousands of times.
for _rule in ("link_open", "link_close", "image"):
    _PARSER.add_render_rule(_rule, _nothing)
