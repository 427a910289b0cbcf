from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, integers


def cases(rng: Random) -> Iterator[Case]:
    # The last needs more than 1,024 blocks of 256.
    for n in (*SIZES, 1024, 1025, 5003, 2**18 + 3):
        values = (integers(rng, min(n, 5003)) * 53)[:n]
        out = Output("int32", [-value for value in values])
        yield Case({"out": out, "in": Input("int32", values), "n": n})
