import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for


def fields_case(text: str, block: int) -> Case:
    rows = text.splitlines()
    starts = [0, *itertools.accumulate(len(row) + 1 for row in rows)][: len(rows)]
    mistakes = {
        "An empty row, or a comma at the end of one, starts no field.": [
            row.count(",") + 1 for row in rows
        ],
        "An empty field is a field too.": [sum(map(bool, row.split(","))) for row in rows],
    }
    right = [len(row.removesuffix(",").split(",")) if row else 0 for row in rows]
    return Case(
        {
            "fields": Output("int32", right, mistakes=mistakes),
            "starts": Input("int32", starts),
            "rows": len(rows),
            "text": Input("uint8", text.encode()),
            "size": len(text),
        },
        blocks_for(len(rows), block),
        block,
        f"text = {text!r}" if len(text) < 40 else "",
    )


def cases(rng: Random) -> Iterator[Case]:
    for text in ("", "\n", "7", ",", "1,2\n", "1,2,\n", "1,,3\n", "1,2\n\n3,4,5"):
        yield fields_case(text, 32)
    for count, block in itertools.product((31, 32, 33, 257), (24, 256)):
        rows = ["".join(rng.choices("12.5-,,", k=rng.randrange(12))) for _ in range(count - 1)]
        yield fields_case("\n".join([*rows, rng.choice(["8,9", "8,9\n"])]), block)
