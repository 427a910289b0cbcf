import math
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        words = [0, 2**32 - 1, 1, 255, *(rng.getrandbits(rng.randint(8, 32)) for _ in range(n))][:n]
        rate = rng.choice([0.25, 1.5, 3.0])
        unit = [-math.log((word + 0.5) / 2**32) for word in words]
        short = [-math.log(((word >> 8) + 0.5) / 2**24) for word in words]
        mistakes = {
            "A higher rate makes shorter waits: divide by it.": [x * rate for x in unit],
            "The tail is cut short: keep all 32 bits.": [x / rate for x in short],
        }
        if 0 in words:
            mistakes["The word 0 has made u = 0, whose logarithm is infinite."] = [
                -math.log(word / 2**32) / rate if word else math.inf for word in words
            ]
        right = [x / rate for x in unit]
        out = Output("float32", right, absolute=1e-6, relative=1e-5, mistakes=mistakes)
        yield Case({"out": out, "words": Input("uint32", words), "rate": rate, "n": n}, grid, block)
