import math
from collections.abc import Callable, Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, Values, blocks_for, float32


def rounded(values: Values, bits: int, whole: Callable[[float], int]) -> list[float]:
    places = (2.0 ** (math.frexp(x)[1] - 1 - bits) for x in values)
    return [math.copysign(whole(abs(x) / p) * p, x) for x, p in zip(values, places, strict=True)]


def cases(rng: Random) -> Iterator[Case]:
    for bits, n in [(1, 0), (2, 3), (7, 33), (10, 257), (22, 31)]:
        ties = [1 + (2 * k + 1) / 2 ** (bits + 1) for k in (0, 1, 2**bits - 1)]
        others = (rng.uniform(-1, 1) * 2.0 ** rng.randint(-30, 30) for _ in range(n))
        values = [*ties, -ties[0], -ties[1], 0, *map(float32, [1 + 0.75 / 2**bits, *others])]
        mistakes = {
            "The bits are cut off, not rounded.": rounded(values, bits, math.floor),
            "Every tie goes up.": rounded(values, bits, lambda x: math.floor(x + 0.5)),
            "Every tie goes down.": rounded(values, bits, lambda x: math.ceil(x - 0.5)),
        }
        out = Output("float32", rounded(values, bits, round), mistakes=mistakes)
        yield Case(
            {"out": out, "in": Input("float32", values), "n": len(values), "fraction_bits": bits},
            blocks_for(len(values), 24),
            24,
        )
