from collections.abc import Iterator
from decimal import Decimal
from random import Random

from warpbook.exercise import Case, Input, Output, blocks_for, float32


def growth(k: float, hurst: float) -> float:
    """Decimal has 28 digits, and so can spare 15."""
    return float((Decimal(k) + 1) ** Decimal(2 * hurst) - Decimal(k) ** Decimal(2 * hurst))


def cases(rng: Random) -> Iterator[Case]:
    spread = [float32(round(10 ** rng.uniform(0, 15))) for _ in range(131)]
    for times in ([0.0], [1.0], [65536.0], [2.0**49], [2.0, 3.0, 10.0, 100.0], spread):
        hurst = rng.choice([3, 13, 21, 45, 55, 61]) / 64
        out = Output("float32", [growth(k, hurst) for k in times], relative=1e-5)
        yield Case(
            {"out": out, "times": Input("float32", times), "n": len(times), "hurst": hurst},
            blocks_for(len(times), 24),
            24,
            f"k = {times[0]:.0f}" if len(times) == 1 else "",
        )
