from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, Values, blocks_for


def mixed(x: Values, mean: Values, factor: Values, *, overwrite: bool = False) -> Values:
    d, result = len(mean), list(x)
    source = result if overwrite else x
    for i in range(len(x)):
        r = i % d
        result[i] = mean[r] + sum(factor[r * d + c] * source[i - r + c] for c in range(d))
    return result


def cases(rng: Random) -> Iterator[Case]:
    def quarters(count: int) -> list[float]:
        """Small enough for every sum to be exact, in any order."""
        return [rng.choice([-1, 1]) * rng.randint(1, 12) / 4 for _ in range(count)]

    for rows, d in [(0, 2), (1, 1), (1, 2), (2, 3), (3, 2), (31, 4), (33, 7), (257, 3), (2, 67)]:
        x, mean = quarters(rows * d), quarters(d)
        factor = [
            abs(v) if i % d == i // d else v * (i % d < i // d)
            for i, v in enumerate(quarters(d * d))
        ]
        transposed = [factor[i % d * d + i // d] for i in range(d * d)]
        diagonal = [v * (i % d == i // d) for i, v in enumerate(factor)]
        mistakes = {
            "Later coordinates read earlier ones that are already replaced.": mixed(
                x, mean, factor, overwrite=True
            ),
            "The factor is read transposed.": mixed(x, mean, transposed),
            "Only the diagonal counts: is the factor read transposed?": mixed(x, mean, diagonal),
            "The mean is missing.": mixed(x, [0] * d, factor),
        }
        out = Output("float32", mixed(x, mean, factor), start=x, columns=d, mistakes=mistakes)
        inputs = {"mean": Input("float32", mean), "factor": Input("float32", factor)}
        block = rng.choice([24, 256])
        note = f"mean = {mean}, factor = {factor}" if d <= 2 else ""
        yield Case({"x": out, **inputs, "rows": rows, "d": d}, blocks_for(rows, block), block, note)
