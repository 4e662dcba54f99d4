"""One model's results, taken apart by tag and by kind of question."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from heapq import nlargest

from sklearn.metrics import roc_auc_score

from tagwise.corpus.prepare.example import Example
from tagwise.evaluation.evaluate import DEPTH, Evaluation
from tagwise.evaluation.figures import Figures, all_figures, shown
from tagwise.request import Request
from tagwise.results import Suggestion
from tagwise.text import split_words

TAGS_LISTED = 100
MISTAKES_LISTED = 15
_FREQUENCIES = (0, 1, 10, 100, 1_000, 10_000)
_LENGTHS = (0, 25, 50, 100, 200, 400)


@dataclass
class Counts:
    """For one tag, or for several together."""

    true: int = 0  # Times that askers used it.
    shown: int = 0
    right: int = 0  # Both true and shown.
    unranked: int = 0  # True, but not among the suggestions at any confidence.
    expected: float = 0  # The sum of its confidences.

    @property
    def precision(self) -> float | None:
        return self.right / self.shown if self.shown else None

    @property
    def recall(self) -> float | None:
        return self.right / self.true if self.true else None

    @property
    def f1(self) -> float | None:
        return 2 * self.right / (self.true + self.shown) if self.true + self.shown else None

    @property
    def bias(self) -> float | None:
        return self.expected / self.true - 1 if self.true else None


@dataclass(frozen=True)
class Mistake:
    example: Example
    truth: list[str]
    suggestion: Suggestion


def count_tags(evaluation: Evaluation) -> dict[str, Counts]:
    """The commonest first."""
    counts: dict[str, Counts] = defaultdict(Counts)
    answers = shown(evaluation.rankings, evaluation.tagger.threshold)
    for truth, ranking, answer in zip(evaluation.truths, evaluation.rankings, answers, strict=True):
        for name in truth:
            counts[name].true += 1
            counts[name].unranked += all(tag.name != name for tag in ranking)
        for tag in ranking:
            counts[tag.name].expected += tag.confidence
        for tag in answer:
            counts[tag.name].shown += 1
            counts[tag.name].right += tag.name in truth
    return dict(sorted(counts.items(), key=lambda item: (-item[1].true, item[0])))


def pooled(counts: Sequence[Counts]) -> Counts:
    return Counts(*map(sum, zip(*map(astuple, counts), strict=True)))


def tag_aucs(evaluation: Evaluation, tags: Sequence[str]) -> dict[str, float]:
    """The area under each tag's ROC curve, for those that the model knows and some questions lack."""
    scores = [{tag.name: tag.confidence for tag in ranking} for ranking in evaluation.rankings]
    labels = {tag: [tag in truth for truth in evaluation.truths] for tag in tags if tag in evaluation.tags}
    return {
        tag: float(roc_auc_score(present, [score.get(tag, 0.0) for score in scores]))
        for tag, present in labels.items()
        if any(present) and not all(present)
    }


def by_frequency(evaluation: Evaluation, counts: dict[str, Counts]) -> dict[str, Counts]:
    """Tags pooled by how many training questions had them."""
    known = evaluation.tagger.model.tags
    groups = defaultdict(list)
    for tag, count in counts.items():
        groups[_band(known.examples(tag), _FREQUENCIES) if tag in known.ids else (-1, "Unknown tag")].append(count)
    return {label: pooled(group) for (_, label), group in sorted(groups.items())}


def by_length(evaluation: Evaluation) -> dict[str, Figures]:
    documents = (example.document for example in evaluation.examples)
    lengths = (len(split_words("\n".join(each))) for each in documents)
    return _by_group(evaluation, [_band(length, _LENGTHS) for length in lengths])


def by_year(evaluation: Evaluation) -> dict[str, Figures]:
    return _by_group(evaluation, [(0, (example.created or "")[:4] or "Unknown") for example in evaluation.examples])


def confident_mistakes(evaluation: Evaluation) -> list[Mistake]:
    wrong = (
        (tag, example, truth)
        for example, truth, ranking in zip(evaluation.examples, evaluation.truths, evaluation.rankings, strict=True)
        for tag in ranking
        if tag.name not in truth
    )
    mistakes = []
    for tag, example, truth in nlargest(MISTAKES_LISTED, wrong, key=lambda mistake: mistake[0].confidence):
        explained = next(evaluation.tagger.answer([Request(example.document, (), 0, DEPTH, explain=True)]))
        mistakes.append(Mistake(example, sorted(truth), next(each for each in explained if each.name == tag.name)))
    return mistakes


def _by_group(evaluation: Evaluation, groups: list[tuple[int, str]]) -> dict[str, Figures]:
    """`groups` gives each question's: its place in the table, and its label."""
    rows = {}
    for group, size in sorted(Counter(groups).items()):
        members = [index for index, own in enumerate(groups) if own == group]
        truths, rankings = [evaluation.truths[i] for i in members], [evaluation.rankings[i] for i in members]
        rows[group[1]] = {"questions": size, **all_figures(truths, rankings, evaluation.tagger.threshold)}
    return rows


def _band(value: int, starts: Sequence[int]) -> tuple[int, str]:
    place = bisect_right(starts, value) - 1
    if place == len(starts) - 1:
        return place, f"{starts[place]:,} or more"
    first, last = starts[place], starts[place + 1] - 1
    return place, f"{first:,} to {last:,}" if first < last else f"{first:,}"
