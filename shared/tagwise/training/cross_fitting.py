"""Fits the sources of candidates once for each fold, so that the ranker sees them at work on questions new to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

import numpy as np
from scipy import sparse

from tagwise.arrays import Array
from tagwise.corpus.batches import batched
from tagwise.model import Query
from tagwise.model.candidates.base_model import BaseSource, own_ids
from tagwise.model.candidates.language import Languages
from tagwise.model.candidates.proposer import Proposal, Proposer
from tagwise.model.features.lexicon import FIELDS
from tagwise.progress import progress_bar, working
from tagwise.text.words import CODE
from tagwise.training.dataset import Dataset
from tagwise.training.examples import Examples
from tagwise.training.features.context import Contexts
from tagwise.training.features.encoding import FOLDS, occurrence_matrix
from tagwise.training.features.languages import fit_languages
from tagwise.training.features.statistics import count_associations, count_mentions
from tagwise.training.features.variation import Variation
from tagwise.training.networks.classifier import ClassifierTrainer, TrainedClassifier
from tagwise.training.networks.fitting import History

CANDIDATES = 40


@dataclass(frozen=True)
class CrossFitted:
    proposer: Proposer  # Fitted on everything.
    features: list[str]
    training: Examples
    validation: Examples
    history: History  # Of the first fold's classifier.


def cross_fit(dataset: Dataset, validating: Array, training: Array, seed: int) -> CrossFitted:
    """The questions that are `training`, which may repeat, become drafts at various stages."""
    rows, variation, trainer = dataset.rows, Variation(seed), ClassifierTrainer(dataset, seed)
    with working("Reading mentions"):
        drafts = [variation.draft(example.document, example.tags) for example in dataset.examples]
        contexts = Contexts.of(drafts, rows, dataset.catalogue.lexicon, count_mentions(rows, dataset.catalogue))
    varied: list[Examples] = []
    whole: list[Examples] = []
    histories = []
    for number in range(FOLDS):
        held_out, title = rows.fold == number, f"fold {number + 1} of {FOLDS}"
        classifier = trainer.train(f"Classifier, {title}", rows[held_out])
        histories.append(classifier.history)
        with progress_bar(f"Candidates, {title}", int(held_out[training].sum())) as advance:
            fold = Fold(dataset, held_out, classifier, contexts)
            for examples in fold.examples(training[held_out[training]], variation):
                varied.append(examples)
                advance(len(examples))
            whole += fold.examples(validating[held_out[validating]], None)
    best_epoch = round(np.mean([np.argmin(history["val_loss"]) + 1 for history in histories]))
    last = Fold(dataset, np.zeros(len(rows), bool), trainer.train("Classifier", None, best_epoch), contexts)
    return CrossFitted(
        last.proposer_for(0, 0), fold.features, Examples.join(varied), Examples.join(whole), histories[0]
    )


class Fold:
    features: list[str]  # Their names, once there are examples.

    def __init__(self, dataset: Dataset, held_out: Array, classifier: TrainedClassifier, contexts: Contexts) -> None:
        self._dataset, self._classifier = dataset, classifier
        seen, unseen = dataset.rows[~held_out], dataset.rows[held_out]
        self._priors = cache(lambda era: dataset.tag_counts.priors(seen, unseen, era))
        self._proposer = Proposer(
            classifier.weights,
            replace(count_mentions(seen, dataset.catalogue), context=contexts.fit(~held_out)),
            dataset.name_parts,
            count_associations(seen),
            _fit_languages(dataset, held_out),
            dataset.tag_counts.graph(unseen),
            prior_names=[],
            priors=np.zeros(0),
            candidates=CANDIDATES,
        )

    def proposer_for(self, era: int, source: int) -> Proposer:
        priors = self._priors(era)
        priors = priors | {"broad": priors["broad"] * (source == 0)}
        return replace(
            self._proposer,
            classifier=replace(self._classifier.weights, context=self._classifier.contexts[era, source]),
            prior_names=list(priors),
            priors=np.stack(list(priors.values()), axis=1).astype(np.float16),
        )

    def examples(self, questions: Array, variation: Variation | None) -> Iterator[Examples]:
        catalogue, rows, base = self._dataset.catalogue, self._dataset.rows, self._dataset.base
        shared = own_ids(base, catalogue.ids) if base else {}
        settings = sorted(zip(rows.era[questions], rows.source[questions], questions, strict=True))
        for (era, source), alike in groupby(settings, key=lambda setting: setting[:2]):
            proposer = self.proposer_for(era, source)
            for batch in batched((setting[2] for setting in alike), 64):
                examples = [self._dataset.examples[question] for question in batch]
                truths = [catalogue.ids_of(example.tags) for example in examples]
                drafts = [variation.draft(e.document, e.tags) if variation else e.document for e in examples]
                chosen = [variation.chosen(truth) if variation else [] for truth in truths]
                names = (frozenset(catalogue.tags[tag] for tag in tags) for tags in chosen)
                more = [BaseSource(base, list(map(Query, drafts, names)), shared, len(catalogue.tags))] if base else []
                proposal = Proposal(proposer, catalogue.lexicon.read(drafts), chosen, more=more)
                found, self.features = Examples.of(proposal, truths, batch)
                yield found


def _fit_languages(dataset: Dataset, held_out: Array) -> Languages:
    catalogue, shapes = dataset.catalogue, len(dataset.catalogue.lexicon.shapes.ids)
    samples = [
        (dataset.examples[position].document, catalogue.ids[language])
        for language, positions in catalogue.language_samples.items()
        for position in positions
        if not held_out[position]
    ]
    counts = [sparse.csr_array((0, shapes), dtype=np.float32)]
    for batch in batched(document for document, _ in samples):
        counts.append(
            occurrence_matrix(catalogue.lexicon.read(batch).shapes, len(batch), shapes)[:, CODE :: len(FIELDS)]
        )
    return fit_languages(sparse.vstack(counts, "csr"), np.array([tag for _, tag in samples]))
