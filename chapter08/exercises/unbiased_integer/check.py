from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, Values, blocks_for, uneven


def draws_case(rng: Random, n: int, size: int) -> Case:
    def judge(outputs: Mapping[str, Values]) -> str | None:
        values = [int(value) for value in outputs["out"]]
        if stray := [value for value in values if not 0 <= value < size]:
            return f"{stray[0]} is not from 0 to {size - 1}."
        if n < 1000:
            return None
        if problem := uneven([3 * value // size for value in values], range(3)):
            return f"The draws are biased: of the range's thirds, number {problem}."
        problem = uneven([value % 6 for value in values], range(6))
        return problem and f"The draws are biased: dividing by 6, the remainder {problem}."

    block = rng.choice([24, 256])
    sizes = {"n": n, "range": size, "key": rng.getrandbits(64)}
    return Case(
        {"out": Output("int64", length=n), **sizes}, blocks_for(n, block), block, judge=judge
    )


def cases(rng: Random) -> Iterator[Case]:
    for n, size in [(0, 6), (1, 1), (31, 2), (33, 2**31), (257, 2**32 - 1)]:
        yield draws_case(rng, n, size)
    # Multiples of 6. The last rejects nearly half of all words, so one retry is not enough.
    for n, size in [(1500, 6), (3000, 3 * 2**30), (12_000, 2_600_000_004)]:
        yield draws_case(rng, n, size)
