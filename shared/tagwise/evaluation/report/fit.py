"""Reads a verdict from a network's training and validation curves."""

from dataclasses import dataclass

STILL_FALLING = 0.01  # The validation loss's fall in the last epoch, as a share of it.
WIDE_GAP = 1.3  # Validation loss over training loss.
REBOUND = 1.05  # The last validation loss over the lowest.


@dataclass(frozen=True)
class Verdict:
    name: str
    reason: str


def judge_fit(loss: list[float], val_loss: list[float]) -> Verdict:
    if len(val_loss) < 2:
        return Verdict("No verdict", "It takes two epochs to see a trend.")
    lowest = min(val_loss)
    epoch = val_loss.index(lowest) + 1
    if lowest > WIDE_GAP * loss[epoch - 1]:
        return Verdict(
            "Overfitting",
            f"At its lowest, in epoch {epoch}, the validation loss is {lowest:.3g} against a training loss of "
            f"{loss[epoch - 1]:.3g}. More questions should help.",
        )
    if val_loss[-1] > REBOUND * lowest and loss[-1] < loss[epoch - 1]:
        return Verdict(
            f"Overfitting after epoch {epoch}",
            f"The validation loss then rose by {val_loss[-1] / lowest - 1:.0%} while the training loss fell. "
            "Training keeps the weights of the best epoch.",
        )
    if epoch == len(val_loss) and lowest < (1 - STILL_FALLING) * val_loss[-2]:
        return Verdict(
            "Underfitting",
            f"The validation loss still fell by {1 - lowest / val_loss[-2]:.1%} in the last epoch. "
            "Longer training should help.",
        )
    if min(loss) >= (1 - STILL_FALLING) * loss[0]:
        return Verdict("Underfitting", "The training loss hardly fell: the network learnt little from these questions.")
    return Verdict(
        "Good fit",
        f"The validation loss levels off at {lowest:.3g} in epoch {epoch}, beside a training loss of "
        f"{loss[epoch - 1]:.3g}.",
    )
