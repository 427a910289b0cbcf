from collections.abc import Iterator, Mapping
from fractions import Fraction
from random import Random

from warpbook.exercise import Case, Output, Values, blocks_for, float32


def window(start: float, stop: float, n: int, first: int, count: int) -> Case:
    step = (Fraction(stop) - Fraction(start)) / (n - 1)
    exact = [float(Fraction(start) + i * step) for i in range(first, first + count)]

    def ends_on_stop(outputs: Mapping[str, Values]) -> str | None:
        if first + count < n or outputs["out"][-1] == stop:
            return None
        return f"The last point is {outputs['out'][-1]:.9g}, and must be `stop` itself."

    # Near zero, double's own rounding of the two terms is all that is left.
    out = Output("float32", exact, relative=2**-23, absolute=2**-48 * abs(stop - start))
    arguments = {"start": start, "stop": stop, "n": n, "first": first, "count": count}
    return Case({"out": out, **arguments}, blocks_for(count, 32), 32, judge=ends_on_stop)


def cases(rng: Random) -> Iterator[Case]:
    yield window(0.0, 1.0, 5, 0, 0)
    yield window(0.0, 1.0, 42, 39, 3)
    yield window(1.0, 0.0, 50, 47, 3)
    yield window(float32(-3e38), float32(3e38), 3, 0, 3)
    for n in (2, 7, 31, 32, 33, 257, 1009):
        yield window(float32(rng.uniform(-9, -1)), float32(rng.uniform(1, 9)), n, 0, n)
    for n in (2**25 + 3, 2**34 + 1):
        yield window(-1.0, 1.0, n, n // 2 - rng.randrange(1, 5), 9)
