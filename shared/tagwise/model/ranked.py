"""The default design: several sources propose tags, and a ranker scores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tagwise.arrays import Array, Arrays, sigmoid
from tagwise.model.base import Manifest, Model, Query
from tagwise.model.candidates.base import Source
from tagwise.model.candidates.mentions import MentionsSource
from tagwise.model.candidates.proposer import Proposal, Proposer
from tagwise.model.features.lexicon import Lexicon, Reading
from tagwise.model.ranker import Ranker
from tagwise.model.renames import RetiredTag
from tagwise.model.storage.arrays import restore
from tagwise.model.tags import Tags
from tagwise.results import Evidence, Suggestion
from tagwise.text import Document
from tagwise.text.filler import is_filler
from tagwise.text.mask import mask

_OWN_WORD = 0.35  # The share of the questions with a word that have the tag.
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

    def pointed_at(self, document: Document) -> dict[int, float]:
        """The tags whose own words or name the draft uses, with how often such a mention of the name is right."""
        reading, proposer = self.parts.lexicon.read([document]), self.parts.proposer
        entries = proposer.associations.anywhere.look_up(reading.terms.id)
        named = MentionsSource(proposer.mentions, reading, reading.count(), np.zeros(1, np.intp)).propose()
        by_name = sorted(zip(named.key.tolist(), named.score.tolist(), strict=True))
        return dict.fromkeys(entries.tag[entries.rate > _OWN_WORD].tolist(), 0.0) | dict(by_name)

    def rank(self, queries: Sequence[Query], more: Sequence[Source] = ()) -> list[list[Suggestion]]:
        documents = [mask(query.document, self.manifest.masked_words) for query in queries]
        reading = self.parts.lexicon.read(documents)
        chosen = [self.tags.ids_of(query.chosen)[:_MOST_CHOSEN] for query in queries]
        asked = [self.tags.ids_of(query.asked or ()) for query in queries]
        proposal = Proposal(self.parts.proposer, reading, chosen, asked, more)
        candidates = proposal.candidates
        confidences = sigmoid(self.parts.ranker.logits(proposal.features(candidates), candidates, proposal.links)[0])
        rows = zip(candidates.tag.tolist(), confidences.tolist(), strict=True)
        meaningful = np.array(_meaningful(reading))
        for source in more:  # It may know words that this model doesn't.
            meaningful[source.propose().key // len(self.parts.tags)] = True
        sizes = candidates.present.sum(axis=1) * meaningful
        answers = []
        for query, (tags, chances), size in zip(queries, rows, sizes.tolist(), strict=True):
            confidence = dict(zip(tags[:size], chances, strict=False))
            best = query.select(self.tags, confidence)
            reasons: list[tuple[Evidence, ...]] = [()] * len(best)
            if query.explain and best:
                from tagwise.model.evidence import explain  # A cold start need not wait for it.

                reasons = explain(documents[0], proposal, self.parts.ranker, confidence, best)
            answers.append(
                [self.tags.suggestion(tag, confidence[tag], why) for tag, why in zip(best, reasons, strict=True)]
            )
        return answers


def _meaningful(reading: Reading) -> list[bool]:
    """By draft: whether it has any word that the model knows and that is no filler."""
    words, known = reading.tokens.words, np.zeros(len(reading.tokens.words), bool)
    known[reading.terms.first] = known[reading.names.first] = True
    bounds = words.first_word[:: len(Document._fields)].tolist()
    return [
        any(known[word] and not is_filler(words.spelling(word)) for word in range(start, end))
        for start, end in pairwise(bounds)
    ]
