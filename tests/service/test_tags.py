from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise import Tagger
from tests.service.client import call, post


def search(url, **parameters):
    return call("GET", f"{url}/tags?{urlencode(parameters)}")


@pytest.mark.parametrize(
    ("query", "first"), [("pand", "pandas"), ("C++", "c++"), ("c#", "c#"), ("js", "javascript"), ("Node.", "node.js")]
)
def test_the_best_match_comes_first(function_url, model, query, first):
    reply = search(function_url, q=query)
    assert reply.names[0] == first
    assert reply.json == {"tags": [tag.as_json() for tag in Tagger(model).search(query)]}


def test_no_query_gives_the_commonest_tags(function_url):
    reply = search(function_url, q="")
    counts = [tag["questions"] for tag in reply.json["tags"]]
    assert {"python", "javascript"} <= set(reply.names) and counts == sorted(counts, reverse=True)
    assert search(function_url).json == reply.json


def test_the_limit_is_ten_unless_given(function_url):
    assert [len(search(function_url, q="py", **limit).names) for limit in ({}, {"limit": 20})] == [10, 20]


@pytest.mark.parametrize(("name", "value"), [("q", "a" * 201), ("limit", 0), ("limit", 21), ("limit", "²")])
def test_a_bad_parameter_is_named(function_url, name, value):
    reply = search(function_url, **{name: value})
    assert reply.error == (400, "invalid_request") and reply.json["error"]["message"].startswith(name)


def test_a_search_is_not_posted(function_url):
    assert post(f"{function_url}/tags", {"q": "pand"}).error == (405, "method_not_allowed")


@given(query=st.text(max_size=200) | st.binary(max_size=20))
def test_any_query_is_answered(function_url, query):
    assert search(function_url, q=query).status == 200
