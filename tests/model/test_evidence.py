from dataclasses import replace

import pytest
from hypothesis import given

from tagwise.model.features.tokens import spelling
from tagwise.text import Document, find_phrase
from tests.model.test_ranked import PANDAS, drafts, suggest
from tests.reference import DRAFTS


def reasons(model, document, tag):
    suggestion = next(each for each in suggest(model, document, threshold=0, explain=True) if each.name == tag)
    return [evidence.text for evidence in suggestion.evidence if evidence.weight > 0]


def test_an_implied_tag_points_at_what_implies_it(model):
    assert "Matplotlib" in reasons(model, Document("Rotate axis labels in Matplotlib"), "python")[:2]


def test_phrases_and_look_alikes_keep_their_spelling(model):
    assert reasons(model, Document("🙂 My SPRING Boot app won't start"), "spring-boot")[0] == "SPRING Boot"
    assert reasons(model, Document("Await a task in C\uff03"), "c#")[0] == "C\uff03"


def test_deleting_the_strongest_word_lowers_the_confidence(model):
    [before] = suggest(model, Document("Read a file in Rust"), limit=1, explain=True)
    after = {each.name: each.confidence for each in suggest(model, Document("Read a file in"), threshold=0)}
    assert (before.name, before.evidence[0].text) == ("rust", "Rust")
    assert after.get("rust", 0) < before.confidence - 0.4


def test_code_gives_evidence_too(model):
    assert {"df", "groupby"} & set(reasons(model, PANDAS._replace(title="Sum for each shop", prose=""), "pandas"))


def test_grammar_is_evidence_only_where_it_is_the_topic(model):
    draft = Document("How do I sum a pandas dataframe by the month?")
    evidence = [each.text for tag in suggest(model, draft, threshold=0, explain=True) for each in tag.evidence]
    assert "pandas" in evidence
    assert not {"How", "do", "I", "a", "by", "the"} & set(evidence)
    about_this = Document(
        "Why is 'this' undefined in my JavaScript method?",
        "The value of this changes when I call it. How is this bound?",
        "this.x; var self = this; f.bind(this)",
    )
    assert "this" in reasons(model, about_this, "this")


@given(drafts)
def test_evidence_is_in_the_draft_and_changes_nothing_else(model, document):
    explained = suggest(model, document, threshold=0, explain=True)
    assert [replace(each, evidence=()) for each in explained] == suggest(model, document, threshold=0)
    for suggestion in explained:
        weights = [evidence.weight for evidence in suggestion.evidence]
        assert sum(0 < weight <= 1 for weight in weights) <= 5
        assert sum(-1 <= weight < 0 for weight in weights) <= 5
        for evidence in suggestion.evidence:
            assert any(find_phrase(text, evidence.text) for text in document)


def test_every_shown_tag_has_a_word_for_it_and_its_name_is_never_against_it(tagger):
    for tags in tagger.suggest_many(draft | {"explain": True} for draft in DRAFTS):
        for tag in tags:
            assert tag.evidence[0].weight > 0
            assert spelling(tag.name) not in [spelling(each.text) for each in tag.evidence if each.weight < 0]


@pytest.mark.parametrize(
    ("title", "tag", "words"),
    [
        ("Python: NumPy and SciPy give different results in Python 3", "python", {"Python", "NumPy", "SciPy"}),
        ("Symfony and Doctrine lose a relation in PHP", "php", {"PHP", "Symfony", "Doctrine"}),
    ],
)
def test_words_that_say_the_same_share_the_credit(tagger, title, tag, words):
    evidence = next(each.evidence for each in tagger.suggest(title, explain=True) if each.name == tag)
    assert len(words & {each.text for each in evidence if each.weight > 0}) >= 2
    assert not words & {each.text for each in evidence if each.weight < 0}
