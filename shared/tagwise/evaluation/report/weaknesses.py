"""Puts into sentences where a model is weak, and what to do about it. docs/evaluate.md gives the rules."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt

from markupsafe import Markup

from tagwise.evaluation.evaluate import counted
from tagwise.evaluation.report.breakdown import pooled
from tagwise.evaluation.report.findings import THRESHOLDS, Findings

MOST = 5
ENOUGH_QUESTIONS = 20  # For a group of them, or a threshold chosen on them, to tell anything.
ENOUGH_USES = 5  # The same for a tag.
RARE = 10  # Training questions.
CLEAR_GAP = 0.05


class Weakness:
    """Two sentences, and the section that has the details. `values` fill the sentences' gaps, as text."""

    def __init__(self, section: str, finding: str, remedy: str, **values: object) -> None:
        self.section = section
        self.finding, self.remedy = Markup(finding).format(**values), Markup(remedy).format(**values)


def weaknesses(model: Findings) -> list[Weakness]:
    """Those that are easiest to mend come first."""
    # Questions that the model was trained on make it look timid, and would lead to a threshold that is too low.
    confidence = () if model.evaluation.seen > len(model.evaluation.examples) / 20 else (_threshold, _calibration)
    checks = (_unknown_tags, *confidence, _rare_tags, _common_tags, _groups, _fit)
    return [weakness for check in checks for weakness in check(model)][:MOST]


def _unknown_tags(model: Findings) -> Iterator[Weakness]:
    if model.unknown_share >= 0.01:
        yield Weakness(
            "unknown",
            "It doesn't know {count} that askers used, led by {tags}. That is {share:.0%} of all uses.",
            "Train on questions that have them, or name them in a <code>--tag-table</code>.",
            count=counted(len(model.unknown_tags), "tag"),
            tags=_listed(model.unknown_tags),
            share=model.unknown_share,
        )


def _threshold(model: Findings) -> Iterator[Weakness]:
    now = model.figures["shown_f1"]
    best, threshold = max(zip((counts.f1 or 0 for counts in model.by_threshold), THRESHOLDS, strict=True))
    if best - now >= 0.02 and len(model.evaluation.examples) >= 5 * ENOUGH_QUESTIONS:
        yield Weakness(
            "confidence",
            "Its threshold is too {side}: at {threshold:.2f}, the F1 of shown tags would be {best:.2f}, not {now:.2f}.",
            "Change it in <code>model.json</code>, and check the gain on other questions.",
            side="high" if threshold < model.tagger.threshold else "low",
            threshold=threshold,
            now=now,
            best=best,
        )


def _calibration(model: Findings) -> Iterator[Weakness]:
    if len(model.right) >= ENOUGH_QUESTIONS:
        promised, right = model.confidence.mean(), model.right.mean()
        if _clearly_differ(right, promised, len(model.right)):
            yield Weakness(
                "confidence",
                "It is too {side}: its suggestions claim {promised:.0%} on average, and {right:.0%} are right.",
                "Train on questions like these, with <code>--base</code> to keep what it knows.",
                side="sure of itself" if promised > right else "timid",
                promised=promised,
                right=right,
            )


def _rare_tags(model: Findings) -> Iterator[Weakness]:
    known = {tag: count for tag, count in model.tags.items() if tag in model.evaluation.tags}
    rare = pooled(count for tag, count in known.items() if model.tagger.model.tags.examples(tag) < RARE)
    rest = pooled(count for tag, count in known.items() if model.tagger.model.tags.examples(tag) >= RARE)
    if rare.true >= ENOUGH_QUESTIONS and (rare.recall or 0) < (rest.recall or 0) - CLEAR_GAP:
        yield Weakness(
            "groups",
            "It finds {rare:.0%} of tags with under {few} training questions, against {rest:.0%} of the others.",
            "More questions on rare tags will help most.",
            rare=rare.recall,
            rest=rest.recall,
            few=RARE,
        )


def _common_tags(model: Findings) -> Iterator[Weakness]:
    misses = {tag: each.true - each.right for tag, each in model.tags.items() if each.true > 2 * each.right}
    errors = {tag: each.shown - each.right for tag, each in model.tags.items() if each.shown > 2 * each.right}
    for section, failures, finding, remedy in (
        ("missed", misses, "It misses {tags} more often than not.", "Add training questions with these tags."),
        ("mistakes", errors, "It is usually wrong when it shows {tags}.", "See whether askers use these consistently."),
    ):
        worst = [tag for tag, count in failures.items() if count >= ENOUGH_USES and tag in model.evaluation.tags]
        if worst:
            yield Weakness(section, finding, remedy, tags=_listed(sorted(worst, key=lambda tag: -failures[tag])))


def _groups(model: Findings) -> Iterator[Weakness]:
    overall = model.figures["p@1"]
    for groups, kind in ((model.by_length, "drafts of {} words"), (model.by_year, "questions from {}")):
        weak = [
            (group["p@1"], label)
            for label, group in groups.items()
            if label != "Unknown" and group["p@1"] < overall
            if group["questions"] >= ENOUGH_QUESTIONS and _clearly_differ(group["p@1"], overall, group["questions"])
        ]
        if weak:
            yield Weakness(
                "groups",
                "On {kind}, the first tag is right only {share:.0%} of the time.",
                "Train on more questions of that kind.",
                kind=kind.format(min(weak)[1]),
                share=min(weak)[0],
            )


def _fit(model: Findings) -> Iterator[Weakness]:
    for network, verdict in model.verdicts.items():
        if verdict.name in ("Overfitting", "Underfitting"):
            yield Weakness(
                "training",
                "Its {network} is {fault}.",
                "{reason}",
                network=network,
                fault=verdict.name.lower(),
                reason=verdict.reason,
            )


def _clearly_differ(share: float, expected: float, cases: float) -> bool:
    """By enough to matter, and by more than two standard errors."""
    return abs(share - expected) > max(CLEAR_GAP, 2 * sqrt(expected * (1 - expected) / cases))


def _listed(tags: Iterable[str]) -> Markup:
    *others, last = (Markup('<code class="tag">{}</code>').format(tag) for tag in islice(tags, 3))
    return Markup(", ").join(others) + " and " + last if others else last
