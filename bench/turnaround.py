"""From a saved edit to its result, beside the time that nvcc takes only to build the same code."""

import os
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bench.measure import WARPBOOK, CannotRunError, measure, processor, verdict
from warpbook._build.toolchain import host_compiler, nvcc_version
from warpbook._exercises.catalogue import find_exercise
from warpbook._exercises.driver import driver_file
from warpbook._paths import COMMON, ROOT

ROUNDS = 9
TARGET = 0.3


def _compare(
    label: str, file: Path, ours: Sequence[str | Path], nvcc: Sequence[str | Path]
) -> None:
    original, rounds = file.read_text(encoding="utf-8"), []
    for _ in range(ROUNDS):
        # A real change each time, so that nothing comes from the cache.
        file.write_text(f"{original}\nint edit_{os.urandom(8).hex()};\n", encoding="utf-8")
        build = ["nvcc", "-arch=sm_80", *nvcc, "-o", file.with_name("built")]
        rounds.append((measure(ours), measure(build)))
    mine, theirs = (
        statistics.median(run.seconds for run in runs) for runs in zip(*rounds, strict=True)
    )
    print(
        f"{label:16}{mine:7.2f} s{theirs:7.2f} s{mine / theirs:7.2f}"
        f"{rounds[-1][0].peak_megabytes:7.0f} MB  {verdict(mine <= TARGET * theirs, str(TARGET))}"
    )


def main() -> None:
    if nvcc_version() is None:
        raise CannotRunError("the comparison needs nvcc")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # which some images set, and a student does not
    print(f"{processor()}; {host_compiler()}; nvcc {nvcc_version()}")
    print(f"{'':16}{'ours':>9}{'nvcc':>9}{'ratio':>7}{'our peak':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "small.cu"
        program.write_bytes((ROOT / "bench/simulator/kernels.cu").read_bytes())
        _compare("a small program", program, [*WARPBOOK, "run", program], [program])

        exercise = find_exercise("matrix_add")
        answer = Path(scratch) / "answer.cu"
        answer.write_bytes(exercise.solution.read_bytes())
        check = [*WARPBOOK, "check", exercise.name, "--file"]
        _compare(
            "an exercise",
            answer,
            [*check, str(answer)],
            [answer, driver_file(exercise), f"-I{COMMON}"],
        )
