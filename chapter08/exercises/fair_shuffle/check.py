import itertools
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, Values, blocks_for, integers, uneven


def shuffle_case(rng: Random, rows: int, length: int) -> Case:
    deck = integers(rng, length)

    def judge(outputs: Mapping[str, Values]) -> str | None:
        hands = [tuple(outputs["cards"][r * length : (r + 1) * length]) for r in range(rows)]
        for number, hand in enumerate(hands):
            if sorted(hand) != sorted(deck):
                return f"Row {number} is {list(hand)}, which is no permutation of {deck}."
        if rows < 1000:
            return None
        if length <= 4:
            problem = uneven(hands, list(itertools.permutations(deck)))
            return problem and f"The shuffle is biased: the order {problem}."
        problem = uneven([hand.index(deck[0]) for hand in hands], range(length))
        return problem and f"The shuffle is biased: for the first card, position {problem}."

    cards = Output("int32", length=rows * length, start=deck * rows)
    sizes = {"rows": rows, "length": length, "seed": rng.randrange(1000)}
    block = rng.choice([24, 256])
    grid = blocks_for(rows, block)
    one_pass = {"global_store_requests": 3 * length * grid * blocks_for(block, 32)}  # 2 will do
    return Case(
        {"cards": cards, **sizes}, grid, block, judge=judge, limits=one_pass if rows >= 1000 else {}
    )


def cases(rng: Random) -> Iterator[Case]:
    small = [(0, 3), (3, 0), (1, 1), (2, 5), (31, 7), (33, 2), (257, 3)]
    for rows, length in [*small, (1500, 2), (3000, 3), (6000, 4), (2500, 11)]:
        yield shuffle_case(rng, rows, length)
