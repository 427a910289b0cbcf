from collections.abc import Callable, Iterator, Mapping
from random import Random

from warpbook.exercise import SIZES, Case, Input, Output

PIECES = ["12", "7,", "\n", "\r\n", "\r", '"a\nb",', '"""\r"\n', '"x"\n', f'"{"y" * 33}\nz"']


def text_case(text: str, block: int, limits: Mapping[str, int]) -> Case:
    def starts(is_quoted: Callable[[int], bool], splits_crlf: bool = False) -> list[int]:
        pairs = enumerate(zip("\n" + text, text, strict=False))
        return [
            int(not is_quoted(i) and (a == "\n" or (a == "\r" and (b != "\n" or splits_crlf))))
            for i, (a, b) in pairs
        ]

    def odd_before(i: int) -> bool:
        return text.count('"', 0, i) % 2 == 1

    mistakes = {
        "A line end inside quotes starts no row.": starts(lambda _: False),
        "Count the quotes before a byte, without the byte itself.": starts(
            lambda i: odd_before(i + 1)
        ),
        "CRLF is one line end.": starts(odd_before, splits_crlf=True),
    }
    out = Output("int32", starts(odd_before), mistakes=mistakes)
    note = f"text = {text!r}" if len(text) < 40 else ""
    return Case(
        {"is_start": out, "text": Input("uint8", text.encode()), "size": len(text)},
        1,
        block,
        note,
        limits=limits,
    )


def cases(rng: Random) -> Iterator[Case]:
    for text in ("1\r\n2", '"\n"\n1'):
        yield text_case(text, 32, {})
    for size in SIZES:
        text = '"a",' + "".join(rng.choices(PIECES, k=size))
        # A warp needs 2 and 32. Counting alone averages 500, and one thread doing it all 32 and 32.
        limits = {"global_load_requests": 8 * 32, "shared_requests": 64 * 32}
        yield text_case(text[:size], size + rng.randint(1, 15), limits if size > 1000 else {})
