"""The fills of fills.cu in PyTorch, into a tensor that exists, and timed in the same way."""

from collections.abc import Callable

import torch

from bench.torch_timing import check_mean, median_seconds

BYTES = 2**30
COLUMNS = 16384


def measure(type_name: str) -> None:
    dtype = getattr(torch, type_name)
    n = BYTES // dtype.itemsize
    out = torch.empty(n, dtype=dtype, device="cuda")
    matrix = out.view(-1, COLUMNS)
    # Each fill, and what its values must average.
    fills: dict[str, tuple[Callable[[], object], float]] = {
        "zeros": (out.zero_, 0),
        "ones": (lambda: out.fill_(1), 1),
        "full": (lambda: out.fill_(37), 37),
        "arange": (lambda: torch.arange(-5, 3 * n - 5, 3, out=out), 1.5 * (n - 1) - 5),
        "linspace": (lambda: torch.linspace(0, 1000, n, out=out), 500),
        "eye": (lambda: torch.eye(*matrix.shape, out=matrix), 1 / COLUMNS),
    }
    for name, (fill, mean) in fills.items():
        out.fill_(float("nan"))
        fill()
        check_mean(name, out, mean, 1e-6 * mean)
        print(f"{name} {type_name} {BYTES / median_seconds(fill) / 1e9:.0f} GB/s")


if __name__ == "__main__":
    measure("float32")
    measure("float64")
