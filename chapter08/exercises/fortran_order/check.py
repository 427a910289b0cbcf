import struct
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SHAPES, Case, Input, Output, blocks_for


def cases(rng: Random) -> Iterator[Case]:
    for rows, columns in SHAPES:
        n = rows * columns
        values = [
            -abs(x) if i % 2 == 0 else x for i, x in enumerate(rng.sample(range(-32767, 32768), n))
        ]
        data = struct.pack(f">{n}h", *(x for c in range(columns) for x in values[c::columns]))
        mistakes = {
            "Negative values come out 65,536 too large.": [x % 2**16 for x in values],
            "The two bytes are swapped.": struct.unpack(f"<{n}h", struct.pack(f">{n}h", *values)),
            "The values are still in the file's order.": struct.unpack(f">{n}h", data),
        }
        out, block = (
            Output("int32", values, columns=columns, mistakes=mistakes),
            rng.choice([24, 256]),
        )
        sizes = {"rows": rows, "columns": columns}
        yield Case(
            {"out": out, "bytes": Input("uint8", data), **sizes}, blocks_for(n, block), block
        )
