"""What bounds the cost of a draft. benchmarks/cost.py measures it."""

import re
import warnings

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from tagwise.errors import DraftTooLargeError
from tagwise.text import parse
from tagwise.text.markdown import markdown_to_html
from tagwise.text.tidy import MAX_DEPTH, tidy

PIECES = [
    *(
        "<",
        ">",
        "</",
        "/>",
        "<a",
        "<b>",
        "</b>",
        "<br>",
        "</br>",
        "<pre",
        "<code class=",
        "</html>",
        "=",
        "'",
        '"',
        " ",
    ),
    *("<!", "<![", "]]>", "<!--", "-->", "-", "<?xml", "<script>", "</script>", "<title>", "<plaintext>", "\0", "\n"),
    *("&", "&#", "&#x", "&gt;", "&quot;", "9" * 4400, "d800", ";", "a", "\ud800", "[", "](", ")", "*", "`", "http://"),
]
markup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
PLAIN_MARKUP = re.compile(r'</?[a-z][^\s/>]*( class="[^"]*")?/?>|<!--[^>]*-->')


@settings(max_examples=300)
@given(markup, st.sampled_from(["html", "markdown"]))
def test_no_markup_raises_or_warns(body, body_format):
    with warnings.catch_warnings(action="error"):
        document = parse("", body, body_format)
    assert len("".join(document).encode()) <= 6 * len(body)


@settings(max_examples=300)
@given(markup)
def test_the_html_parser_meets_only_finished_markup(body):
    assert "<" not in PLAIN_MARKUP.sub("", tidy(body))


@pytest.mark.parametrize("unit", ["<a ", "<a b='", "</a", "<!--", "<?", "<![", "<script>", "<title>"])
def test_a_run_of_unfinished_markup_is_text(unit):
    assert parse("", unit * 10_000).prose == (unit * 10_000).strip()


def test_attributes_never_reach_the_html_parser():
    assert tidy("<p" + " a" * 400_000 + ">text") == tidy("<p>text")


def test_empty_elements_leave_no_end_tag_to_wait_for():
    """Beautiful Soup keeps a list of every <br>, and searches it at every end tag."""
    assert "<br>" not in tidy("<br><BR class=a>")


@pytest.mark.parametrize("unit", ["<b>", "<pre>", "<b></i>", "<b><i></b><i>", "<rt>", "<textarea>"])
def test_the_tree_is_shallow(unit):
    soup = BeautifulSoup(tidy(unit * 1000 + "deep"), "html.parser")
    assert len(list(soup.find(string="deep").parents)) <= 2 * MAX_DEPTH + 1


def test_code_is_found_after_many_unclosed_paragraphs():
    document = parse("", "<p>a" * 1000 + "<pre>b</pre>c")
    assert (document.prose.split(), document.code) == (["a"] * 1000 + ["c"], "b")


def test_deep_brackets_are_text():
    assert parse("", "[" * 3 + "a" + "]" * 3 + "(x)", "markdown").prose == "[[a]]"
    assert parse("", "[" * 12 + "a" + "]" * 12 + "(x)", "markdown").prose.endswith("](x)")


@pytest.mark.parametrize("use", ["[a] ", "![a] ", "[b][a] "])
def test_a_reference_does_not_expand(use):
    draft = f"[a]: {'x' * 5000} '{'&' * 5000}'\n\n" + use * 1000
    assert len(markdown_to_html(draft)) < len(draft)


@pytest.mark.parametrize(
    ("body", "body_format", "limit"),
    [
        (">#\na\n" * 7000, "markdown", "steps"),
        ("> " * 17 + "a\n" * 19_000, "markdown", "steps"),
        ("![" * 6 + "!" * 39_000 + "](x)" * 6, "markdown", "steps"),
        ("&a" * 400_000, "html", "references"),
    ],
    ids=["broken quotes", "lazy quotes", "nested images", "references"],
)
def test_costly_markup_is_refused(body, body_format, limit):
    with pytest.raises(DraftTooLargeError, match=limit):
        parse("", body, body_format)


@pytest.mark.parametrize(
    "unit", ["0\n", '{"a":[[1,2],[3]]},\n', "> > > quoted\n", "- `a` *b* [c](d)\n", "[INFO] a_b\n"]
)
def test_the_longest_post_is_read_even_if_it_is_all_signs(unit):
    assert parse("", unit * (30_000 // len(unit)) + "\nlast", "markdown").prose.endswith("last")
