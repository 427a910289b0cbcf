from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        values, offset = integers(rng, n), rng.randint(1, 99)
        out = Output("int32", [value + offset for value in values])
        yield Case(
            {"out": out, "in": Input("int32", values), "offset": offset, "n": n}, grid, block
        )
