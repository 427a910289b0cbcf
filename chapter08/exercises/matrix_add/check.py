import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for, integers


def cases(rng: Random) -> Iterator[Case]:
    for (rows, columns), block in itertools.product(SHAPES, [(32, 8), (3, 5)]):
        values, bias = integers(rng, rows * columns), integers(rng, columns)
        sums = [value + bias[i % columns] for i, value in enumerate(values)]
        by_column = [value + bias[i // rows] for i, value in enumerate(values)]
        mistakes = {"This is what a matrix stored column after column would need.": by_column}
        yield Case(
            {
                "out": Output("int32", sums, columns=columns, mistakes=mistakes),
                "in": Input("int32", values),
                "bias": Input("int32", bias),
                "rows": rows,
                "columns": columns,
            },
            (blocks_for(columns, block[0]), blocks_for(rows, block[1])),
            block,
        )
