"""Lab 14's ladder on the roofline, drawn as the viewer draws it."""

from pathlib import Path

from bench.prediction.predicting import predict_cases
from bench.prediction.recording import HERE
from warpbook._predict.cards import shipped_card
from warpbook._predict.roofline import draw_roofline


def draw_ladder(path: Path) -> None:
    card = shipped_card()
    cases = predict_cases([HERE / "tuning" / "tensor_ladder.cu"], card)
    steps = (predicted for case, predicted in cases.items() if case.size == 4096)
    picture = draw_roofline({str(number): x for number, x in enumerate(steps, 1)}, card)
    path.write_text(picture.replace("<svg ", '<svg style="background: white" '), "utf-8")
