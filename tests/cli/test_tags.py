import json

from tagwise import Tagger
from tests.support import tagwise


def test_lists_one_tag_a_line_best_first():
    lines = tagwise("tags", "Pand", "--limit", 3).stdout.splitlines()
    expected = Tagger().search("pand", 3)
    assert [line.split()[:2] for line in lines] == [[tag.name, f"{tag.questions:,}"] for tag in expected]
    assert expected[0].name == "pandas"


def test_json_is_the_http_reply():
    printed = json.loads(tagwise("tags", "c++", "--json").stdout)
    assert printed == {"tags": [tag.as_json() for tag in Tagger().search("c++")]}


def test_a_synonym_leads_to_its_tag():
    result = tagwise("tags", "js")
    assert result.stdout.split()[0] == "javascript" and result.stderr == "js is a synonym of javascript.\n"


def test_finding_nothing_is_no_error():
    result = tagwise("tags", "qqqqzzzzqqqq")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "No tag matches.\n")
