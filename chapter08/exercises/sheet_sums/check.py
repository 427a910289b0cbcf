from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Output, integers


def summed(values: list[int], length: int, stride: int) -> list[int]:
    sums = list(values)
    for i in range(len(sums)):
        if i // stride % length:
            sums[i] += sums[i - stride]
    return sums


def cases(rng: Random) -> Iterator[Case]:
    shapes = [(0, 2, 3), (1, 1, 1), (1, 2, 3), (1, 3, 2), (2, 2, 3), (3, 1, 33), (97, 3, 5)]
    # A block cannot have a thread for each of 1,031 rows or columns.
    large = [(2, 67, 37), (1, 1031, 2), (1, 2, 1031), (1031, 4, 4)]
    for sheets, rows, columns in (*shapes, *large):
        values = integers(rng, sheets * rows * columns)
        across = summed(values, columns, 1)
        mistakes = {
            "Only the rows are summed.": across,
            "Only the columns are summed.": summed(values, rows, columns),
            "The sums run on from one sheet into the next.": summed(across, sheets * rows, columns),
        }
        expected = summed(across, rows, columns)
        data = Output("int32", expected, start=values, columns=columns, mistakes=mistakes)
        yield Case(
            {"data": data, "sheets": sheets, "rows": rows, "columns": columns},
            limits={"global_load_sectors": 6 * len(values)} if rows == 67 else {},
        )
