import itertools
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output


def count_case(rng: Random, size: int, grid: int, block: int, limits: Mapping[str, int]) -> Case:
    text, wanted = bytes(rng.choices(b"0123,,\n", k=size)), rng.choice(b",\n")
    before = rng.randrange(1, 100)
    mistakes = {"Add to the count; do not replace it.": [text.count(wanted)]}
    count = Output("int32", [before + text.count(wanted)], start=[before], mistakes=mistakes)
    arguments = {"size": size, "wanted": wanted}
    note = f"the count starts at {before}"
    return Case(
        {"count": count, "text": Input("uint8", text), **arguments},
        grid,
        block,
        note,
        limits=limits,
    )


def cases(rng: Random) -> Iterator[Case]:
    for size, (grid, block) in itertools.product(SIZES, [(1, 32), (5, 64)]):
        yield count_case(rng, size, grid, block, {})
    warps, size = 8, 16_411
    limits = {
        "global_atomic_requests": 2 * warps,
        "global_load_sectors": 2 * size // 32,
        "shared_requests": 32 * warps,
    }
    yield count_case(rng, size, 2, 32 * warps // 2, limits)
