import itertools
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, Values, blocks_for, uneven

THREADS = 4096
SEEDS = 1000


def in_range(outputs: Mapping[str, Values]) -> str | None:
    stray = next((u for draws in outputs.values() for u in draws if not 0 <= u < 1), None)
    return None if stray is None else f"{stray} is not in [0, 1)."


def dependence(draws: Values, others: Values) -> Iterator[str]:
    """Four calls of `uneven`, at 1e-10 each. Chance fails the other tests far more rarely."""
    first, second = draws[0::2], draws[1::2]
    rows = set(zip(first, second, strict=True))
    if len(rows) < THREADS - 2:
        yield f"{THREADS:,} threads have too few different streams: {len(rows):,}."
    bits = [int(u * 2**24) for u in second]
    linear = sum(bits[t] ^ bits[t + 1] == bits[t + 2] ^ bits[t + 3] for t in range(0, THREADS, 4))
    if linear > 3:
        yield f"In {linear:,} groups of four threads the draws XOR to zero: the seeding is linear."
    shared = len(rows & set(zip(others[0::2], others[1::2], strict=True)))
    if shared > 2:
        yield f"{shared:,} streams turn up again with the next seed, as `seed + thread` would."
    if any(draws[2 * t + 2 : 2 * t + 4] == others[2 * t : 2 * t + 2] for t in range(SEEDS)):
        yield "Swapping the seed and the thread gives the same stream: treat the two differently."

    if problem := uneven([int(u * 16) for u in first], range(16)):
        start = ", ".join(f"{u:.6f}" for u in first[:4])
        yield f"First draws ({start}, ...) are not uniform: of 16 equal bins, number {problem}."
    for name, a, b in (
        ("Neighbouring threads' first draws", first[0::2], first[1::2]),
        ("A thread's two draws", first, second),
        ("The draws of this seed and of the next", first, others[0::2]),
    ):
        quarters = [(int(u * 4), int(v * 4)) for u, v in zip(a, b, strict=True)]
        if problem := uneven(quarters, list(itertools.product(range(4), repeat=2))):
            yield f"{name} are related: the pair of quarters {problem}."


def independent(outputs: Mapping[str, Values]) -> str | None:
    return in_range(outputs) or next(dependence(outputs["out"], outputs["next_seed"]), None)


def cases(rng: Random) -> Iterator[Case]:
    runs = [(n, rng.randrange(SEEDS), 24, in_range) for n in (0, 1, 31, 33, 257)]
    runs += [(THREADS, 0, 256, independent), (THREADS, rng.randrange(1, SEEDS), 24, independent)]
    for n, seed, block, judge in runs:
        out = Output("float32", length=2 * n, columns=2)
        arguments = {"seed": seed, "n": n}
        yield Case(
            {"out": out, "next_seed": out, **arguments}, blocks_for(n, block), block, judge=judge
        )
