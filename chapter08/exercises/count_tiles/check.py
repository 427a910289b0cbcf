import math
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for


def count(shape: tuple[int, ...], tile: tuple[int, ...] = (16, 8, 16)) -> int:
    return math.prod(-(-length // side) for length, side in zip(shape, tile, strict=True))


def cases(rng: Random) -> Iterator[Case]:
    singles = [(256, 128, 512), (1, 1, 1), (17, 9, 40), (5, 3, 0), (2**20,) * 3, (2**31 - 1, 9, 1)]
    many = [tuple(rng.randrange(300) for _ in range(3)) for _ in range(131)]
    for shapes in (*([tuple(shape)] for shape in singles), many):
        mistakes = {"The tile is 8 wide in n.": [count(shape, (16, 16, 16)) for shape in shapes]}
        out = Output("int64", [count(shape) for shape in shapes], mistakes=mistakes)
        sizes = {name: Input("int32", [x[axis] for x in shapes]) for axis, name in enumerate("mnk")}
        note = f"m, n, k = {shapes[0]}" if len(shapes) == 1 else ""
        yield Case(
            {"out": out, **sizes, "shapes": len(shapes)}, blocks_for(len(shapes), 24), 24, note
        )
