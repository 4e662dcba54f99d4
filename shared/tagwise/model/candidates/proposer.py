"""Gathers the sources' candidates for a batch of drafts, and their features for the ranker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagwise.arrays import Array, totals
from tagwise.model.candidates.associations import Associations, AssociationsSource
from tagwise.model.candidates.base import Candidates, Features, Scores, Source, TagIds, by_field, keys_of, origins_of
from tagwise.model.candidates.chosen import ChosenSource
from tagwise.model.candidates.classifier import Classifier, ClassifierSource
from tagwise.model.candidates.language import Languages, LanguageSource
from tagwise.model.candidates.mentions import Mentions, MentionsSource
from tagwise.model.candidates.name_parts import NameParts, NamePartsSource
from tagwise.model.candidates.tag_graph import TagGraph
from tagwise.model.features.lexicon import Reading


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
        self, proposer: Proposer, reading: Reading, chosen: TagIds, asked: TagIds = (), more: Sequence[Source] = ()
    ) -> None:
        known_tags, whole = len(proposer.priors), reading.count()
        origins = origins_of(reading.drafts, known_tags)
        self.proposer, self.reading, self.more, self._whole = proposer, reading, more, whole
        self.classifier = ClassifierSource(proposer.classifier, reading, whole, origins)
        self.mentions = MentionsSource(proposer.mentions, reading, whole, origins)
        self.associations = AssociationsSource(proposer.associations, reading, whole, origins)
        self.language = LanguageSource(proposer.languages, reading, whole, origins)
        self.chosen = ChosenSource(proposer.graph, chosen)
        name_parts = NamePartsSource(proposer.name_parts, reading, whole, origins)
        self._sources: list[Source] = [self.classifier, self.mentions, name_parts, self.associations, self.language]
        self._sources += [*more, self.chosen]
        proposed = Scores.join(*(source.propose() for source in self._sources))
        required = np.concatenate([self.chosen.key, keys_of(asked, known_tags)])
        keys = proposer.graph.select(proposed, required, origins, proposer.candidates)
        self.candidates = Candidates(keys, known_tags)

    def features(self, candidates: Candidates, deleted: Array | None = None) -> Features:
        """A row of `deleted` marks the words that a variant of the drafts lacks."""
        counts = self._whole if deleted is None else self.reading.count(deleted)
        priors = self.proposer.priors.take(candidates.tag, axis=0)
        features: Features = {
            by_field("terms"): np.log1p(totals(counts.terms, self.reading.terms.draft, self.reading.drafts))[..., None],
            tuple(self.proposer.prior_names): priors.transpose(2, 0, 1)[:, None],
        }
        for source in self._sources:
            features |= source.features(candidates, counts)
        return features

    def links(self, candidates: Candidates, slots: Array) -> Array:
        """By kind, draft and two of its `slots`, which are places among all candidates: how they bear on each other."""
        overlap = self.proposer.name_parts.overlap(candidates.tag.take(slots))
        return np.array([self.proposer.graph.follows(candidates, slots), overlap])
