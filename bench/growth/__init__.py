"""How the whole of `warpbook run` grows with jobs that make many runtime calls."""

import statistics
from pathlib import Path

from bench.measure import WARPBOOK, measure, processor, verdict
from warpbook._build.toolchain import host_compiler

JOBS = Path(__file__).with_name("jobs.cu")
USUAL_SIZES = {
    "launches": 10_000,
    "malloc_and_free": 3_000,
    "leaked_buffers": 3_000,
    "large_buffers": 300,  # of 64 MiB each
    "one_large_buffer": 200,  # MiB
    "async_calls": 2_000,
    "streams": 3_000,
    "busy_streams": 3_000,
    "events": 3_000,
}
ROUNDS = 9  # a ratio divides by a difference of some 0.2 s, which magnifies noise
MOST_GROWTH = 12  # ten, with room for noise
MOST_FOR_PROFILE = 2


def _in_turn(*runs: tuple[str, ...]) -> list[tuple[float, float]]:
    """Each run's median seconds and peak memory. A slow spell of the machine falls on them all."""
    rounds = [[measure([*WARPBOOK, "run", JOBS, *run]) for run in runs] for _ in range(ROUNDS)]
    return [
        (statistics.median(x.seconds for x in results), results[-1].peak_megabytes)
        for results in zip(*rounds, strict=True)
    ]


def _growth(job: str, size: int) -> None:
    (idle, _), (time, peak), (time_10, peak_10) = _in_turn(
        *(("--", job, str(n)) for n in (1, size, 10 * size))
    )
    # Starting up would flatter the ratio, so it is taken off, unless it is nearly all there is.
    start_up = idle if time > 1.25 * idle else 0
    slower, larger = (time_10 - start_up) / (time - start_up), peak_10 / peak
    met = verdict(max(slower, larger) <= MOST_GROWTH, str(MOST_GROWTH))
    print(
        f"{job:18}{size:8,}{time:7.2f} s{peak:5.0f} MB{time_10:9.2f} s{peak_10:5.0f} MB"
        f"{slower:7.1f}{larger:8.1f}  {met}"
    )


def main() -> None:
    print(f"{processor()}; {host_compiler()}")
    for flags in ((), ("--profile",)):
        measure([*WARPBOOK, "run", JOBS, *flags, "--", "launches", "1"])  # builds it
    print(f"{'':18}{'size':>8}{'at that size':>17}{'at ten times it':>19}{'time':>7}{'memory':>8}")
    for job, size in USUAL_SIZES.items():
        _growth(job, size)

    print(f"\n{'launches':>8}{'plain':>9}{'--profile':>11}{'ratio':>7}")
    for size in (USUAL_SIZES["launches"], 10 * USUAL_SIZES["launches"]):
        job_and_size = ("--", "launches", str(size))
        (plain, _), (profiled, _) = _in_turn(job_and_size, ("--profile", *job_and_size))
        met = verdict(profiled <= MOST_FOR_PROFILE * plain, str(MOST_FOR_PROFILE))
        print(f"{size:8,}{plain:7.2f} s{profiled:9.2f} s{profiled / plain:7.1f}  {met}")
