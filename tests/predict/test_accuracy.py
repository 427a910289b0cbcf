"""The model, held to the times that real cards gave. No GPU is needed."""

import re

import pytest

from bench.prediction.accuracy import accuracy_of
from bench.prediction.predicting import predict_cases
from bench.prediction.recording import HELD_OUT, TUNING, Case, recorded_times
from warpbook._book.labs import find_lab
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


@pytest.mark.nvcc
@pytest.mark.sweep
@pytest.mark.parametrize(("lab", "ladder", "size"), [("05", "fill", 16384), ("14", "tensor", 4096)])
def test_the_lessons_show_their_ladders_real_figures(lab, ladder, size):
    table = find_lab(lab).lesson.read_text().partition("| predicted | measured |")[2]
    rows = re.findall(r"\| ([\d.]+) ms \| ([\d.]+) ms \|", table.partition("\n\n")[0])
    cases = predict_cases([x for x in TUNING if x.stem == f"{ladder}_ladder"], shipped_card())
    measured = recorded_times("h100")
    real = [t for k, x in cases.items() if k.size == size for t in (x.microseconds, measured[k])]
    assert [1000 * float(time) for row in rows for time in row] == pytest.approx(real, rel=0.03)
