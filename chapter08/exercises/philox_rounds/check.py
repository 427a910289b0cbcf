from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, Values, covering_launches, philox


def blocks(counters: list[int], key0: int, key1: int, rounds: int = 10) -> Values:
    key = key1 % 2**32 << 32 | key0 % 2**32
    rows = (counters[i : i + 4] for i in range(0, len(counters), 4))
    return [word for row in rows for word in philox(row, key, rounds)]


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches((0, 1, 2, 7, 31, 33, 257)):
        counters = [rng.getrandbits(32) for _ in range(4 * n)]
        key0, key1 = rng.getrandbits(32), rng.getrandbits(32)
        mistakes = {
            "That is nine rounds.": blocks(counters, key0, key1, 9),
            "That is eleven rounds.": blocks(counters, key0, key1, 11),
            "Step the keys after each round, not before it.": blocks(
                counters, key0 + 0x9E3779B9, key1 + 0xBB67AE85
            ),
        }
        out = Output("uint32", blocks(counters, key0, key1), mistakes=mistakes)
        keys = {"key0": key0, "key1": key1}
        yield Case({"out": out, "counters": Input("uint32", counters), **keys, "n": n}, grid, block)
