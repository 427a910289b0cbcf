"""The part of a page that shows predicted times."""

from warpbook._predict.launches import Predictions
from warpbook._predict.model import Prediction
from warpbook._predict.roofline import draw_roofline, is_on_roofline
from warpbook._predict.wording import details_of, heading_of, repeats, summary_of, title_of
from warpbook._report.facts import Record

_MOST_SHOWN = 30


def describe_predictions(predictions: Predictions) -> tuple[Record, str]:
    """The page's data, and its roofline, on which the launches have their numbers in the list."""
    groups = repeats(predictions.launches)
    listed = groups[:_MOST_SHOWN]
    points = {
        str(number): x
        for number, group in enumerate(listed, 1)
        if isinstance(x := group[0].predicted, Prediction) and is_on_roofline(x)
    }
    notes = [heading_of(predictions)]
    if len(points) < len(listed):
        notes.append("The roofline shows only launches that do floating-point arithmetic.")
    if len(listed) < len(groups):
        notes.append(f"Only the first {_MOST_SHOWN} kinds of launch are listed.")
    launches = [
        [title_of(group), summary_of(group), "\n".join(details_of(group[0], predictions.card))]
        for group in listed
    ]
    return {"note": " ".join(notes), "launches": launches}, draw_roofline(points, predictions.card)
