"""Times PyTorch as lab::median_seconds times our kernels."""

import statistics
from collections.abc import Callable

import torch


def median_seconds(work: Callable[[], object]) -> float:
    samples = []
    for _ in range(11):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        work()
        start.record()
        for _ in range(5):
            work()
        stop.record()
        stop.synchronize()
        samples.append(start.elapsed_time(stop) / 1e3 / 5)
    return float(statistics.median(samples))


def check_mean(name: str, values: torch.Tensor, mean: float, tolerance: float) -> None:
    if not abs(values.mean(dtype=torch.float64).item() - mean) <= tolerance:
        raise SystemExit(f"PyTorch's {name} gave wrong values")
