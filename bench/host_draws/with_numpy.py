"""The fills of host_draws.cpp with NumPy's default generator."""

import statistics
import timeit
from functools import partial

import numpy as np

if __name__ == "__main__":
    rng, out = np.random.default_rng(42), np.empty(2**24, np.float32)
    for name, fill, variance in (
        ("uniform", rng.random, 1 / 12),
        ("normal", rng.standard_normal, 1),
    ):
        times = timeit.repeat(partial(fill, dtype=np.float32, out=out), number=1, repeat=11)
        if not abs(out.var() / variance - 1) < 0.01:
            raise SystemExit(f"NumPy's {name} gave wrong values")
        print(f"{name} {out.size / statistics.median(times) / 1e6:.0f} M/s")
