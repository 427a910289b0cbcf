"""The simulator's scaling, and its speed beside Oclgrind's, both with all checks on."""

import re
import shutil
import statistics
import tempfile
from pathlib import Path

from bench.measure import WARPBOOK, CannotRunError, Measured, measure, processor, verdict
from warpbook._build.toolchain import host_compiler
from warpbook._errors import UserError

HERE = Path(__file__).parent
TARGETS = {"vector_add": 75, "block_sums": 25}
BLOCK, MILLION, OCLGRIND_THREADS = 256, 2**20, 2**17


def _ours(kernel: str, threads: int) -> Measured:
    return measure([*WARPBOOK, "run", HERE / "kernels.cu", "--", kernel, str(threads)])


def _launch_seconds(run: Measured) -> float:
    return float(run.output.split()[-1])


def _oclgrind_seconds(kernel: str, threads: int, *, check_values: bool = False) -> float:
    outputs, value = (threads, 2) if kernel == "vector_add" else (threads // BLOCK, BLOCK)
    ones = f"<size={4 * threads} fill=1>"
    out = f"<size={4 * outputs} noinit{' dump' if check_values else ''}>"
    arguments = [ones, ones, out, f"<size=4> {threads}"] if kernel == "vector_add" else [ones, out]
    with tempfile.NamedTemporaryFile("w", suffix=".sim") as job:
        job.write(
            "\n".join(["kernels.cl", kernel, f"{threads} 1 1", f"{BLOCK} 1 1", *arguments, ""])
        )
        job.flush()
        run = measure(["oclgrind-kernel", "--data-races", "--uninitialized", job.name], cwd=HERE)
    if check_values and re.findall(r"\] = (\S+)", run.output) != [str(value)] * outputs:
        raise UserError(f"Oclgrind gave wrong values:\n{run.output}")
    return run.seconds


def _oclgrind_rate(kernel: str) -> float:
    """Its start-up and compiler are timed on a single block, and taken off."""
    start_up = _oclgrind_seconds(kernel, BLOCK, check_values=True)
    return (OCLGRIND_THREADS - BLOCK) / (_oclgrind_seconds(kernel, OCLGRIND_THREADS) - start_up)


def _scaling() -> None:
    for kernel in TARGETS:
        for threads in (MILLION, 10 * MILLION):
            runs = [_ours(kernel, threads) for _ in range(3)]
            seconds = statistics.median(map(_launch_seconds, runs))
            peak = runs[-1].peak_megabytes
            print(f"{kernel:12}{threads:12,} threads{seconds:7.2f} s{peak:7,.0f} MB")


def main() -> None:
    print(f"{processor()}; {host_compiler()}")
    _scaling()
    if shutil.which("oclgrind-kernel") is None:
        raise CannotRunError("the comparison needs Oclgrind (sudo apt install oclgrind)")
    print(f"\n{'threads a second':16}{'ours':>12}{'Oclgrind':>10}{'ratio':>7}")
    for kernel, target in TARGETS.items():
        # In turn, so that a slow spell of the machine falls on both.
        rounds = [
            (MILLION / _launch_seconds(_ours(kernel, MILLION)), _oclgrind_rate(kernel))
            for _ in range(7)
        ]
        ours, peer = map(statistics.median, zip(*rounds, strict=True))
        met = verdict(ours >= target * peer, str(target))
        print(f"{kernel:16}{ours:12,.0f}{peer:10,.0f}{ours / peer:7.0f}  {met}")
