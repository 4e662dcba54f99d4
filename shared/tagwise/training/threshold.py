import numpy as np

from tagwise.evaluation.figures import Rankings, Truths, shown_figures

# Seven in ten shown tags should be right on new questions, which are a little harder than validation ones.
_WANTED_PRECISION = 0.72
_CHOICES = np.arange(15, 51) / 100


def choose_threshold(truths: Truths, rankings: Rankings) -> float:
    """The lowest that is precise enough. Where none is, the one with the best F1, so that a weak model still speaks."""
    figures = {float(threshold): shown_figures(truths, rankings, threshold) for threshold in _CHOICES}
    precise = [threshold for threshold, shown in figures.items() if shown["shown_precision"] >= _WANTED_PRECISION]
    best_f1 = max(figures, key=lambda threshold: figures[threshold]["shown_f1"])
    return max(min(precise), best_f1) if precise else best_f1
