import itertools
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, Values, blocks_for, integers, uneven


def bias(hands: list[tuple[float, ...]], deck: list[int]) -> str | None:
    if len(deck) <= 4:
        problem = uneven(hands, list(itertools.permutations(deck)))
        return problem and f"the order {problem}"
    problem = uneven([hand.index(deck[0]) for hand in hands], range(len(deck)))
    return problem and f"for the first card, position {problem}"


def shuffle_case(rng: Random, rows: int, length: int) -> Case:
    deck = integers(rng, length)

    def judge(outputs: Mapping[str, Values]) -> str | None:
        hands = [tuple(outputs["cards"][r * length : (r + 1) * length]) for r in range(rows)]
        for number, hand in enumerate(hands):
            if sorted(hand) != sorted(deck):
                return f"Row {number} is {list(hand)}, which is no permutation of {deck}."
        if rows < 1000:
            return None
        if problem := bias(hands, deck):
            return f"The shuffle is biased: {problem}."
        same = outputs["cards"] == outputs["next_seed"]
        return "The next seed gives the very same shuffles: use `seed`." if same else None

    cards = Output("int32", length=rows * length, start=deck * rows)
    sizes = {"rows": rows, "length": length, "seed": rng.randrange(1000)}
    block = rng.choice([24, 256])
    grid = blocks_for(rows, block)
    warps = 2 * grid * blocks_for(block, 32)  # of both launches
    one_pass = {"global_store_requests": 3 * length * warps}  # 2 will do
    limits = one_pass if rows >= 1000 else {}
    return Case(
        {"cards": cards, "next_seed": cards, **sizes}, grid, block, judge=judge, limits=limits
    )


def cases(rng: Random) -> Iterator[Case]:
    small = [(0, 3), (3, 0), (1, 1), (2, 5), (31, 7), (33, 2), (257, 3)]
    for rows, length in [*small, (1500, 2), (3000, 3), (6000, 4), (2500, 11)]:
        yield shuffle_case(rng, rows, length)
