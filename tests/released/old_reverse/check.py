from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, covering_launches, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        values = integers(rng, n)
        pieces = (values[start : start + block] for start in range(0, n, block))
        data = Output("int32", [x for piece in pieces for x in reversed(piece)], start=values)
        yield Case({"data": data, "n": n}, grid, block)
