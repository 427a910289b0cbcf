from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, covering_launches, integers


def cases(rng: Random) -> Iterator[Case]:
    for length, grid, block in covering_launches(2 * n for n in SIZES if n):
        n = length // 2
        lags = integers(rng, n + 1)
        out_and_back = lags + lags[n - 1 : 0 : -1]
        mistakes = {
            "The middle entry is 0: it must be the covariance at lag n.": [
                value * (k != n) for k, value in enumerate(out_and_back)
            ],
            "The way back is one place off: lag 0 appears only once.": lags[:n] + lags[n - 1 :: -1],
        }
        row = Output("int32", out_and_back, mistakes=mistakes)
        yield Case({"row": row, "covariance": Input("int32", lags), "n": n}, grid, block)
