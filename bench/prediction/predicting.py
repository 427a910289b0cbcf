"""The model's predictions for the cases."""

from collections.abc import Iterable
from pathlib import Path

from bench.prediction.recording import Case, cases_in
from warpbook._build.program import Program
from warpbook._build.ptx import ptx_runtime
from warpbook._cores import on_all_cores
from warpbook._errors import UserError
from warpbook._predict.cards import Card
from warpbook._predict.constants import cached_constants
from warpbook._predict.model import NoPrediction, Prediction, predict
from warpbook._process import Limits
from warpbook._run.devices import PTX_ENGINE
from warpbook._run.execute import Run, SimOptions, build, run_built


def _predict_program(source: Path, card: Card) -> dict[Case, Prediction]:
    """No case needs another's results, so every launch is only sampled."""
    program = Program((source,))
    executable = build(program, PTX_ENGINE)
    constants = cached_constants(executable, card)
    options = SimOptions(memory_mib=4096, constants=constants, largest_launch=0)
    outcome = run_built(
        executable, program, PTX_ENGINE, Run(Limits(output_bytes=2**20), sim=options)
    )
    if outcome.status:
        raise UserError(f"{source}: {outcome.failure}")
    predictions = {}
    for case, launch in zip(cases_in(outcome.ended.stdout), outcome.report.launches, strict=True):
        if isinstance(predicted := predict(launch, card), NoPrediction):
            raise UserError(f"{case}: {predicted.reason}")
        predictions[case] = predicted
    return predictions


def predict_cases(sources: Iterable[Path], card: Card) -> dict[Case, Prediction]:
    ptx_runtime()
    with on_all_cores(lambda source: _predict_program(source, card), sources) as programs:
        return {case: x for predictions in programs for case, x in predictions.items()}
