from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, product, small_matrix


def cases(rng: Random) -> Iterator[Case]:
    for m, n, k in [(32, 32, 0), (32, 32, 16), (32, 64, 48), (96, 64, 32)]:
        a, b = small_matrix(rng, m, k), small_matrix(rng, k, n)
        out = Output("float32", product(a, b, m, n), columns=n)
        fragments = 4 * (m // 32) * (n // 32) * (k // 16)  # of 32 sectors each
        limits = {"global_load_sectors": 36 * fragments}
        yield Case(
            {
                "out": out,
                "a": Input("float16", a),
                "b": Input("float16", b),
                "m": m,
                "n": n,
                "k": k,
            },
            (n // 32, m // 32),
            32,
            limits=limits,
            on_tensor_cores=k > 0,
        )
