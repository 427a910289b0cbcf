from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, integers


def cases(rng: Random) -> Iterator[Case]:
    for n in (*SIZES, 1024, 1025, 5003):
        values = integers(rng, n)
        out = Output("int32", [-value for value in values])
        yield Case({"out": out, "in": Input("int32", values), "n": n})
