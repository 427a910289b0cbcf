"""The paths of paths.cu in PyTorch, in place wherever it allows."""

import math
from collections.abc import Callable

import torch

from bench.torch_timing import check_mean, median_seconds


def _gbm() -> None:
    paths, steps, mu, sigma = 2**20, 256, 0.05, 0.2
    out = torch.empty(paths, steps, device="cuda")

    def draw() -> torch.Tensor:
        return out.normal_(1 + mu / steps, sigma / math.sqrt(steps)).cumprod_(1)

    check_mean("GBM", draw()[:, -1], math.exp(mu), 2e-3)
    print(f"GBM {1e3 * median_seconds(draw):.4f} ms")


def _noise() -> None:
    paths, n, hurst = 1024, 65536, 0.7
    k = torch.arange(n + 1, dtype=torch.float64, device="cuda")
    half = ((k + 1) ** (2 * hurst) - 2 * k ** (2 * hurst) + (k - 1).abs() ** (2 * hurst)) / 2
    weights = (torch.fft.fft(torch.cat([half, half[1:-1].flip(0)])).real / (2 * n)).sqrt().float()
    one_sided = weights[: n + 1] / math.sqrt(2)
    one_sided[0], one_sided[n] = weights[0], weights[n]
    out = torch.empty(paths, n, device="cuda")

    def normals(count: int, scale: torch.Tensor) -> torch.Tensor:
        z = torch.randn(count, len(scale), 2, device="cuda")
        return torch.view_as_complex(z.mul_(scale[:, None]))

    def in_pairs() -> None:
        both = torch.view_as_real(torch.fft.fft(normals(paths // 2, weights)))
        out.view(-1, 2, n).copy_(both[:, :n].transpose(1, 2))

    def singly() -> None:
        out.copy_(torch.fft.irfft(normals(paths, one_sided), norm="forward")[:, :n])

    def checked_seconds(draw: Callable[[], None]) -> float:
        out.fill_(math.nan)
        draw()
        check_mean("noise", out * out, 1, 5e-3)
        check_mean("noise", out[:, 1:] * out[:, :-1], half[1].item(), 5e-3)
        return median_seconds(draw)

    print(f"noise {1e3 * min(map(checked_seconds, (in_pairs, singly))):.4f} ms")


if __name__ == "__main__":
    _gbm()
    _noise()
