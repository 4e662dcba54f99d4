"""Says which of two models is the better."""

from math import sqrt

from tagwise.evaluation.evaluate import Evaluation, counted


def comparison(one: Evaluation, other: Evaluation) -> str:
    """A sign test, on the questions where just one of the two has the first tag right."""
    wins, losses = len(_right(one) - _right(other)), len(_right(other) - _right(one))
    if wins < losses:
        return comparison(other, one)
    if wins - losses <= 2 * sqrt(wins + losses):
        return "Neither model is clearly better: any gap between their first tags could be chance."
    return (
        f"The better model here is {one.label}. It alone has the first tag right on {counted(wins, 'question')}, "
        f"against {losses:,} for {other.label}."
    )


def _right(evaluation: Evaluation) -> set[int]:
    pairs = enumerate(zip(evaluation.truths, evaluation.rankings, strict=True))
    return {question for question, (truth, ranking) in pairs if ranking and ranking[0].name in truth}
