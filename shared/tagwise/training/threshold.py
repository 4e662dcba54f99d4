import numpy as np

from tagwise.evaluation.figures import Rankings, Truths, shown_figures

# A wrong tag costs an asker more than a missing one: in the F-measure, recall has this weight beside precision's 1.
_RECALL_WEIGHT = 0.55
_CHOICES = np.arange(15, 51) / 100


def choose_threshold(truths: Truths, rankings: Rankings) -> float:
    """With calibrated confidences, the best threshold is the best F-measure over 1 + its weight of recall.

    The top of that curve is flat. Its height hardly moves with the sample, while its place jumps about.
    """
    figures = [shown_figures(truths, rankings, threshold) for threshold in _CHOICES]
    precision, recall = (np.array([shown[f"shown_{name}"] for shown in figures]) for name in ("precision", "recall"))
    best = (precision * recall / (_RECALL_WEIGHT * precision + recall + 1e-9)).max()
    return round(float(best.clip(_CHOICES[0], _CHOICES[-1])), 2)
