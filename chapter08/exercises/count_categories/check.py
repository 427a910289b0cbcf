import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, integers


def cases(rng: Random) -> Iterator[Case]:
    for n, categories in (*itertools.product(SIZES, (3, 300)), (16_411, 7)):
        picks = [rng.randrange(categories) for _ in range(n)]
        right = [picks.count(category) for category in range(categories)]
        garbage = [1000 + value for value in integers(rng, categories)]
        # Clearing `categories` bytes clears a quarter of the ints, and the low bytes of one more.
        cleared = [8 * max(0, min(4, categories - 4 * c)) for c in range(categories)]
        left = [value >> bits << bits for value, bits in zip(garbage, cleared, strict=True)]
        mistakes = {
            "The counts were never cleared.": [sum(x) for x in zip(garbage, right, strict=True)],
            "Only the first few bytes were cleared: what does cudaMemset count in?": [
                sum(x) for x in zip(left, right, strict=True)
            ],
        }
        counts = Output("int32", right, start=garbage, mistakes=mistakes)
        sizes = {"categories": categories, "n": n}
        yield Case({"counts": counts, "picks": Input("int32", picks), **sizes})
