"""The simulator's engines beside each other and beside Oclgrind, and their scaling."""

import re
import shutil
import statistics
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bench.measure import WARPBOOK, CannotRunError, Measured, measure, processor, verdict
from warpbook._build.toolchain import host_compiler
from warpbook._build.toolkit import find_nvcc
from warpbook._errors import UserError

HERE = Path(__file__).parent
SOURCE, PTX = ("--engine=source",), ("--engine=ptx", "--jobs=1")
BLOCK, MILLION, OCLGRIND_THREADS = 256, 2**20, 2**17
OVER_OCLGRIND = {(SOURCE, "vector_add"): 75, (SOURCE, "block_sums"): 25, (PTX, "vector_add"): 200}
PTX_OVER_SOURCE, SAMPLED_SECONDS = 5, 5


def _ours(kernel: str, threads: int, options: Sequence[str] = SOURCE) -> Measured:
    return measure([*WARPBOOK, "run", *options, HERE / "kernels.cu", "--", kernel, str(threads)])


def _launch_seconds(run: Measured) -> float:
    return float(re.findall(r"(?m)^[\d.]+$", run.output)[-1])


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
    for kernel in ("vector_add", "block_sums"):
        for threads in (MILLION, 10 * MILLION):
            runs = [_ours(kernel, threads) for _ in range(3)]
            seconds = statistics.median(map(_launch_seconds, runs))
            peak = runs[-1].peak_megabytes
            print(f"{kernel:12}{threads:12,} threads{seconds:7.2f} s{peak:7,.0f} MB")


def _rate(kernel: str, threads: int, options: Sequence[str]) -> float:
    return threads / _launch_seconds(_ours(kernel, threads, options))


def _compare(name: str, ours: Callable[[], float], peer: Callable[[], float], target: int) -> None:
    # In turn, so that a slow spell of the machine falls on both.
    rounds = [(ours(), peer()) for _ in range(7)]
    our_rate, peers_rate = map(statistics.median, zip(*rounds, strict=True))
    met = verdict(our_rate >= target * peers_rate, str(target))
    print(f"{name:32}{our_rate:12,.0f}{peers_rate:12,.0f}{our_rate / peers_rate:7.1f}  {met}")


def _ptx_engine() -> None:
    print(f"\n{'threads a second, on one core':32}{'PTX':>12}{'source':>12}{'ratio':>7}")
    for kernel, threads in (("tiled_matmul", 256**2), ("block_sums", MILLION)):
        rate = partial(_rate, kernel, threads)
        _compare(kernel, partial(rate, PTX), partial(rate, SOURCE), PTX_OVER_SOURCE)
    print()
    for races, jobs in (("all", 1), ("all", 2), ("sampled", 1), ("sampled", 2)):
        options = ("--engine=ptx", f"--races={races}", f"--jobs={jobs}")
        runs = [_ours("tiled_matmul", 1024**2, options) for _ in range(3)]
        seconds = statistics.median(run.seconds for run in runs)
        met = verdict(seconds <= SAMPLED_SECONDS, f"{SAMPLED_SECONDS} s")
        has_target = (races, jobs) == ("sampled", 2)
        print(f"1024^3 matmul {' '.join(options[1:]):26}{seconds:6.2f} s  {met * has_target}")


def main() -> None:
    print(f"{processor()}; {host_compiler()}")
    _scaling()
    if find_nvcc() is None:
        raise CannotRunError("the PTX engine needs nvcc (`make toolkit`)")
    _ptx_engine()
    if shutil.which("oclgrind-kernel") is None:
        raise CannotRunError("the comparison needs Oclgrind (sudo apt install oclgrind)")
    print(f"\n{'threads a second, on one core':32}{'ours':>12}{'Oclgrind':>12}{'ratio':>7}")
    for (options, kernel), target in OVER_OCLGRIND.items():
        ours = partial(_rate, kernel, MILLION, options)
        _compare(f"{kernel} {options[0]}", ours, partial(_oclgrind_rate, kernel), target)
