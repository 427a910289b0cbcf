from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for, product, small_matrix


def cases(rng: Random) -> Iterator[Case]:
    for m, n, k in [(16, 16, 0), (16, 16, 16), (16, 32, 16), (32, 16, 48), (48, 80, 32)]:
        a, b = small_matrix(rng, m, k), small_matrix(rng, k, n)
        mistakes = {"`b` is read transposed.": product(a, b, m, n, transposed_b=True)}
        narrow = [b[j // n // 16 * 16 * n + j // n % 16 * 16 + j % n] for j in range(k * n)]
        mistakes["The leading dimension of `b` is `n`, not 16."] = product(a, narrow, m, n)
        out = Output("float32", product(a, b, m, n), columns=n, mistakes=mistakes)
        yield Case(
            {
                "out": out,
                "a": Input("float16", a),
                "b": Input("float16", b),
                "m": m,
                "n": n,
                "k": k,
            },
            blocks_for(m * n // 256, 4),
            128,
            on_tensor_cores=k > 0,
        )
