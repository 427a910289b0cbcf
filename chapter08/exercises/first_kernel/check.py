from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        values = integers(rng, n)
        out = Output("int32", [3 * value for value in values])
        yield Case({"out": out, "in": Input("int32", values), "n": n}, grid, block)
