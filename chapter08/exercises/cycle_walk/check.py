from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, covering_launches


def shuffle_case(rng: Random, n: int, grid: int, block: int) -> Case:
    bits, key = max(1, (n - 1).bit_length()) + rng.randint(0, 2), rng.getrandbits(32)

    def scramble(x: int) -> int:
        for turn in range(4):
            x = (x + (key >> 8 * turn)) * 0x9E3779B9 % 2**bits
            x ^= x >> (bits // 2 + 1)
        return x

    def walk(x: int, end: int) -> int:
        while (x := scramble(x)) >= end:
            continue
        return x

    once = [scramble(i) for i in range(n)]
    mistakes = {
        "`% n` sends two numbers to one place.": [x % n for x in once],
        "One more step is not always enough.": [x if x < n else scramble(x) for x in once],
        "`n` itself is out of range.": [walk(i, n + 1) for i in range(n)],
        "Nothing has moved: take one step before testing.": range(n),
    }
    out = Output("int32", [walk(i, n) for i in range(n)], mistakes=mistakes)
    return Case({"out": out, "n": n, "bits": bits, "key": key}, grid, block)


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches((0, 1, 7, 31, 32, 33, 257, 1009)):
        yield shuffle_case(rng, n, grid, block)
