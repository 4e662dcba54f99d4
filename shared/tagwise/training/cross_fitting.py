"""Fits the proposing stages once for each fold, so that the ranker sees them at work on questions new to them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from tagwise.arrays import Array
from tagwise.model.proposer import Proposal, Proposer
from tagwise.progress import tracked
from tagwise.training.features.encoding import FOLDS
from tagwise.training.features.statistics import count_associations, count_mentions
from tagwise.training.lessons import Lesson, as_being_written
from tagwise.training.material import Material
from tagwise.training.networks.classifier import ClassifierNetwork, plan_classifier, train_classifier
from tagwise.training.networks.fitting import History


def cross_fit(
    material: Material, validating: Array, teaching: Array, seed: int
) -> tuple[Proposer, dict[int, Lesson], History]:
    """The stages fitted on everything, a lesson for each of the given questions, and the first classifier's losses."""
    rows, random = material.rows, np.random.default_rng(seed)
    lessons: dict[int, Lesson] = {}
    histories = []
    plan = plan_classifier(int(material.questions * (1 - 1 / FOLDS)))
    for number in range(FOLDS):
        held_out, title = rows.fold == number, f"fold {number + 1} of {FOLDS}"
        fold_plan = replace(plan, title=f"Classifier, {title}")
        network, history = train_classifier(material.chunks, material.catalogue, fold_plan, rows[held_out], seed)
        histories.append(history)
        fold = Fold(material, held_out, network)
        varied, whole = teaching[held_out[teaching]], validating[held_out[validating]]
        lessons.update(tracked(fold.lessons(varied, random), f"Candidates, {title}", len(varied)))
        lessons.update(fold.lessons(whole, None))
    best_epoch = round(np.mean([np.argmin(history["val_loss"]) + 1 for history in histories]))
    plan = replace(plan, questions=material.questions, stop_after=best_epoch)
    network, _ = train_classifier(material.chunks, material.catalogue, plan, None, seed)
    return Fold(material, np.zeros(len(rows), bool), network).proposer, lessons, histories[0]


class Fold:
    def __init__(self, material: Material, held_out: Array, network: ClassifierNetwork) -> None:
        self._material, self._contexts = material, network.contexts()
        seen, unseen = material.rows[~held_out], material.rows[held_out]
        self._facts = material.graph.facts(seen, unseen)
        self.proposer = Proposer(
            network.export(),
            count_mentions(seen, material.catalogue),
            material.name_parts,
            count_associations(seen),
            material.graph.neighbours(unseen),
            material.graph.share(unseen),
            self._facts[0],
        )

    def lessons(self, questions: Array, random: np.random.Generator | None) -> Iterator[tuple[int, Lesson]]:
        """With `random`, some questions become half-written drafts."""
        catalogue, rows, proposer_for = self._material.catalogue, self._material.rows, cache(self._proposer_for)
        for index in questions.tolist():
            example = self._material.examples[index]
            document, truth, chosen = example.document, catalogue.ids_of(example.tags), np.array([], np.intp)
            if random:
                document, chosen = as_being_written(document, truth, random)
            proposer = proposer_for(rows.era[index], rows.source[index])
            yield index, Lesson.of(Proposal(proposer, catalogue.lexicon.read(document), chosen), truth)

    def _proposer_for(self, era: int, source: int) -> Proposer:
        classifier = replace(self.proposer.classifier, context=self._contexts[era, source])
        facts = self._facts[era]
        if source:
            facts = np.concatenate([facts[:-1], 0 * facts[-1:]])
        return replace(self.proposer, classifier=classifier, facts=facts)
