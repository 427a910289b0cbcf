"""From a saved edit to its result, beside the time that nvcc takes only to build the same code."""

import os
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bench.measure import WARPBOOK, CannotRunError, Measured, measure, processor, verdict
from warpbook._build.second_opinion import SWITCH
from warpbook._build.toolchain import host_compiler
from warpbook._build.toolkit import nvcc_version, required_nvcc
from warpbook._exercises.catalogue import find_exercise
from warpbook._exercises.driver import driver_file
from warpbook._paths import COMMON, ROOT

ROUNDS = 9
TARGET = 0.3  # with nvcc's own step left out
STEPS = ("-ptx", "-cubin", "-cuda", "-c")


def _compare(
    label: str, file: Path, ours: Sequence[str | Path], nvcc: Sequence[str | Path]
) -> None:
    original, rounds = file.read_text(encoding="utf-8"), []

    def after_an_edit(*, asks_nvcc: bool) -> Measured:
        # A real change each time, so that nothing comes from the cache.
        file.write_text(f"{original}\nint edit_{os.urandom(8).hex()};\n", encoding="utf-8")
        return measure(["env", f"{SWITCH}={int(asks_nvcc)}", *ours])

    build = [required_nvcc().path, "-arch=sm_80", *nvcc, "-o", file.with_name("built")]
    for _ in range(ROUNDS):
        rounds.append(
            (after_an_edit(asks_nvcc=False), after_an_edit(asks_nvcc=True), measure(build))
        )
    mine, asking, theirs = (
        statistics.median(run.seconds for run in runs) for runs in zip(*rounds, strict=True)
    )
    print(
        f"{label:16}{mine:7.2f} s{theirs:7.2f} s{mine / theirs:7.2f}"
        f"{asking:11.2f} s{asking / theirs:7.2f}"
        f"{rounds[-1][0].peak_megabytes:7.0f} MB  {verdict(mine <= TARGET * theirs, str(TARGET))}"
    )


def _steps(answer: Path) -> None:
    """What each way of asking nvcc would cost."""
    command = [*required_nvcc().command("sm_90"), f"-I{COMMON}", str(answer), "-o", f"{answer}.out"]
    rounds = [[measure([*command, step]).seconds for step in STEPS] for _ in range(ROUNDS)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    times = (f"{step} {seconds:.2f} s" for step, seconds in zip(STEPS, medians, strict=True))
    print(f"nvcc's steps on that answer: {', '.join(times)}")


def main() -> None:
    if nvcc_version() is None:
        raise CannotRunError("the comparison needs nvcc")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # which some images set, and a student does not
    print(f"{processor()}; {host_compiler()}; nvcc {nvcc_version()}")
    print(
        f"{'':16}{'ours':>9}{'nvcc':>9}{'ratio':>7}{'asking nvcc':>13}{'ratio':>7}{'our peak':>10}"
    )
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
        _steps(answer)
