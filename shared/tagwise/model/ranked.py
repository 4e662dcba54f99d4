"""The default design: several sources propose tags, and a ranker scores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tagwise.arrays import Array, Arrays, sigmoid
from tagwise.model.base import Manifest, Model, Query
from tagwise.model.candidates.base import Source
from tagwise.model.candidates.proposer import Proposal, Proposer
from tagwise.model.features.lexicon import Lexicon, Reading
from tagwise.model.ranker import Ranker
from tagwise.model.renames import RetiredTag
from tagwise.model.storage.arrays import restore
from tagwise.model.tags import Tags
from tagwise.results import Evidence, Suggestion
from tagwise.text import Document
from tagwise.text.filler import is_filler

_MOST_CHOSEN = 8  # That inform a prediction; more would crowd out the candidates.


@dataclass(frozen=True)
class Parts:
    tags: list[str]
    tag_counts: Array  # In training.
    site_counts: Array  # On the site.
    synonyms: list[str]
    synonym_of: list[str]
    described: list[str]
    descriptions: list[str]
    fingerprints: Array
    lexicon: Lexicon
    proposer: Proposer
    ranker: Ranker


class RankedModel(Model):
    def __init__(self, manifest: Manifest, arrays: Arrays, retired: Iterable[RetiredTag] = ()) -> None:
        self.manifest, self.arrays = manifest, arrays
        parts: Parts = restore(Parts, arrays)
        self.parts = parts
        synonyms = dict(zip(parts.synonyms, parts.synonym_of, strict=True))
        about = dict(zip(parts.described, parts.descriptions, strict=True))
        self.tags = Tags(parts.tags, parts.site_counts, parts.tag_counts, synonyms, list(retired), manifest.site, about)

    def rank(self, queries: Sequence[Query]) -> list[list[Suggestion]]:
        return self.answer(queries, self.propose(queries))

    def propose(self, queries: Sequence[Query], more: Sequence[Source] = ()) -> Proposal:
        reading = self.parts.lexicon.read([query.document for query in queries])
        chosen = [self.tags.ids_of(query.chosen)[:_MOST_CHOSEN] for query in queries]
        asked = [self.tags.ids_of(query.asked or ()) for query in queries]
        return Proposal(self.parts.proposer, reading, chosen, asked, more)

    def confidences(self, proposal: Proposal) -> list[dict[int, float]]:
        """For each draft, the confidence in each of its candidates."""
        candidates, meaningful = proposal.candidates, _meaningful(proposal.reading)
        for source in proposal.more:  # It may know words that this model doesn't.
            meaningful[source.propose().key // len(self.parts.tags)] = True
        chances = sigmoid(self.parts.ranker.logits(proposal.features(candidates), candidates, proposal.links)[0])
        sizes = candidates.present.sum(axis=1) * meaningful
        rows = zip(candidates.tag.tolist(), chances.tolist(), sizes.tolist(), strict=True)
        return [dict(zip(tags[:size], row, strict=False)) for tags, row, size in rows]

    def answer(self, queries: Sequence[Query], proposal: Proposal) -> list[list[Suggestion]]:
        answers = []
        for query, confidence in zip(queries, self.confidences(proposal), strict=True):
            best = query.select(self.tags, confidence)
            reasons: list[tuple[Evidence, ...]] = [()] * len(best)
            if query.explain and best:
                from tagwise.model.evidence import explain  # A cold start need not wait for it.

                reasons = explain(query.document, proposal, self.parts.ranker, confidence, best)
            answers.append(
                [self.tags.suggestion(tag, confidence[tag], why) for tag, why in zip(best, reasons, strict=True)]
            )
        return answers


def _meaningful(reading: Reading) -> Array:
    """By draft: whether it has any word that the model knows and that is no filler."""
    words, known = reading.tokens.words, np.zeros(len(reading.tokens.words), bool)
    known[reading.terms.first] = known[reading.names.first] = True
    bounds = pairwise(words.first_word[:: len(Document._fields)].tolist())
    return np.array([any(known[at] and not is_filler(words.spelling(at)) for at in range(*span)) for span in bounds])
