"""Runs a program once more, on a real GPU, so that measured times stand beside the predicted."""

from dataclasses import replace

from warpbook._build.program import Program
from warpbook._errors import CompileError
from warpbook._predict.cards import Card
from warpbook._predict.launches import Predictions, predict_all
from warpbook._predict.measuring import Timing, build_timed, collecting_timings
from warpbook._process import run_process
from warpbook._run.devices import Device
from warpbook._run.execute import Outcome, Run
from warpbook._terminal import tell

_OUTPUT_BYTES = 2**26


def _time_on_gpu(program: Program, architecture: str, run: Run) -> list[Timing]:
    timings: list[Timing] = []
    command = [str(build_timed(program, architecture)), *run.arguments]
    limits = replace(run.limits, output_bytes=_OUTPUT_BYTES, echoes=False, memory_mib=None)
    with collecting_timings(timings) as environment:
        run_process(command, limits, environment, run.cwd)
    return timings


def predictions_for(
    outcome: Outcome, card: Card, program: Program, run: Run, gpu: Device
) -> Predictions:
    """`gpu` may be the simulator, which measures nothing. No GPU gets a faulty program."""
    timings = []
    if gpu.gpu_architecture is not None and not outcome.report.findings:
        try:
            timings = _time_on_gpu(program, gpu.gpu_architecture, run)
        except CompileError as error:
            tell(f"warpbook: nothing was measured, since nvcc fails for this GPU:\n{error}")
    return predict_all(outcome.report.launches, card, timings, gpu.description if timings else "")
