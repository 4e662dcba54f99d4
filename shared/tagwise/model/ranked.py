"""The default design: three stages propose tags, and a ranker scores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tagwise.model import evidence
from tagwise.model.arrays import Array, Arrays
from tagwise.model.base import Manifest, Model, Query
from tagwise.model.lexicon import Lexicon, Reading
from tagwise.model.proposer import Proposal, Proposer
from tagwise.model.ranker import Ranker, sigmoid
from tagwise.model.renames import RetiredTag
from tagwise.model.storage.arrays import restore
from tagwise.model.tags import Tags
from tagwise.results import Evidence, Suggestion
from tagwise.text import Document
from tagwise.text.filler import is_filler
from tagwise.text.mask import mask

_RIVALS = 16  # While explaining, only this many of the best candidates are scored again.
_WORDS_AT_ONCE = 40_000  # Over all variants of the draft, which bounds the memory that explaining takes.


@dataclass(frozen=True)
class Parts:
    tags: list[str]
    tag_counts: Array
    synonyms: list[str]
    synonym_of: list[str]
    fingerprints: Array
    lexicon: Lexicon
    proposer: Proposer
    ranker: Ranker


class RankedModel(Model):
    def __init__(self, manifest: Manifest, arrays: Arrays, retired: Iterable[RetiredTag] = ()) -> None:
        self.manifest, self.arrays = manifest, arrays
        self._parts = parts = restore(Parts, arrays)
        synonyms = dict(zip(parts.synonyms, parts.synonym_of, strict=True))
        self.tags = Tags(parts.tags, parts.tag_counts, parts.tag_counts, synonyms, list(retired), manifest.site)

    def predict(self, queries: Sequence[Query]) -> list[list[Suggestion]]:
        return [self._predict(query) for query in queries]

    def _predict(self, query: Query) -> list[Suggestion]:
        document = mask(query.document, self.manifest.masked_words)
        reading = self._parts.lexicon.read(document)
        if all(is_filler(reading.words[position]) for position in reading.terms.start):
            return []
        ids = self.tags.ids
        chosen_ids = np.array(sorted(ids[name] for name in query.chosen if name in ids), np.intp)
        proposal = Proposal(self._parts.proposer, reading, chosen_ids)
        confidences = sigmoid(self._logits(proposal, proposal.features(), slice(None))[0])
        if query.asked is not None:
            found = dict(zip(proposal.tags.tolist(), confidences.tolist(), strict=True))
            return [self.tags.suggestion(ids[name], found.get(ids[name], 1e-4)) for name in query.asked if name in ids]
        best: dict[str, int] = {}
        for column in np.argsort(-confidences, kind="stable").tolist():
            if len(best) == query.limit or float(confidences[column]) < query.threshold:
                break
            if (name := self.tags.name_of(proposal.tags[column])) and name not in query.chosen:
                best.setdefault(name, column)
        reasons: list[tuple[Evidence, ...]] = [()] * len(best)
        if query.explain and best:
            reasons = self._explain(document, reading, proposal, confidences, list(best.values()))
        pairs = zip(best.values(), reasons, strict=True)
        return [self.tags.suggestion(proposal.tags[column], float(confidences[column]), why) for column, why in pairs]

    def _logits(self, proposal: Proposal, features: Array, columns: Array | slice) -> Array:
        links = (link[columns][:, columns] for link in (proposal.follows, proposal.shares_name))
        return self._parts.ranker.logits(features[:, columns], proposal.tags[columns], proposal.chosen[columns], *links)

    def _explain(
        self, document: Document, reading: Reading, proposal: Proposal, confidences: Array, shown: list[int]
    ) -> list[tuple[Evidence, ...]]:
        rivals = np.argsort(-np.maximum(confidences, proposal.chosen))[:_RIVALS].tolist()
        columns = np.array(list(dict.fromkeys([*shown, *rivals])))
        named = self._parts.proposer.mentions.tag_of[reading.names.ids]
        leads = evidence.Leads(
            proposal.classified.pull(proposal.tags[shown]), (named[:, None] == proposal.tags) @ confidences
        )

        def logits_without(deleted: Array) -> Array:
            groups = np.array_split(deleted, min(len(deleted), 1 + deleted.size // _WORDS_AT_ONCE))
            logits = [self._logits(proposal, proposal.features(group), columns) for group in groups]
            return np.concatenate(logits)[:, : len(shown)]

        return evidence.explain(
            document,
            reading,
            leads,
            logits_without,
        )
