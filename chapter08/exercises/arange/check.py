from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, covering_launches, float32


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        start, step = rng.randrange(-400, 400) / 8, float32(rng.choice([0.1, -0.7, 2.5, -3.25]))
        out = Output(
            "float32",
            [start + i * step for i in range(n)],
            absolute=2**-22 * (abs(start) + n * abs(step)),  # fused or not, either is right
            mistakes={"It begins one step late.": [start + (i + 1) * step for i in range(n)]},
        )
        yield Case({"out": out, "start": start, "step": step, "n": n}, grid, block)
