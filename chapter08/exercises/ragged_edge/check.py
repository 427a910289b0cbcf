from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for, product, small_matrix


def cases(rng: Random) -> Iterator[Case]:
    for m, n, k in [
        (1, 1, 1),
        (2, 3, 0),
        (2, 4, 3),
        (17, 5, 16),
        (3, 33, 18),
        (32, 16, 64),
        (37, 21, 35),
    ]:
        a, b = small_matrix(rng, m, k), small_matrix(rng, k, n)
        out = Output("float32", product(a, b, m, n), columns=n)
        yield Case(
            {
                "out": out,
                "a": Input("float16", a),
                "b": Input("float16", b),
                "m": m,
                "n": n,
                "k": k,
            },
            (blocks_for(n, 16), blocks_for(m, 16)),
            32,
            on_tensor_cores=k > 0,
        )
