import os
import subprocess
import time
from collections import Counter
from email.utils import formatdate
from types import SimpleNamespace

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
    monkeypatch.setattr("tagwise.corpus.fetch.connection.sleep", waits.append)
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


def fill_disk(out, size):
    os.truncate(out, size)
    raise OSError("No space left on device")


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


@pytest.mark.parametrize("fault", [(200, {"items": [], "has_more": True}), api_error(500, "internal_error", "")])
def test_a_request_is_not_repeated_while_its_answer_is_cached(out, waits, fault):
    api = FakeApi(posts(150))
    api.faults = {2: fault}
    fetch(api, out)
    assert api.requests[1] == api.requests[2] and waits[2] > 60


@pytest.mark.parametrize("spell", [str, lambda seconds: formatdate(time.time() + seconds + 30, usegmt=True)])
def test_obeys_retry_after(out, waits, spell):
    api = FakeApi(posts(250))
    api.faults = {2: (429, "Slow down", ("Retry-After", spell(200))), 4: (503, "Down", ("Retry-After", spell(7200)))}
    with pytest.raises(TagwiseError, match=r"in 2\.0 hours"):
        fetch(api, out)
    assert 200 <= waits[2] <= 230


def test_outlasts_an_outage_of_minutes_and_says_so(out, waits):
    api = FakeApi(posts(150))
    api.faults = dict.fromkeys(range(2, 10), (503, "Down"))
    assert "Trying again in 256 seconds" in fetch(api, out)
    assert sum(waits) > 8 * 60 and len(ids(out)) == 150


@pytest.mark.parametrize("fault", [CUT, (404, "<html>Not here</html>")])
def test_a_wrong_address_is_reported_within_seconds(out, waits, fault):
    api = FakeApi()
    api.faults = dict.fromkeys(range(20), fault)
    with pytest.raises(TagwiseError, match=r"no reply|status 404"):
        fetch(api, out)
    assert sum(waits) < 10


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("number", "NUMBER"),
        lambda text: f"{text}{{}}\n",
        lambda text: text[:-1],
        lambda text: "x" * 99_999,
    ],
)
def test_an_edited_or_replaced_file_is_not_resumed(out, edit):
    api = FakeApi(posts(250))
    api.quota = 1
    with pytest.raises(TagwiseError, match="quota"):
        fetch(api, out)
    out.write_text(edited := edit(out.read_text()))
    api.quota = 300
    with pytest.raises(TagwiseError, match="has been changed"):
        fetch(api, out)
    assert out.read_text() == edited


def test_an_edit_during_the_download_stops_it(out):
    api = FakeApi(posts(250))
    api.faults = {2: lambda: out.write_text("mine") and None}
    with pytest.raises(TagwiseError, match="changed during the download"):
        fetch(api, out)
    assert out.read_text() == "mine"


def test_an_unwritable_place_costs_no_request(out):
    api = FakeApi(posts(5))
    out.touch()
    with pytest.raises(TagwiseError, match="Can't write"):
        fetch(api, out / "below.jsonl")
    assert not api.requests


def test_names_are_a_list_of_live_tags_only_once_they_are_whole(out):
    tags = [{"name": f"tag-{number:03}", "count": number} for number in range(150)]
    api = FakeApi(tags=tags, synonyms=[{"from_tag": "tag-000", "to_tag": "tag-001", "creation_date": NEW_YEAR}])
    for _ in range(2):
        api.quota = 1
        with pytest.raises(TagwiseError, match="quota"):
            fetch(api, out, "--what", "names")
        assert read_tag_tables([out]).live == []
    api.quota = 300
    fetch(api, out, "--what", "names")
    tables = read_tag_tables([out])
    assert (tables.live, tables.synonyms) == ([tag["name"] for tag in tags[:0:-1]], {"tag-000": "tag-001"})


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
    api.faults = dict.fromkeys(range(2, 20), CUT)
    with pytest.raises(TagwiseError, match="failed 9 times") as failure:
        fetch(api, out, "--key", "sesame")
    assert api.requests[0][1]["key"] == "sesame"
    assert "sesame" not in str(failure.value) + "".join(file.read_text() for file in out.parent.iterdir())


@pytest.mark.parametrize("out", ["questions.jsonl", "questions.jsonl.gz"], indirect=True)
def test_resumes_after_the_quota_and_a_half_written_page_while_the_site_changes(out, monkeypatch):
    api = FakeApi(posts(450, seconds_apart=0.3))
    api.quota = 2
    with pytest.raises(TagwiseError, match=r"quota is used up.*--key"):
        fetch(api, out)
    assert len(api.requests) == 2
    with pytest.raises(TagwiseError, match=r"in 2\.0 hours"):
        fetch(api, out)
    api.quota, size = 1, out.stat().st_size
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("tagwise.corpus.fetch.download.os", SimpleNamespace(fsync=lambda _: fill_disk(out, size + 9)))
        fetch(api, out)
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
