import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, philox


def window(rng: Random, n: int, first: int, grid: int, block: int) -> Case:
    key, elements = rng.getrandbits(64), range(first, first + n)

    def word(number: int, lane: int) -> int:
        return philox([number % 2**32, number >> 32, 0, 0], key)[lane % 4]

    mistakes = {
        "Four elements share a counter: it is e / 4.": [word(e, 0) for e in elements],
        "The window must begin at `first`.": [word(i // 4, i) for i in range(n)],
        "The word is e % 4, not i % 4.": [word(e // 4, e - first) for e in elements],
        "The counter's high bits are lost.": [word(e // 4 % 2**32, e) for e in elements],
    }
    out = Output("uint32", [word(e // 4, e) for e in elements], mistakes=mistakes)
    return Case({"out": out, "n": n, "first": first, "key": key}, grid, block)


def cases(rng: Random) -> Iterator[Case]:
    for n, (grid, block) in itertools.product((0, 1, 2, 7, 33, 257), [(1, 1), (3, 5), (2, 128)]):
        yield window(
            rng, n, 0 if n < 7 else 4 * rng.randrange(1000) + rng.randint(1, 3), grid, block
        )
    yield window(rng, 1031, 2, 5, 32)
    yield window(rng, 9, 2**34 - 5, 1, 32)
