import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, (grid, block) in itertools.product(SIZES, [(1, 1), (3, 5), (4, 64)]):
        before, values = integers(rng, n), integers(rng, n)
        after = [a + b for a, b in zip(before, values, strict=True)]
        mistakes = {
            "Each thread took only its first element.": after[: grid * block]
            + before[grid * block :],
            "It holds `in` alone: add to the total, do not replace it.": values,
        }
        total = Output("int32", after, start=before, mistakes=mistakes)
        # A sector holds 8 elements. With a piece for each thread, a store uses only 2 of them.
        shared_out = {"global_store_requests": n // 8, "global_store_sectors": n // 4}
        yield Case(
            {"total": total, "in": Input("int32", values), "n": n},
            grid,
            block,
            limits=shared_out if n > 1000 and block > 32 else {},
        )
