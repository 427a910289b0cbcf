from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        count = rng.choice([1, 2, 5]) if n < 7 else rng.choice([3, 4, 7])
        sums = sorted(rng.randrange(1, 16) / 16 for _ in range(count - 1))
        if count > 2:
            sums[0] = 0.0  # a category that must never be picked
        cumulative = [*sums, 1 - 2**-20]
        awkward = [0.0, 1 - 2**-24, *sums]
        draws = [*awkward, *(rng.getrandbits(24) / 2**24 for _ in range(n))][:n]
        mistakes = {
            "A draw that equals a sum belongs to the next category.": [
                sum(s < u for s in sums) for u in draws
            ],
            "A draw above the last sum belongs to the last category.": [
                sum(s <= u for s in cumulative) for u in draws
            ],
        }
        yield Case(
            {
                "out": Output(
                    "int32", [sum(s <= u for s in sums) for u in draws], mistakes=mistakes
                ),
                "draws": Input("float32", draws),
                "n": n,
                "cumulative": Input("float32", cumulative),
                "count": count,
            },
            grid,
            block,
            f"cumulative = [{', '.join(f'{s:.6g}' for s in cumulative)}]",
        )
