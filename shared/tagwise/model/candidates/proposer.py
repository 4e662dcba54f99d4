"""Gathers the sources' candidates for a batch of drafts, and their features for the ranker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from tagwise.arrays import Array, totals
from tagwise.model.candidates.associations import Associations, AssociationsSource
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, by_field
from tagwise.model.candidates.classifier import Classifier, ClassifierSource
from tagwise.model.candidates.language import Languages, LanguageSource
from tagwise.model.candidates.mentions import Mentions, MentionsSource
from tagwise.model.candidates.name_parts import NameParts, NamePartsSource
from tagwise.model.candidates.tag_graph import TagGraph
from tagwise.model.features.lexicon import Reading

TagIds = Sequence[Sequence[int]]  # For each draft.


@dataclass(frozen=True)
class Proposer:
    classifier: Classifier
    mentions: Mentions
    name_parts: NameParts
    associations: Associations
    languages: Languages
    graph: TagGraph
    prior_names: list[str]
    priors: Array  # By tag and name: the features that no draft changes.
    candidates: int  # For each draft.


class Proposal:
    def __init__(
        self, proposer: Proposer, reading: Reading, chosen: TagIds, asked: TagIds = (), more: Iterable[Source] = ()
    ) -> None:
        self.proposer, self.reading, self._whole = proposer, reading, reading.count()
        self.classifier = ClassifierSource(proposer.classifier, reading, self._whole)
        self.mentions = MentionsSource(proposer.mentions, reading, self._whole)
        self.associations = AssociationsSource(proposer.associations, reading, self._whole)
        self.language = LanguageSource(proposer.languages, reading, self._whole)
        name_parts = NamePartsSource(proposer.name_parts, reading, self._whole)
        self._sources = [self.classifier, self.mentions, name_parts, self.associations, self.language, *more]
        self.chosen = _scores(chosen, 1.5)
        proposed = Scores.join(*(source.propose() for source in self._sources), self.chosen)
        required = _scores([[*some, *others] for some, others in zip_longest(chosen, asked, fillvalue=())], 100)
        self.candidates = proposer.graph.select(proposed, required, reading.drafts, proposer.candidates)

    def features(self, candidates: Candidates, deleted: Array | None = None) -> Features:
        """A row of `deleted` marks the words that a variant of the drafts lacks."""
        counts = self._whole if deleted is None else self.reading.count(deleted)
        lengths = np.log1p(totals(counts.terms, self.reading.terms.draft, self.reading.drafts))
        priors = self.proposer.priors.take(candidates.tag, axis=0).T.astype(np.float32, order="C")
        features = by_field("terms", lengths.take(candidates.draft, axis=2))
        features.update(zip(self.proposer.prior_names, priors, strict=True))
        for source in self._sources:
            features |= source.features(candidates, counts)
        return features | self._chosen_features(candidates)

    def links(self, tags: Array) -> Array:
        """By kind, draft and two of its `tags`: how they bear on each other."""
        return np.array([self.proposer.graph.follows(tags), self.proposer.name_parts.overlap(tags)])

    def _chosen_features(self, candidates: Candidates) -> Features:
        chosen, (is_chosen, follows, number) = self.chosen, np.zeros((3, candidates.size), np.float32)
        if len(chosen.tag):
            is_chosen[candidates.find(chosen.draft, chosen.tag)[1]] = 1
            beside = self.proposer.graph.neighbours.look_up(chosen.tag, chosen.draft)
            found, slots = candidates.find(beside.draft, beside.tag)
            follows = np.sqrt(candidates.total(beside.rate[found], slots))
            number = np.minimum(np.bincount(chosen.draft, minlength=self.reading.drafts), 4)[candidates.draft]
        return {"chosen": is_chosen, "follows chosen tags": follows, "chosen tags": number}


def _scores(tags: TagIds, score: float) -> Scores:
    draft = np.array([draft for draft, some in enumerate(tags) for _ in some], np.intp)
    tag = np.array([tag for some in tags for tag in some], np.intp)
    return Scores(draft, tag, np.array([score] * len(tag), np.float32))
