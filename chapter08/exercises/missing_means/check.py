import math
from collections.abc import Iterator
from functools import reduce
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for, float32, integers


def table_case(rng: Random, rows: int, columns: int, table: list[float]) -> Case:
    fallback = rng.randrange(-99, 0) / 4
    present = [[x for x in table[c::columns] if not math.isnan(x)] for c in range(columns)]
    mistakes = {
        "Divide by the values that are there, not by `rows`.": [
            sum(x) / rows if x else fallback for x in present
        ],
        "A sum in float has lost the small values.": [
            reduce(lambda a, b: float32(a + b), x) / len(x) if x else fallback for x in present
        ],
    }
    right = [sum(x) / len(x) if x else fallback for x in present]
    means = Output("float32", right, relative=2**-22, mistakes=mistakes)
    sizes = {"rows": rows, "columns": columns, "fallback": fallback}
    note, block = f"table = {table}" if len(table) <= 8 else "", rng.choice([24, 256])
    return Case(
        {"means": means, "table": Input("float32", table), **sizes},
        blocks_for(columns, block),
        block,
        note,
    )


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in (*SHAPES, (3, 1031)):
        table = [
            math.nan if i % 5 == 1 else x / 4 for i, x in enumerate(integers(rng, rows * columns))
        ]
        yield table_case(rng, rows, columns, table)
    yield table_case(rng, 4, 2, [2.0**30, 0.0, 1.0, 0.0, 3.0, 6.0, -(2.0**30), math.nan])
