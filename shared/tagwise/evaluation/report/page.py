"""Gathers the report's contents and fills in its templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sklearn.metrics import roc_auc_score

from tagwise.errors import TagwiseError
from tagwise.evaluation.evaluate import DEPTH, Evaluation, figure_rows
from tagwise.evaluation.figures import Figures, outcomes
from tagwise.evaluation.report import breakdown, plots, shapley
from tagwise.evaluation.report.fit import Verdict, judge_fit
from tagwise.output import check_output, output_file


@dataclass(frozen=True)
class Findings:
    """All that the page says of one model."""

    evaluation: Evaluation
    tags: dict[str, breakdown.Counts]  # The commonest.
    all_tags: breakdown.Counts
    auc: float | None
    tag_aucs: dict[str, float]
    fits: dict[str, tuple[Verdict, str]]  # For each network, with its plot.
    by_frequency: dict[str, breakdown.Counts]
    by_length: dict[str, Figures]
    by_year: dict[str, Figures]
    mistakes: list[breakdown.Mistake]
    words: shapley.WordSummary
    tag_words: dict[str, shapley.WordSummary]

    @property
    def mean_tag_auc(self) -> float | None:
        return fmean(self.tag_aucs.values()) if self.tag_aucs else None


def check_report(path: Path, inputs: Sequence[Path]) -> None:
    """Fails, before the long work, if the report can't be written or would replace anything but an earlier one."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise TagwiseError(f"The report's name must end in .html, and {path} does not.")
    check_output(path, inputs, is_ours=_is_report)


def write_report(path: Path, evaluations: Sequence[Evaluation], files: Sequence[Path], note: str = "") -> None:
    """`files` are where the questions came from, and `note` is a sentence on how they were picked."""
    page = render_report(evaluations, files, note)
    with output_file(path) as file:
        file.write_text(page, encoding="utf-8", errors="replace")


def render_report(evaluations: Sequence[Evaluation], files: Sequence[Path], note: str = "") -> str:
    models = [_findings(each, colour) for each, colour in zip(evaluations, plots.COLOURS, strict=False)]
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["number"] = lambda value, spec=".3f": "\N{EN DASH}" if value is None else format(value, spec)
    templates.globals |= {"colours": plots.COLOURS, "depth": DEPTH, "opening_words": shapley.OPENING_WORDS}
    return templates.get_template("report.html").render(
        models=models,
        files=[file.name for file in files],
        questions=len(evaluations[0].examples),
        skipped=note,
        figures=figure_rows(evaluations),
        threshold_plot=plots.threshold_plot(evaluations),
        roc_plot=plots.roc_plot(evaluations),
        calibration_plot=plots.calibration_plot(evaluations),
        bias_plot=plots.bias_plot([list(model.tags.values()) for model in models]),
    )


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<title>Tagwise evaluation</title>" in file.read(1000)


def _findings(evaluation: Evaluation, colour: str) -> Findings:
    counts = breakdown.count_tags(evaluation)
    commonest = {tag: count for tag, count in list(counts.items())[: breakdown.TAGS_LISTED] if count.true}
    confidence, right = outcomes(evaluation.truths, evaluation.rankings)
    curves = {
        name: (losses["loss"], losses["val_loss"]) for name, losses in evaluation.tagger.model.manifest.history.items()
    }
    words, tag_words = shapley.summarise(evaluation)
    return Findings(
        evaluation=evaluation,
        tags=commonest,
        all_tags=breakdown.pooled(list(counts.values())),
        auc=float(roc_auc_score(right, confidence)) if right.any() and not right.all() else None,
        tag_aucs=breakdown.tag_aucs(evaluation, list(commonest)),
        fits={name: (judge_fit(*losses), plots.curves_plot(*losses, colour)) for name, losses in curves.items()},
        by_frequency=breakdown.by_frequency(evaluation, counts),
        by_length=breakdown.by_length(evaluation),
        by_year=breakdown.by_year(evaluation),
        mistakes=breakdown.confident_mistakes(evaluation),
        words=words,
        tag_words=tag_words,
    )
