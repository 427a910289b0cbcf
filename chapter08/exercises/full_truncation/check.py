import math
from collections.abc import Iterator, Mapping
from random import Random

from warpbook.exercise import Case, Input, Output, Values, blocks_for

MISTAKES = {
    "weak": "The noise is scaled by dt, and not by its root.",
    "reset": "The state itself is set to 0: carry it on as it is.",
    "drift": "The drift still uses the negative state.",
    "stored": "A negative state is stored.",
}


def stepped(z: Values, m: Mapping[str, float], slip: str = "") -> list[float]:
    x, values = m["theta"], []
    for normal in z:
        v, dw = max(x, 0), normal * (m["dt"] if slip == "weak" else math.sqrt(m["dt"]))
        drift = m["kappa"] * (m["theta"] - (x if slip == "drift" else v))
        x = (v if slip == "reset" else x) + drift * m["dt"] + m["sigma"] * math.sqrt(v) * dw
        values.append(x if slip == "stored" else max(x, 0))
    return values


def noise(rng: Random, steps: int, model: Mapping[str, float]) -> list[float]:
    """Keeps the path clear of 0, near which the root would magnify rounding."""
    while True:
        z = [rng.randint(-20, 16) / 8 for _ in range(steps)]
        if min(map(abs, stepped(z, model, "stored"))) > 0.02:
            return z


def by_step(paths: list[list[float]]) -> list[float]:
    return [value for step in zip(*paths, strict=True) for value in step]


def cases(rng: Random) -> Iterator[Case]:
    for paths, steps in [(0, 2), (1, 1), (1, 8), (3, 7), (33, 9), (257, 6)]:
        model = {"dt": 0.25, "kappa": rng.randint(5, 12) / 4, "theta": rng.randint(2, 6) / 8}
        model["sigma"] = rng.randint(5, 8) / 4
        zs = [noise(rng, steps, model) for _ in range(paths)]
        right, *wrong = (by_step([stepped(z, model, slip) for z in zs]) for slip in ("", *MISTAKES))
        mistakes = dict(zip(MISTAKES.values(), wrong, strict=True))
        out = Output("float32", right, columns=max(1, paths), absolute=1e-3, mistakes=mistakes)
        z, sizes = Input("float32", by_step(zs)), {"paths": paths, "steps": steps}
        yield Case({"out": out, "z": z, **sizes, **model}, blocks_for(paths, 24), 24)
