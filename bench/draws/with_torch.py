"""The draws of distributions.cu and sampling.cu in PyTorch."""

import math
from collections.abc import Callable
from functools import partial

import torch

from bench.torch_timing import check_mean, median_seconds

BYTES, DRAWS = 2**30, 2**26


def _fill(name: str, type_name: str, fill: Callable[[torch.Tensor], object], mean: float) -> None:
    dtype = getattr(torch, type_name)
    out = torch.full([BYTES // dtype.itemsize], -9, dtype=dtype, device="cuda")
    fill(out)
    check_mean(name, out, mean, 1e-3 * max(1, mean))
    print(f"{name} {type_name} {BYTES / median_seconds(lambda: fill(out)) / 1e9:.0f} GB/s")


def _sample(name: str, draw: Callable[[], torch.Tensor], mean: float) -> None:
    check_mean(name, draw(), mean, 1e-3 * mean)
    print(f"{name} {1e3 * median_seconds(draw):.4f} ms")


def main() -> None:
    for type_name in ("float32", "float64"):
        _fill("uniform", type_name, lambda out: out.uniform_(), 0.5)
        _fill("normal", type_name, lambda out: out.normal_(), 0)
    _fill("lognormal", "float32", lambda out: out.log_normal_(0, 1), math.exp(0.5))
    _fill("exponential", "float32", lambda out: out.exponential_(), 1)
    _fill("bernoulli", "float32", lambda out: out.bernoulli_(0.3), 0.3)
    _fill("uniform_int", "int32", lambda out: out.random_(0, 1000), 499.5)

    mean, upper = torch.arange(1.0, 5.0, device="cuda"), torch.ones(4, 4, device="cuda").triu()
    z = torch.empty(BYTES // 16, 4, device="cuda")
    _fill(
        "multivariate",
        "float32",
        lambda out: torch.addmm(mean, z.normal_(), upper, out=out.view(-1, 4)),
        2.5,
    )

    for classes in (3, 1000, 2**20):
        numbers = torch.arange(classes, device="cuda")
        weights = (1 + numbers % 7).float()
        draw = partial(torch.multinomial, weights, DRAWS, replacement=True)
        _sample(f"categorical {classes}", draw, ((numbers * weights).sum() / weights.sum()).item())
    _sample("permutation", partial(torch.randperm, DRAWS, device="cuda"), DRAWS / 2)


if __name__ == "__main__":
    main()
