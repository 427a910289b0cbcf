"""The times that a GPU gave the cases. They are kept, to test the model with no GPU."""

import csv
import statistics
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from bench.measure import measure
from warpbook._build.program import Program
from warpbook._cores import on_all_cores
from warpbook._predict.measuring import Timing, build_timed, collecting_timings

HERE = Path(__file__).parent
# The model may be changed to suit the first, and never to suit the second.
TUNING, HELD_OUT = sorted(HERE.glob("tuning/*.cu")), sorted(HERE.glob("held_out/*.cu"))
REPEATS = 7


class Case(NamedTuple):
    job: str
    version: str
    size: int


def cases_in(output: str) -> list[Case]:
    """One for each launch."""
    lines = (line.split("\t") for line in output.splitlines() if line.count("\t") == 2)
    return [Case(job, version, int(size)) for job, version, size in lines]


def measure_all(architecture: str) -> dict[Case, float]:
    times = {}
    with on_all_cores(
        lambda x: build_timed(Program((x,)), architecture), TUNING + HELD_OUT
    ) as building:
        executables = list(building)
    for executable in executables:
        timings: list[Timing] = []
        with collecting_timings(timings) as environment:
            settings = (f"{name}={value}" for name, value in environment.items())
            output = measure(["env", *settings, f"REPEATS={REPEATS}", executable]).output
        for case, runs in groupby(zip(cases_in(output), timings, strict=True), lambda x: x[0]):
            times[case] = statistics.median(timing.microseconds for _, timing in runs)
    return times


def write_times(card: str, times: dict[Case, float]) -> None:
    with (HERE / f"{card}.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(*Case._fields, "microseconds"), *((*case, time) for case, time in times.items())]
        csv.writer(file, lineterminator="\n").writerows(rows)


def recorded_times(card: str) -> dict[Case, float]:
    with (HERE / f"{card}.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {Case(job, version, int(size)): float(time) for job, version, size, time in rows}
