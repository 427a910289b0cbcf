from collections.abc import Callable, Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches


def table_case(rng: Random, n: int, grid: int, block: int) -> Case:
    classes = rng.choice([3, 4, 7]) if n < 255 else rng.choice([1, 33, 200])
    own = [0.0, *(rng.randint(1, 8) / 8 for _ in range(classes - 1))]
    alias = [(k + rng.randint(1, max(1, classes - 1))) % classes for k in range(classes)]
    draws = [0.0, 1 - 2**-12, *(rng.getrandbits(12) / 2**12 for _ in range(n))][:n]

    def picks(is_own: Callable[[float, float, float], bool]) -> list[int]:
        places = ((u, *divmod(u * classes, 1)) for u in draws)
        return [
            int(k) if is_own(u, height, own[int(k)]) else alias[int(k)] for u, k, height in places
        ]

    mistakes = {
        "A height equal to `own` is the alias's.": picks(lambda _, height, share: height <= share),
        "Compare the height in the column, not u itself.": picks(lambda u, _, share: u < share),
        "The column's own class is at the bottom.": picks(lambda _, height, share: height >= share),
    }
    out = Output("int32", picks(lambda _, height, share: height < share), mistakes=mistakes)
    table = {"own": Input("float32", own), "alias": Input("int32", alias)}
    note = f"own = {own}, alias = {alias}" if classes < 8 else ""
    return Case(
        {"out": out, "u": Input("float32", draws), "n": n, **table, "classes": classes},
        grid,
        block,
        note,
    )


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches():
        yield table_case(rng, n, grid, block)
