"""An exercise's limit on predicted time. docs/writing-exercises.md states it."""

from warpbook._predict.launches import Predictions
from warpbook._predict.model import NoPrediction, Prediction
from warpbook._predict.wording import render_predictions, time_text

SLACK = 1.25  # for the model's error


def counted_microseconds(predictions: Predictions) -> float | NoPrediction:
    """Without the cost of the first launch itself, which would hide the rest in a small case."""
    total = 0.0
    for timed in predictions.launches:
        if not isinstance(timed.predicted, Prediction):
            return timed.predicted
        total += timed.predicted.microseconds
    return max(0.001, total - predictions.card["launch_microseconds"])


def objection_to_time(predictions: Predictions, solution: float, limit: float) -> str | None:
    """For the largest case, whose values are right. It goes on from "but"."""
    time = counted_microseconds(predictions)
    if isinstance(time, NoPrediction):
        problem = "the exercise limits the predicted time, and this answer has none."
    elif time > limit * SLACK * solution:
        problem = (
            f"it is predicted to be too slow.\nBeyond the cost of one launch it takes "
            f"{time_text(time)}, which is {time / solution:.1f} times the solution's "
            f"{time_text(solution)}. The limit is {limit * SLACK:.3g} times, with slack for the "
            "model's error."
        )
    else:
        return None
    return f"{problem}\n\n{render_predictions(predictions)}"
