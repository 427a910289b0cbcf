import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output, blocks_for


def cases(rng: Random) -> Iterator[Case]:
    texts = ["", "\n", "7", "\n\n", "1,2\n3,4", "1,2\n3,4\n"]
    for size, last in itertools.product(SIZES[4:], "5\n"):
        texts.append("".join(rng.choices("0123456789,,\n\n", k=size - 1)) + last)
    for text in texts:
        mistakes = {
            "That counts newlines, and the last row has none.": [text.count("\n")],
            "That is one too many: no row starts at the very end.": [text.count("\n") + 1],
            "An empty line is a row too.": [len(text.split())],
        }
        rows = Output("int32", [len(text.splitlines())], start=[0], mistakes=mistakes)
        block = rng.choice([32, 256])
        yield Case(
            {"rows": rows, "text": Input("uint8", text.encode()), "size": len(text)},
            blocks_for(len(text), block),
            block,
            f"text = {text!r}" if len(text) < 40 else f"text ends in {text[-3:]!r}",
        )
