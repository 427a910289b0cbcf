from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in (shape for shape in (*SHAPES, (101, 5)) if shape[1]):
        steps = [0 if row == 2 else 2.0 ** rng.randint(-9, 9) for row in range(rows)]
        in_steps: list[float] = []
        for row, step in enumerate(steps):
            # None is near a tie, and in every other row the largest is negative.
            line = [rng.randint(-126, 126) + rng.choice([-0.25, 0.25]) for _ in range(columns)]
            line[rng.randrange(columns)] = 127 if row % 2 else -127
            in_steps += line if step else [0] * columns
        values = [x * steps[i // columns] for i, x in enumerate(in_steps)]
        mistakes = {"The codes are cut towards 0, not rounded.": [int(x) for x in in_steps]}
        codes = Output("int8", [round(x) for x in in_steps], columns=columns, mistakes=mistakes)
        outputs = {"steps": Output("float32", steps, relative=1e-6), "codes": codes}
        yield Case(
            {**outputs, "in": Input("float32", values), "rows": rows, "columns": columns},
            blocks_for(rows, 24),
            24,
        )
