import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, philox, substream_key


def walk(seed: int, path: int, steps: int) -> list[int]:
    key = substream_key(seed, path)
    words = (philox([k // 4, 0, 0, 0], key)[k % 4] for k in range(steps))
    return list(itertools.accumulate(2 * (word % 2) - 1 for word in words))


def cases(rng: Random) -> Iterator[Case]:
    sizes = [(0, 3, 3), (1, 5, 5), (2, 9, 9), (2, 3, 30), (4, 7, 20), (7, 5, 15), (601, 3, 800)]
    for paths, steps, budget in (*sizes, (4099, 4, 20_000)):
        seed = rng.randrange(1000)
        rows = [walk(seed, path, steps) for path in range(paths)]
        repeated = [x for path in range(paths) for x in rows[path % (budget // steps)]]
        mistakes = {"Every batch repeats the first one.": repeated}
        out = Output("int32", [x for row in rows for x in row], columns=steps, mistakes=mistakes)
        yield Case({"out": out, "paths": paths, "steps": steps, "budget": budget, "seed": seed})
