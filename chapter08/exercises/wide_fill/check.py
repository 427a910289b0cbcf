import itertools
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, integers


def ramp_case(rng: Random, n: int, offset: int, limits: Mapping[str, int]) -> Case:
    start = rng.randrange(1, 100)
    before = [-float(value) for value in integers(rng, offset + n + 3)]
    after = [*before[:offset], *(float(start + i) for i in range(n)), *before[offset + n :]]
    buffer = Output("float32", after, start=before)
    arguments = {"offset": offset, "n": n, "start": start}
    return Case({"buffer": buffer, **arguments}, note="out = buffer + offset", limits=limits)


def cases(rng: Random) -> Iterator[Case]:
    for n, offset in itertools.product((0, 1, 2, 4, 7, 33, 1025), range(4)):
        yield ramp_case(rng, n, offset, {})
    yield ramp_case(rng, 16_411, 1, {})
    for offset in (0, 3):
        n = 4099  # 33 warp-wide stores of float4, against 65 of float2
        limits = {"global_store_requests": 48, "global_store_sectors": n // 8 * 3 // 2}
        yield ramp_case(rng, n, offset, limits)
