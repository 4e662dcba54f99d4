"""The report's plots, each as a data URL."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter
from sklearn.metrics import roc_curve

from tagwise.evaluation.evaluate import Evaluation
from tagwise.evaluation.figures import confidence_bins, outcomes, shown_figures
from tagwise.evaluation.report.breakdown import Counts

COLOURS = ("#d95f02", "#2468c9")  # One a model.
_GREY = "#8a8f99"


def threshold_plot(evaluations: Sequence[Evaluation]) -> str:
    axes = _unit_square("Threshold", "")
    thresholds = np.linspace(0, 0.98, 50)
    for each, colour in _coloured(evaluations):
        figures = [shown_figures(each.truths, each.rankings, threshold) for threshold in thresholds]
        precision = [at["shown_precision"] if at["answered"] else np.nan for at in figures]
        axes.plot(thresholds, precision, color=colour, label="Precision")
        axes.plot(thresholds, [at["shown_recall"] for at in figures], "--", color=colour, label="Recall")
        axes.axvline(each.tagger.threshold, color=colour, linestyle=":", linewidth=1)
    axes.legend(handles=axes.lines[:2], frameon=False, loc="lower left")
    return _data_url(axes)


def roc_plot(evaluations: Sequence[Evaluation]) -> str:
    axes = _unit_square("Wrong suggestions let through", "Right suggestions let through")
    axes.axline((0, 0), slope=1, color=_GREY, linewidth=1)
    for each, colour in _coloured(evaluations):
        confidence, right = outcomes(each.truths, each.rankings)
        if right.any() and not right.all():
            axes.plot(*roc_curve(right, confidence)[:2], color=colour)
    return _data_url(axes)


def calibration_plot(evaluations: Sequence[Evaluation]) -> str:
    axes = _unit_square("Confidence", "Share that was right")
    axes.axline((0, 0), slope=1, color=_GREY, linewidth=1)
    for each, colour in _coloured(evaluations):
        confidence, right = outcomes(each.truths, each.rankings)
        bins = confidence_bins(confidence)
        members = [bins == number for number in np.unique(bins)]
        axes.plot([confidence[m].mean() for m in members], [right[m].mean() for m in members], "o-", color=colour)
    return _data_url(axes)


def bias_plot(counts: Sequence[Sequence[Counts]]) -> str:
    """`counts` holds some tags' for each model."""
    axes = _axes("Times that askers used the tag", "Times that the model expected it")
    most = max(max(tag.true, tag.expected) for tags in counts for tag in tags)
    limits = (0.5, max(20, 1.5 * most))
    axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits)
    axes.plot(limits, limits, color=_GREY, linewidth=1)
    for tags, colour in zip(counts, COLOURS, strict=False):
        expected = [max(tag.expected, limits[0]) for tag in tags]
        axes.scatter([tag.true for tag in tags], expected, s=18, color=colour, alpha=0.6, linewidths=0, clip_on=False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    return _data_url(axes)


def curves_plot(loss: list[float], val_loss: list[float], colour: str) -> str:
    axes = _axes("Epoch", "Loss")
    for values, style, label in ((loss, ".--", "Training"), (val_loss, ".-", "Validation")):
        axes.plot(range(1, len(values) + 1), values, style, color=colour, label=label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return _data_url(axes)


def _coloured(evaluations: Sequence[Evaluation]) -> Iterator[tuple[Evaluation, str]]:
    return zip(evaluations, COLOURS, strict=False)


def _axes(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(5.2, 3.6), layout="constrained").subplots()
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set_color(_GREY)
    axes.tick_params(which="both", color=_GREY)
    axes.grid(color="#eceae5")
    return axes


def _unit_square(x_label: str, y_label: str) -> Axes:
    axes = _axes(x_label, y_label)
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    return axes


def _data_url(axes: Axes) -> str:
    figure, file = axes.figure, BytesIO()
    assert isinstance(figure, Figure)
    with rc_context({"svg.hashsalt": "tagwise"}):  # With no date either, equal results make equal reports.
        figure.savefig(file, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(file.getvalue()).decode()}"
