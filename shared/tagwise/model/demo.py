"""The original demo's design: a binary bag of common words, and a small network with one output a tag."""

from collections.abc import Sequence

import numpy as np

from tagwise.arrays import Array, Arrays, sigmoid
from tagwise.model.base import Manifest, Model, Query
from tagwise.model.evidence import strongest, weight_of
from tagwise.model.storage.arrays import unpack
from tagwise.model.tags import Tags
from tagwise.results import Evidence, Suggestion
from tagwise.text import Document, fold
from tagwise.text.words import word_spans

LAYERS = ("first", "second", "output")


def bag_words(document: Document) -> dict[str, str]:
    """Each distinct word, and a spelling of it in the draft."""
    text = f"{document.code}\n{document.prose}\n{document.title}"
    spellings = (text[start:end] for start, end in word_spans(text))
    return {fold(spelling).lstrip("."): spelling.lstrip(".") for spelling in spellings}


class DemoModel(Model):
    def __init__(self, manifest: Manifest, arrays: Arrays) -> None:
        self.manifest, self.arrays = manifest, arrays
        self.tags = Tags(unpack(arrays["tags"]), arrays["tag_counts"], arrays["tag_counts"], {}, site=manifest.site)
        self._columns = {word: column for column, word in enumerate(unpack(arrays["words"]))}

    def rank(self, queries: Sequence[Query]) -> list[list[Suggestion]]:
        return [self._predict(query) for query in queries]

    def _predict(self, query: Query) -> list[Suggestion]:
        bag = bag_words(query.document)
        words = [word for word in bag if word in self._columns]
        if not words:
            return []
        rows = self.arrays["first.kernel"][[self._columns[word] for word in words]]
        confidences = sigmoid(self._logits(rows.sum(axis=0))).tolist()
        best = query.select(self.tags, dict(enumerate(confidences)))
        reasons = self._explain([bag[word] for word in words], rows) if query.explain else [()] * len(confidences)
        return [self.tags.suggestion(tag, confidences[tag], reasons[tag]) for tag in best]

    def _explain(self, spellings: list[str], rows: Array) -> list[tuple[Evidence, ...]]:
        """For each tag, what it would lose without each word."""
        whole = rows.sum(axis=0)
        weights = weight_of(self._logits(whole) - self._logits(whole - rows))
        return [strongest(map(Evidence, spellings, of_tag)) for of_tag in weights.T.tolist()]

    def _logits(self, summed_rows: Array) -> Array:
        """The bag is binary, so its product with the first kernel is a sum of that kernel's rows."""
        signal: Array = summed_rows + self.arrays["first.bias"]
        for layer in LAYERS[1:]:
            signal = np.maximum(signal, 0) @ self.arrays[f"{layer}.kernel"] + self.arrays[f"{layer}.bias"]
        return signal
