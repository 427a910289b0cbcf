import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for, integers


def cases(rng: Random) -> Iterator[Case]:
    for paths, steps in (*SHAPES, (64, 96), (131, 5)):
        moves = integers(rng, paths * steps)
        sums = [x for path in range(paths) for x in itertools.accumulate(moves[path::paths])]
        ideal = len(sums) // 8
        limits = {"global_store_sectors": 3 * ideal // 2, "global_load_sectors": 3 * ideal // 2}
        limits["shared_bank_conflicts"] = ideal // 4
        out = Output("int32", sums, columns=max(1, steps))
        yield Case(
            {"out": out, "moves": Input("int32", moves), "paths": paths, "steps": steps},
            blocks_for(paths, 32),
            32,
            limits=limits if paths == 64 else {},
        )
