"""The default design: three stages propose tags, and a ranker scores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tagwise.model import evidence
from tagwise.model.base import Array, Arrays, Evidence, Manifest, Model, Suggestion
from tagwise.model.lexicon import Lexicon, Reading
from tagwise.model.proposer import Proposal, Proposer
from tagwise.model.ranker import Ranker, sigmoid
from tagwise.model.storage.arrays import restore
from tagwise.model.storage.retired import RetiredTag, current_names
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
        self._renames = current_names(dict(zip(parts.synonyms, parts.synonym_of, strict=True)), retired)
        # The table of retired names can change after training, so a tag may have a new name, or none.
        self._names = list(map(self._renames.get, parts.tags, parts.tags))
        self._ids = dict(zip(reversed(self._names), range(len(parts.tags) - 1, -1, -1), strict=True))
        self._ids.pop(None, None)

    @property
    def tags(self) -> list[str]:  # type: ignore[override]
        return [name for name in dict.fromkeys(self._names) if name]

    @property
    def tag_counts(self) -> Array:  # type: ignore[override]
        counts: Array = self._parts.tag_counts[[self._ids[name] for name in self.tags]]
        return counts

    def current_name(self, tag: str) -> str:
        return self._renames.get(tag) or tag

    def suggest(
        self,
        document: Document,
        chosen: Sequence[str] = (),
        threshold: float | None = None,
        limit: int = 5,
        explain: bool = False,
    ) -> list[Suggestion]:
        document = mask(document, self.manifest.masked_words)
        reading = self._parts.lexicon.read(document)
        if all(is_filler(reading.words[position]) for position in reading.terms.start):
            return []
        taken = {self.current_name(tag.strip().lower()) for tag in chosen}
        chosen_ids = np.array(sorted(self._ids[name] for name in taken if name in self._ids), np.intp)
        proposal = Proposal(self._parts.proposer, reading, chosen_ids)
        confidences = sigmoid(self._logits(proposal, proposal.features(), slice(None))[0])
        order = np.argsort(-confidences, kind="stable")
        least = self.manifest.threshold if threshold is None else threshold
        best: dict[str, int] = {}
        for column in order.tolist():
            if len(best) == limit or float(confidences[column]) < least:
                break
            if (name := self._names[proposal.tags[column]]) and name not in taken:
                best.setdefault(name, column)
        reasons: list[tuple[Evidence, ...]] = [()] * len(best)
        if explain and best:
            reasons = self._explain(document, reading, proposal, confidences, list(best.values()))
        pairs = zip(best.items(), reasons, strict=True)
        return [Suggestion(name, float(confidences[column]), why) for (name, column), why in pairs]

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
