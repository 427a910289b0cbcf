from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Output, blocks_for


def eye(rows: int, columns: int, offset: int) -> list[float]:
    return [float(column - row == offset) for row in range(rows) for column in range(columns)]


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in SHAPES:
        for offset in (
            0,
            rng.randint(1, max(1, columns - 1)),
            -rng.randint(1, max(1, rows - 1)),
            2**32,
        ):
            mistakes = {
                "The diagonal has moved the wrong way.": eye(rows, columns, -offset),
                "A row is `columns` long: divide by that.": eye(columns, rows, offset),
            }
            out = Output("float32", eye(rows, columns, offset), columns=columns, mistakes=mistakes)
            block = rng.choice([24, 256])
            arguments = {"rows": rows, "columns": columns, "offset": offset}
            yield Case({"out": out, **arguments}, blocks_for(rows * columns, block), block)
