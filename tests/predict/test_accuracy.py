"""The model, held to the times that real cards gave. No GPU is needed."""

import pytest

from bench.prediction.accuracy import accuracy_of
from bench.prediction.predicting import predict_cases
from bench.prediction.recording import HELD_OUT, TUNING, Case, recorded_times
from warpbook._predict.cards import shipped_card


@pytest.mark.nvcc
@pytest.mark.parametrize(
    ("card", "sources"),
    [
        pytest.param("h100", HELD_OUT, id="h100, held out"),
        pytest.param("h100", TUNING, id="h100, tuning", marks=pytest.mark.sweep),
        pytest.param("h200", HELD_OUT, id="h200, held out", marks=pytest.mark.sweep),
    ],
)
def test_predictions_are_near_the_recorded_times(card, sources):
    predicted = {k: x.microseconds for k, x in predict_cases(sources, shipped_card(card)).items()}
    result = accuracy_of(predicted, recorded_times(card))
    assert result.cases >= 60
    assert result.pairs >= 25
    assert all(result.targets().values()), result


def test_a_poor_model_misses_every_target():
    slow, fast, other = Case("job", "slow", 1), Case("job", "fast", 1), Case("job", "fast", 2)
    result = accuracy_of({slow: 10, fast: 13, other: 1}, {slow: 30, fast: 10, other: 1})
    assert result == (3, pytest.approx(0.3), [slow], 1, [(fast, slow)])
    assert not any(result.targets().values())
