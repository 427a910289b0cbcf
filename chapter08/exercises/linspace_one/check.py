from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, covering_launches


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        start, stop = (value / 4 for value in rng.sample([*range(-99, 0), *range(1, 99)], 2))
        span = stop - start
        mistakes = {
            "A single value is `start`, not `stop`.": [stop],
            "It never reaches `stop`: n points have n - 1 gaps.": [
                start + i * span / n for i in range(n)
            ],
        }
        values = [start + i * span / max(1, n - 1) for i in range(n)]
        out = Output(
            "float32", values, absolute=2**-20 * (abs(start) + abs(stop)), mistakes=mistakes
        )
        yield Case({"out": out, "start": start, "stop": stop, "n": n}, grid, block)
