"""The report's plots, each as the data URL of an SVG that follows the reader's theme."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from io import StringIO

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter
from sklearn.metrics import roc_curve

from tagwise.evaluation.figures import confidence_bins
from tagwise.evaluation.report.findings import THRESHOLDS, Findings

_MODELS = ("#d95f02", "#2468c9")
_TEXT, _RULE, _GRID = "#5f6570", "#8a8f99", "#eceae5"
_IN_THE_DARK = {_MODELS[0]: "#ff963f", _MODELS[1]: "#6aaaff", _TEXT: "#a3aab7", _GRID: "#2a2f38"}
_THEMED = {light: f"light-dark({light}, {dark})" for light, dark in _IN_THE_DARK.items()}
COLOURS = [_THEMED[colour] for colour in _MODELS]  # One a model, in CSS.


def threshold_plot(models: Sequence[Findings]) -> str:
    axes = _unit_square("Threshold", "")
    for model, colour in _coloured(models):
        precision, recall = np.array([(at.precision, at.recall) for at in model.by_threshold], float).T
        axes.plot(THRESHOLDS, precision, color=colour, label="Precision")
        axes.plot(THRESHOLDS, recall, "--", color=colour, label="Recall")
        axes.axvline(model.tagger.threshold, color=colour, linestyle=":", linewidth=1)
    axes.legend(handles=axes.lines[:2], frameon=False, labelcolor=_TEXT)
    return _data_url(axes)


def roc_plot(models: Sequence[Findings]) -> str:
    axes = _unit_square("Wrong suggestions let through", "Right suggestions let through")
    axes.axline((0, 0), slope=1, color=_RULE, linewidth=1)
    for model, colour in _coloured(models):
        if model.auc is not None:
            axes.plot(*roc_curve(model.right, model.confidence)[:2], color=colour)
    return _data_url(axes)


def calibration_plot(models: Sequence[Findings]) -> str:
    axes = _unit_square("Confidence", "Share that was right")
    axes.axline((0, 0), slope=1, color=_RULE, linewidth=1)
    for model, colour in _coloured(models):
        bins = confidence_bins(model.confidence)
        members = [bins == number for number in np.unique(bins)]
        means = ([values[each].mean() for each in members] for values in (model.confidence, model.right))
        axes.plot(*means, "o-", color=colour, markersize=4, clip_on=False)
    return _data_url(axes)


def bias_plot(models: Sequence[Findings]) -> str:
    axes = _axes("Times that askers used the tag", "Times that it was expected")
    most = max(max(tag.true, tag.expected) for model in models for tag in model.common_tags.values())
    limits = (0.5, max(20, 1.5 * most))
    axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits)
    axes.plot(limits, limits, color=_RULE, linewidth=1)
    for model, colour in _coloured(models):
        true, expected = np.array([(tag.true, tag.expected) for tag in model.common_tags.values()]).T
        axes.scatter(true, expected.clip(limits[0]), s=18, color=colour, alpha=0.6, linewidths=0, clip_on=False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    return _data_url(axes)


def curves_plot(losses: dict[str, list[float]], model_number: int) -> str:
    axes = _axes("Epoch", "Loss")
    for name, style, label in (("loss", ".--", "Training"), ("val_loss", ".-", "Validation")):
        axes.plot(range(1, len(losses[name]) + 1), losses[name], style, color=_MODELS[model_number], label=label)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.legend(frameon=False, labelcolor=_TEXT)
    return _data_url(axes)


def _coloured(models: Sequence[Findings]) -> Iterator[tuple[Findings, str]]:
    return zip(models, _MODELS, strict=False)


def _axes(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(4.6, 3.2), layout="constrained").subplots()
    axes.set_xlabel(x_label, color=_TEXT)
    axes.set_ylabel(y_label, color=_TEXT)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set_color(_RULE)
    axes.tick_params(color=_RULE, labelcolor=_TEXT)
    axes.grid(color=_GRID)
    return axes


def _unit_square(x_label: str, y_label: str) -> Axes:
    axes = _axes(x_label, y_label)
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return axes


def _data_url(axes: Axes) -> str:
    figure, file = axes.figure, StringIO()
    assert isinstance(figure, Figure)
    with rc_context({"svg.hashsalt": "tagwise"}):  # With no date either, equal results make equal reports.
        figure.savefig(file, format="svg", transparent=True, metadata={"Date": None})
    svg = file.getvalue().replace("<svg ", '<svg style="color-scheme: light dark" ', 1)
    for light, themed in _THEMED.items():
        svg = svg.replace(f": {light}", f": {themed}")
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
