import io
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.corpus.prepare.corpus import prepare
from tagwise.corpus.prepare.shards import Tally, deal, write_shard
from tagwise.corpus.question import Question
from tagwise.text import Document
from tests.corpus import exports
from tests.corpus.exports import json_lines, saved


@pytest.fixture
def prepared(tmp_path):
    def prepared(questions, folder="shards", **options):
        return prepare([saved(tmp_path, "in.jsonl", json_lines(map(vars, questions)))], tmp_path / folder, **options)

    return prepared


def test_cleans_and_counts(prepared):
    corpus = prepared(
        [
            Question("Pandas merge", "<p>merge, <b>merge</b></p><pre>pd.merge()</pre>", ("python", "pandas", "join")),
            Question("Merge lists", "", ("python",)),
            Question("Other topic", "", ("java",)),
            Question("Untagged", "", ()),
            Question("", "<p> </p>", ("python",)),
            Question("Huge", "x" * 200_000, ("python",)),
        ],
        only_tags=["Python", "pandas"],
        masked_words=["pandas", "pd"],
    )
    assert {(example.document, example.tags) for example in corpus.examples()} == {
        (Document("avocado merge", "merge, merge", "avocado.merge()"), ("python", "pandas")),
        (Document("Merge lists"), ("python",)),
    }
    assert corpus.skipped == {"none of the chosen tags": 1, "no tags": 1, "no text": 1, "too long": 1}
    assert (corpus.questions, corpus.tags, corpus.pairs) == (2, {"python": 2, "pandas": 1}, {("pandas", "python"): 1})


def test_copies_in_other_exports_are_dropped(tmp_path):
    paths = [saved(tmp_path, "Posts.xml", exports.posts_xml()), saved(tmp_path, "q.csv", exports.data_explorer_csv())]
    corpus = prepare(paths, tmp_path / "shards")
    assert (corpus.questions, corpus.skipped) == (3, {"an answer": 1, "a duplicate": 3})


def test_the_fullest_copy_stays_and_so_does_another_question_of_the_same_title(prepared):
    full = Question("Help", "My printer is on fire", ("printer",), id=1)
    other = Question("help", "No network", ("wifi",), id=2)
    copies = [replace(full, body="", id=None), replace(full, body="My printer"), replace(full, title=" HELP", id=3)]
    corpus = prepared([*copies, other, full])
    assert {example.document.prose for example in corpus.examples()} == {full.body, other.body}
    assert corpus.skipped == {"a duplicate": 3}


questions = st.builds(
    Question,
    title=st.sampled_from(["A", "a", "B", ""]),
    body=st.sampled_from(["x", "y", "x y", "\ud83d"]),
    tags=st.sampled_from([("c",), ("go", "c")]),
    id=st.sampled_from([None, 1, 2]),
)


@given(st.lists(questions).flatmap(lambda some: st.tuples(st.just(some), st.permutations(some))))
def test_the_order_of_the_input_makes_no_difference(orders):
    files = io.BytesIO(), io.BytesIO()
    first, second = (
        write_shard((line for _, line in deal(order, (), (), Counter())), file)
        for order, file in zip(orders, files, strict=True)
    )
    assert first == second and files[0].getvalue() == files[1].getvalue()


def test_rare_pairs_are_forgotten_to_bound_memory(monkeypatch):
    monkeypatch.setattr("tagwise.corpus.prepare.shards.MAX_COUNTED", 10)
    total = Tally()
    for shard in range(20):
        words = ["common", "common", *(f"rare{shard}-{number}" for number in range(4))]
        total.add(Tally(pairs=Counter(("a", word) for word in words)))
        assert len(total.pairs) <= 10
    assert total.pairs["a", "common"] == 40
