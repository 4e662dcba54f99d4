"""The original demo's design: a binary bag of common words, and a small network with one output a tag."""

from collections.abc import Sequence

import numpy as np

from tagwise.model.base import Array, Arrays, Evidence, Manifest, Model, Suggestion
from tagwise.model.evidence import strongest, weight_of
from tagwise.model.ranker import sigmoid
from tagwise.model.storage.strings import unpack
from tagwise.text import Document, split_words
from tagwise.text.mask import mask
from tagwise.text.words import word_spans

LAYERS = ("first", "second", "output")


def bag_words(document: Document) -> dict[str, str]:
    """Each distinct word, and a spelling of it in the draft."""
    text = f"{document.code}\n{document.prose}\n{document.title}"
    pairs = zip(split_words(text), word_spans(text), strict=True)
    return {word.lower().lstrip("."): text[start:end].lstrip(".") for word, (start, end) in pairs}


class DemoModel(Model):
    def __init__(self, manifest: Manifest, arrays: Arrays) -> None:
        self.manifest, self.arrays = manifest, arrays
        self.tags, self.tag_counts = unpack(arrays["tags"]), arrays["tag_counts"]
        self._columns = {word: column for column, word in enumerate(unpack(arrays["words"]))}

    def suggest(
        self,
        document: Document,
        chosen: Sequence[str] = (),
        threshold: float | None = None,
        limit: int = 5,
        explain: bool = False,
    ) -> list[Suggestion]:
        words = [word for word in bag_words(mask(document, self.manifest.masked_words)) if word in self._columns]
        if not words:
            return []
        rows = self.arrays["first.kernel"][[self._columns[word] for word in words]]
        confidences = sigmoid(self._logits(rows.sum(axis=0)))
        least = self.manifest.threshold if threshold is None else threshold
        order = np.argsort(-confidences, kind="stable")
        best = [tag for tag in order if float(confidences[tag]) >= least and self.tags[tag] not in chosen][:limit]
        reasons = self._explain(document, words, rows) if explain else [()] * len(self.tags)
        return [Suggestion(self.tags[tag], float(confidences[tag]), reasons[tag]) for tag in best]

    def current_name(self, tag: str) -> str:
        return tag

    def _explain(self, document: Document, words: list[str], rows: Array) -> list[tuple[Evidence, ...]]:
        """For each tag, what it would lose without each word. The mask is no word of the draft, so it is left out."""
        whole, spellings = rows.sum(axis=0), bag_words(document)
        weights = weight_of(self._logits(whole) - self._logits(whole - rows))
        spelled = [(row, spellings[word]) for row, word in enumerate(words) if word in spellings]
        return [strongest(Evidence(text, of_tag[row]) for row, text in spelled) for of_tag in weights.T.tolist()]

    def _logits(self, summed_rows: Array) -> Array:
        """The bag is binary, so its product with the first kernel is a sum of that kernel's rows."""
        signal: Array = summed_rows + self.arrays["first.bias"]
        for layer in LAYERS[1:]:
            signal = np.maximum(signal, 0) @ self.arrays[f"{layer}.kernel"] + self.arrays[f"{layer}.bias"]
        return signal
