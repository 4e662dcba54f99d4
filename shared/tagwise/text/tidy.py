"""Rewrites any HTML in a plain form, which every Python's html.parser reads alike and in linear time.

Left to themselves, some versions take quadratic time over unclosed markup, others drop all the text after it, and odd
declarations and character references raise errors. Here, markup that is never finished becomes text.
"""

import re
from collections.abc import Iterator

from bs4.builder import HTMLTreeBuilder

CODE = {"pre", "code"}
MAX_DEPTH = 100  # Beautiful Soup climbs through every open element for each piece of text.

# Once a tag's name has matched, the rest can't fail, so no stretch of the draft is searched again and again.
_MARKUP = re.compile(
    r"""<(?P<slash>/?)(?P<name>[A-Za-z][^\s/>\0]*)
        (?P<attributes>(?:[^<>=]+|=\s*"[^"]*"|=\s*'[^']*'|=){0,500})(?P<finished>>?)
    |(?P<comment><!--)|(?P<declaration><[!?/][^<>]*>)|<""",
    re.VERBOSE,
)
_CLASS = re.compile(r"""\sclass\s*=\s*(?:"([^"]*)|'([^'"]*)|([^\s"]*))""", re.IGNORECASE)
_BROKEN_REFERENCE = re.compile(r"&(?=#)(?!#(?:[0-9]{1,8}|[xX][0-9a-fA-F]{1,8})(?![0-9a-fA-F]))")
_UNSEEN_UNTIL = {"<!--": re.compile("--!?>")} | {
    name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in ("script", "style", "template", "title")
}
_RAW = {*_UNSEEN_UNTIL, "iframe", "noembed", "noframes", "noscript", "plaintext", "textarea", "xmp"}
_VOID = HTMLTreeBuilder.DEFAULT_EMPTY_ELEMENT_TAGS or set()
_NOTHING = "<!---->"


def tidy(html: str) -> str:
    # Beautiful Soup warns of a start that looks like a URL or XML, and html.parser misreads a reference at the end.
    return _BROKEN_REFERENCE.sub("&amp;", f"<html>{''.join(_pieces(html))}{_NOTHING}")


def _pieces(html: str) -> Iterator[str]:
    position, open_names, unseen_until = 0, ["html"], dict(_UNSEEN_UNTIL)
    while match := _MARKUP.search(html, position):
        # Code is full of these two references, and html.parser is slow over each.
        yield html[position : match.start()].replace("&quot;", '"').replace("&gt;", ">")
        position = match.end()
        slash, name, attributes, finished, comment, declaration = match.groups("")
        name = name.lower()
        opener = comment or (name if finished and not slash and not attributes.endswith("/") else "")
        if opener in unseen_until and (end := unseen_until[opener].search(html, position - len("--"))):
            yield f"<!-- {html[position : end.start()].replace('>', ' ')} -->" if comment else _NOTHING
            position = end.end()
        elif opener in _UNSEEN_UNTIL or not (finished or declaration):
            unseen_until.pop(opener, None)  # No later one can have an end either.
            yield match[0].replace("<", "&lt;")
        elif declaration:
            yield _NOTHING
        else:
            name = f"x-{name}" if name in _RAW else name
            yield _end_tag(name, open_names) if slash else _start_tag(name, attributes, open_names)
    yield html[position:]


def _start_tag(name: str, attributes: str, open_names: list[str]) -> str:
    """Of the attributes, only the class of code matters. An element that lies too deep is closed at once."""
    found = _CLASS.search(attributes) if name in CODE else None
    tag = f'{name} class="{"".join(found.groups(""))}"' if found else name
    depth = 2 * MAX_DEPTH if name in CODE else MAX_DEPTH  # Code is still code after a long run of unclosed <p>.
    if name in _VOID or attributes.endswith("/") or len(open_names) >= depth:
        return f"<{tag}/>"
    open_names.append(name)
    return f"<{tag}>"


def _end_tag(name: str, open_names: list[str]) -> str:
    if name not in open_names:
        return _NOTHING
    del open_names[-1 - open_names[::-1].index(name) :]
    return f"</{name}>"
