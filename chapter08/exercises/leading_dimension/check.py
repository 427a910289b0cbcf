from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, product, small_matrix


def cases(rng: Random) -> Iterator[Case]:
    for m, n, k in [(16, 16, 16), (16, 16, 32), (16, 32, 16), (32, 16, 48), (48, 80, 32)]:
        a, b = small_matrix(rng, m, k), small_matrix(rng, k, n)
        mistakes = {"That is `a` times `b` as it lies, not transposed.": product(a, b, m, n)}
        expected = product(a, b, m, n, transposed_b=True)
        out = Output("float32", expected, columns=n, mistakes=mistakes)
        yield Case(
            {
                "out": out,
                "a": Input("float16", a),
                "b": Input("float16", b),
                "m": m,
                "n": n,
                "k": k,
            },
            (n // 16, m // 16),
            32,
            on_tensor_cores=True,
        )
