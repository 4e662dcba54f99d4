import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagwise.text import Document, find_phrase, fold
from tagwise.text.mask import mask
from tagwise.text.words import Words, split_words, word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C, C++ or C#? R and Go.", ["C", "C++", "or", "C#", "R", "and", "Go"]),
        (".NET and Node.js, net node", [".NET", "and", "Node.js", "net", "node"]),
        ("HTML5/CSS3", ["HTML5", "CSS3"]),
        ("C\uff03 C\u266f F\ufe5f C\uff0b\uff0b C\u2795\u2795", ["C#", "C#", "F#", "C++", "C++"]),
        ("df.groupby(data.json)", ["df", ".groupby", "data", ".json"]),
        ("in C ++, C # or c # but x = c # comment", ["in", "C ++", "C #", "or", "c #", "but", "x", "c", "comment"]),
        ("用Redis和C#缓存 Vue로", ["用", "Redis", "和", "C#", "缓存", "Vue", "로"]),
        ("a.js.js++ b.js# i ++ .中é.é", ["a.js", ".js++", "b.js", "i", "中", "é", ".é"]),
        ("page#anchor C#7", ["page", "anchor", "C#", "7"]),
    ],
)
def test_words(text, words):
    assert split_words(text) == words


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        (".readCsv", "read Csv"),
        ("XMLHttpRequest2", "XML Http Request 2"),
        ("__init__", "init"),
        ("C++", ""),
        (".py", ""),
    ],
)
def test_identifiers_are_also_read_in_pieces(word, pieces):
    words = Words([Document(f"a {word} b")])
    assert [words.text[start:end] for _, start, end in zip(*words.pieces(), strict=True)] == pieces.split()


@given(st.lists(st.builds(Document, st.text(), st.text(), st.text("aB1 .+#\n"), st.text()), min_size=1))
def test_a_batch_has_each_field_s_own_words(documents):
    words = Words(documents)
    found = [(words.draft[at], words.field[at], words.spelling(at)) for at in range(len(words))]
    fields = [(draft, field, text) for draft, each in enumerate(documents) for field, text in enumerate(each)]
    assert found == [(draft, field, word) for draft, field, text in fields for word in split_words(text)]


def test_a_phrase_is_found_as_whole_words():
    assert find_phrase("C++ c C# abc C", "c") == [(4, 5), (13, 14)]
    assert find_phrase("ASP.NET spring\nBoot", "Spring boot") == [(8, 19)]


def test_masking_reaches_into_identifiers_but_not_other_words():
    masked = mask(Document("TF or scikit learn?", "utf pdf", "x.to_tf(KerasModel)"), ["tf", "scikit learn", "keras"])
    assert masked == Document("avocado or avocado?", "utf pdf", "x.avocado(avocado)")


@given(st.text())
def test_spans_point_at_the_words(text):
    assert len(fold(text)) == len(text)
    assert [fold(text[start:end]) for start, end in word_spans(text)] == [fold(word) for word in split_words(text)]
