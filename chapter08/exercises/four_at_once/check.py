from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Output, philox


def cases(rng: Random) -> Iterator[Case]:
    for n in (*SIZES, 4, 1025, 4099, 16_411):
        key = rng.getrandbits(64)
        words = [word for t in range(n // 4 + 1) for word in philox([t, 0, 0, 0], key)]
        out = Output("float32", [(word >> 8) / 2**24 for word in words[:n]])
        warps = n // 128 + 1
        # The solution takes under 200 steps a warp, and four Philoxes a pack over 500.
        limits = {"global_store_requests": warps + 8, "warp_steps": 350 * warps}
        yield Case({"out": out, "n": n, "key": key}, limits=limits if n == 4099 else {})
