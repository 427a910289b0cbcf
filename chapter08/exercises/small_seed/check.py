import itertools
from collections.abc import Iterator
from random import Random

from warpbook.exercise import Case, Input, Output, covering_launches

GOLDEN_BITS, MASK = 0x9E3779B97F4A7C15, 2**64 - 1


def stream(state: int) -> Iterator[float]:
    while True:
        state ^= state << 13 & MASK
        state ^= state >> 7
        state ^= state << 17 & MASK
        yield (state >> 40) / 2**24


def draws(states: list[int], first: int = 0) -> list[float]:
    return [u for state in states for u in itertools.islice(stream(state), first, first + 4)]


def cases(rng: Random) -> Iterator[Case]:
    for n, grid, block in covering_launches((0, 1, 2, 31, 33, 257)):
        seeds = [42, 0, *(rng.getrandbits(rng.choice([10, 31, 63])) for _ in range(n))][:n]
        mistakes = {
            "The seed is used as the state, unmixed.": draws(seeds),
            "Discarding a draw is another stream, and seed 0 stays 0 for ever.": draws(seeds, 1),
            "The constant is added, not XORed.": draws([s + GOLDEN_BITS & MASK for s in seeds]),
            "OR loses bits of the seed, where XOR keeps all.": draws(
                [s | GOLDEN_BITS for s in seeds]
            ),
        }
        out = Output(
            "float32", draws([s ^ GOLDEN_BITS for s in seeds]), columns=4, mistakes=mistakes
        )
        note = f"seeds start with {seeds[:2]}" if seeds else ""
        yield Case({"out": out, "seeds": Input("int64", seeds), "n": n}, grid, block, note)
