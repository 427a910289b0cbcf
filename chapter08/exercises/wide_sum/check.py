import operator
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for


def cases(rng: Random) -> Iterator[Case]:
    for rows, k, spike in [(0, 3, 1), (1, 2, 1), (2, 5, 300), (101, 7, 400), (2, 5000, 1)]:
        a, b = ([rng.randint(4, 8) / 4 for _ in range(rows * k)] for _ in range(2))
        for row in range(rows):
            a[row * k] = b[row * k] = spike
        products = list(map(operator.mul, a, b))
        means = [sum(products[row * k : (row + 1) * k]) / k for row in range(rows)]
        inputs = {"a": Input("float16", a), "b": Input("float16", b)}
        yield Case(
            {"out": Output("float16", means, relative=2**-10), **inputs, "rows": rows, "k": k},
            blocks_for(rows, 24),
            24,
            f"each row starts with {spike} * {spike}" if spike > 1 else "",
        )
