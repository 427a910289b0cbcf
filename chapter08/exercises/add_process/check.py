import itertools
import math
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Output, philox, substream_key

BROWNIAN_TAG = 22  # docs/random.md describes the stream


def normals(seed: int, path: int) -> Iterator[float]:
    key = substream_key(seed, path)
    for block in itertools.count():
        words = philox([block, 0, 0, BROWNIAN_TAG], key)
        for first, second in (words[:2], words[2:]):
            radius = math.sqrt(-2 * math.log((first + 0.5) / 2**32)) * (-1) ** (second >> 31)
            angle = math.pi * (((second << 1) + 2**31) % 2**32 - 2**31) / 2**32
            yield from (radius * math.cos(angle), radius * math.sin(angle))


def stepped(
    m: Mapping[str, float], seed: int, paths: int, steps: int, horizon: float
) -> list[float]:
    values, dt = [], horizon / steps
    for path in range(paths):
        values.append(x := m["start"])
        for k, z in zip(range(steps), normals(seed, path), strict=False):
            drift = m["rate"] * (m["slope"] * k * dt - x)
            x += drift * dt + m["sigma"] * math.sqrt((1 + x * x) * dt) * z
            values.append(x)
    return values


def cases(rng: Random) -> Iterator[Case]:
    for paths, steps in [(1, 1), (1, 3), (2, 5), (33, 7), (3, 300), (4099, 3)]:
        seed = rng.randrange(1000)
        model = {name: rng.randint(1, 7) / 8 for name in ("start", "rate", "slope", "sigma")}
        slips = {
            "The paths end at time 1, not 2.": (model, 1),
            "The level does not rise.": (model | {"slope": 0}, 2),
            "There is no noise.": (model | {"sigma": 0}, 2),
        }
        mistakes = {
            advice: stepped(wrong, seed, paths, steps, horizon)
            for advice, (wrong, horizon) in slips.items()
            if paths < 100  # a smaller case shows these first
        }
        expected = stepped(model, seed, paths, steps, 2)
        out = Output(
            "float32", expected, columns=steps + 1, absolute=1e-4, relative=1e-4, mistakes=mistakes
        )
        yield Case({"out": out, "paths": paths, "steps": steps, "seed": seed, **model})
