import subprocess
from collections import Counter

import pytest
from typer.testing import CliRunner

from tagwise.cli.fetch import app
from tagwise.corpus.read import read_questions
from tagwise.corpus.tags import read_tag_tables
from tagwise.errors import TagwiseError
from tests.corpus.services import CUT, NEW_YEAR, FakeApi, api_error, posts, running
from tests.support import TAGWISE


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr("tagwise.corpus.fetch.api.sleep", waits.append)
    monkeypatch.delenv("STACKEXCHANGE_KEY", raising=False)
    return waits


@pytest.fixture(params=["questions.jsonl"])
def out(request, tmp_path):
    return tmp_path / request.param


def fetch(api, out, *options):
    with running(api) as url:
        arguments = ["api", "--url", f"{url}/2.3", "--out", str(out), *options]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def questions(out):
    skipped = Counter()
    found = list(read_questions([out], skipped))
    assert not skipped
    return found


def ids(out):
    return sorted(question.id for question in questions(out))


def test_goes_past_the_25_page_limit_without_a_key(out):
    assert "2,700 questions" in fetch(FakeApi(posts(2700, seconds_apart=0.3)), out)
    assert ids(out) == list(range(1, 2701))


def test_writes_questions_that_read_back_unescaped(out):
    fetch(FakeApi(posts(1)), out, "--site", "beer")
    [question] = questions(out)
    assert (question.title, question.document().prose) == ("Why isn't <T> number 1?", "Body & soul 1")
    assert (question.tags, question.created, question.broad, question.source) == (("c#",), "2024-01-01", True, "beer")


def test_gets_through_more_than_a_page_asked_in_one_second(out):
    fetch(FakeApi(posts(600, seconds_apart=1 / 250)), out)
    assert ids(out) == list(range(1, 601))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--limit", "130"], range(371, 501)),
        (["--since", "2024-01-02", "--until", "2024-01-02"], range(144, 288)),
        (["--tag", "C++"], range(3, 501, 3)),
        (["--tag", "c#", "--tag", "go"], [number for number in range(1, 501) if number % 3]),
        (["--tag", "cobol"], []),
    ],
)
def test_selects(out, options, expected):
    fetch(FakeApi(posts(500)), out, *options)
    assert ids(out) == list(expected)
    assert all(question.broad == ("--tag" not in options) for question in questions(out))


def test_waits_as_long_as_it_is_told(out, waits):
    api = FakeApi(posts(350))
    api.backoffs = {1: 12}
    api.faults = {3: api_error(502, "throttle_violation", "more requests available in 40 seconds")}
    fetch(api, out)
    assert waits[1] >= 12 and waits[3] >= 40 and min(waits[1:]) > 1 / 30


@pytest.mark.parametrize("fault", [CUT, (503, "<html>Down</html>"), (200, []), api_error(500, "internal_error", "")])
def test_retries_a_passing_fault(out, fault):
    api = FakeApi(posts(250))
    api.faults = {2: fault, 3: fault}
    fetch(api, out)
    assert ids(out) == list(range(1, 251))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_empty_page_loses_nothing(out, number):
    api = FakeApi(posts(450))
    api.faults = {number: (200, {"items": [], "has_more": True})}
    fetch(api, out)
    assert ids(out) == list(range(1, 451))


def test_gives_up_on_endless_empty_pages(out):
    api = FakeApi()
    api.faults = dict.fromkeys(range(100), (200, {"items": [], "has_more": True}))
    with pytest.raises(TagwiseError, match="nothing new"):
        fetch(api, out)


def test_a_refusal_is_reported_at_once(out):
    api = FakeApi()
    with pytest.raises(TagwiseError, match="No site found for name `bear`"):
        fetch(api, out, "--site", "bear")
    assert len(api.requests) == 1 and not out.exists()


def test_the_key_is_sent_but_never_shown_or_stored(out):
    api = FakeApi(posts(150))
    api.faults = dict.fromkeys(range(2, 10), CUT)
    with pytest.raises(TagwiseError, match="failed 5 times") as failure:
        fetch(api, out, "--key", "sesame")
    assert api.requests[0][1]["key"] == "sesame"
    assert "sesame" not in str(failure.value) + "".join(file.read_text() for file in out.parent.iterdir())


@pytest.mark.parametrize("out", ["questions.jsonl", "questions.jsonl.gz"], indirect=True)
def test_resumes_after_the_quota_and_a_half_written_page_while_the_site_changes(out):
    api = FakeApi(posts(450, seconds_apart=0.3))
    api.quota = 2
    with pytest.raises(TagwiseError, match=r"quota is used up.*--key"):
        fetch(api, out)
    assert len(api.requests) == 2
    with pytest.raises(TagwiseError, match=r"in 2\.0 hours"):
        fetch(api, out)
    with out.open("ab") as file:
        file.write(b'{"id": 25')
    api.quota, api.questions = 300, [post for post in posts(520, 0.3) if not 400 < post["question_id"] < 460]
    fetch(api, out)
    assert ids(out) == list(range(1, 451))


def test_resumes_after_being_killed(out):
    api = FakeApi(posts(450))
    api.faults = {3: lambda: process.kill() or CUT}
    with running(api) as url:
        process = subprocess.Popen([TAGWISE, "fetch", "api", "--url", f"{url}/2.3", "--out", out])
        process.wait()
    assert len(ids(out)) == 199
    fetch(api, out)
    assert ids(out) == list(range(1, 451))


def test_a_finished_download_is_left_alone(out):
    api = FakeApi(posts(5))
    assert fetch(api, out) == fetch(api, out)
    assert len(api.requests) == 1
    with pytest.raises(TagwiseError, match=r"other options \(tags\)"):
        fetch(api, out, "--tag", "go")
    out.unlink()
    fetch(api, out, "--tag", "go")
    assert ids(out) == [2, 5]


def test_never_overwrites_another_file(out):
    out.write_text("mine")
    with pytest.raises(TagwiseError, match="already exists"):
        fetch(FakeApi(posts(5)), out)
    assert out.read_text() == "mine"


def test_fetches_tags_and_synonyms_as_tag_tables(tmp_path):
    counts = {f"tag-{number}": number % 7 for number in range(2600)}
    synonyms = {f"old-{number}": f"tag-{number}" for number in range(250)}
    api = FakeApi(
        tags=[{"name": name, "count": count} for name, count in counts.items()],
        synonyms=[{"from_tag": old, "to_tag": new, "creation_date": NEW_YEAR} for old, new in synonyms.items()],
    )
    assert "2,600 tags" in fetch(api, tmp_path / "tags.jsonl", "--what", "tags")
    assert "250 synonyms" in fetch(api, tmp_path / "synonyms.jsonl", "--what", "synonyms")
    tables = read_tag_tables([tmp_path])
    assert (tables.counts, tables.synonyms) == ([counts], synonyms)
