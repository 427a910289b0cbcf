import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Output, blocks_for, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, block in itertools.product(SIZES, [5, 256]):
        values, grid = integers(rng, n), blocks_for(n, block)
        parts = [values[k * block : (k + 1) * block] for k in range(grid)]
        sums = [total for part in parts for total in itertools.accumulate(part)]
        exclusive = [total - value for total, value in zip(sums, values, strict=True)]
        mistakes = {"Each sum must include its own element.": exclusive}
        data = Output("int32", sums, start=values, mistakes=mistakes)
        totals = Output("int32", [sum(part) for part in parts])
        # A warp needs 27 and 1. A plain loop averages 140, and one thread doing it all 64.
        most = 48 * 8 * grid
        limits = {"shared_requests": most, "global_load_requests": most // 4}
        is_large = n > 1000 and block == 256
        yield Case(
            {"data": data, "n": n, "totals": totals}, grid, block, limits=limits if is_large else {}
        )
