from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in SHAPES:
        values = [rng.randint(1, 999) / 2 for _ in range(rows * columns)]
        height, width = (-(-length // 16) * 16 for length in (rows, columns))
        padded = [
            values[row * columns + column] if row < rows and column < columns else 0
            for row in range(height)
            for column in range(width)
        ]
        flat = values + [0] * (len(padded) - len(values))
        mistakes = {"The zeros must follow each row, not only the last.": flat}
        out = Output("float16", padded, columns=max(1, width), mistakes=mistakes)
        yield Case(
            {"out": out, "in": Input("float32", values), "rows": rows, "columns": columns},
            blocks_for(len(padded), 96),
            96,
        )
