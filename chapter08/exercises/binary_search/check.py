from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for, float32


def search_case(rng: Random, n: int, count: int, limits: Mapping[str, int]) -> Case:
    # Few distinct sums, so that many categories have probability 0.
    sums = sorted(float32(rng.randrange(count) / count) for _ in range(count - 1))
    awkward = [1 - 2**-24, 0.0, *rng.sample(sums, min(len(sums), 8))]
    draws = [*awkward, *(rng.getrandbits(24) / 2**24 for _ in range(n))][:n]
    ties_left = [sum(s < u for s in sums) for u in draws]
    mistakes = {"A draw that equals a sum belongs to the next category.": ties_left}
    return Case(
        {
            "out": Output("int32", [sum(s <= u for s in sums) for u in draws], mistakes=mistakes),
            "draws": Input("float32", draws),
            "n": n,
            "cumulative": Input("float32", [*sums, 1 - 2**-20]),
            "count": count,
        },
        blocks_for(n, 64),
        64,
        limits=limits,
    )


def cases(rng: Random) -> Iterator[Case]:
    for n, count in [
        (0, 3),
        (1, 1),
        (2, 2),
        (7, 3),
        (31, 4),
        (32, 7),
        (33, 33),
        (257, 256),
        (63, 257),
    ]:
        yield search_case(rng, n, count, {})
    # A binary search needs 13 loads a warp. This leaves room for four times as many.
    yield search_case(rng, 128, 4093, {"global_load_requests": 4 * 52})
