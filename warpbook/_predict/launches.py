"""The predictions for all of a run's launches, and their JSON."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from warpbook._paths import shown
from warpbook._predict.cards import Card
from warpbook._predict.measuring import Timing
from warpbook._predict.model import NoPrediction, Prediction, predict
from warpbook._report import Launch
from warpbook._report.facts import Record


class Timed(NamedTuple):
    launch: Launch
    predicted: Prediction | NoPrediction
    measured: float | None  # in microseconds, on a real GPU

    def to_json(self) -> Record:
        predicted = self.predicted
        if isinstance(predicted, NoPrediction):
            fields: Record = {"predicted_microseconds": None, "bound": None, "blame": []}
        else:
            fields = {
                "predicted_microseconds": round(predicted.microseconds, 3),
                "bound": predicted.bound,
                "blame": [
                    {"file": shown(location.file), "line": location.line, "share": round(share, 3)}
                    for location, share in predicted.blame
                ],
            }
        reason = predicted.reason if isinstance(predicted, NoPrediction) else None
        return fields | {"no_prediction_because": reason, "measured_microseconds": self.measured}


class Predictions(NamedTuple):
    card: Card
    launches: list[Timed]
    gpu: str  # that the measured times are from, if there are any


def _measured(launches: Sequence[Launch], timings: Sequence[Timing]) -> list[float | None]:
    """A GPU does not time the launches of graphs or of kernels, so those are left without."""
    by_shape = defaultdict(list)
    for timing in reversed(timings):
        by_shape[timing.shape].append(timing.microseconds)
    counts = Counter(launch.shape for launch in launches)
    paired = {shape: times for shape, times in by_shape.items() if len(times) == counts[shape]}
    return [paired[x.shape].pop() if x.shape in paired else None for x in launches]


def predict_all(
    launches: Sequence[Launch], card: Card, timings: Sequence[Timing] = (), gpu: str = ""
) -> Predictions:
    known: dict[Hashable, Prediction | NoPrediction] = {}

    def predict_once(launch: Launch) -> Prediction | NoPrediction:
        """Records with the same text are one object, so a loop's launches are known by theirs."""
        if (key := (launch.shape, *map(id, launch.timing))) not in known:
            known[key] = predict(launch, card)
        return known[key]

    pairs = zip(launches, _measured(launches, timings), strict=True)
    return Predictions(card, [Timed(x, predict_once(x), time) for x, time in pairs], gpu)
