from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import SHAPES, Case, Output


def table_case(rows: int, columns: int, limits: Mapping[str, int]) -> Case:
    values = [100 * row + column for row in range(rows) for column in range(columns)]
    out = Output("int32", values, columns=columns)
    return Case({"out": out, "rows": rows, "columns": columns}, limits=limits)


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in (*SHAPES, (rng.randrange(257, 300), 3), (3, rng.randrange(257, 300))):
        yield table_case(rows, columns, {})
    rows, columns = rng.randrange(175, 185), 96
    yield table_case(rows, columns, {"global_store_sectors": rows * columns // 8 * 3 // 2})
