"""The time model's accuracy, and what a prediction costs."""

import statistics
from collections.abc import Sequence

from bench.measure import WARPBOOK, CannotRunError, measure, processor, verdict
from bench.on_gpu import gpu
from bench.prediction.accuracy import accuracy_of
from bench.prediction.predicting import predict_cases
from bench.prediction.recording import (
    HELD_OUT,
    TUNING,
    Case,
    measure_all,
    recorded_times,
    write_times,
)
from warpbook._build.toolkit import find_nvcc
from warpbook._errors import UserError
from warpbook._paths import ROOT
from warpbook._predict.cards import SHIPPED_CARDS, shipped_card

_CARDS = sorted(path.stem for path in SHIPPED_CARDS.glob("*.ini"))
_KERNELS, _LOOP = "bench/simulator/kernels.cu", "bench/prediction/loop.cu"
_RUNS = {
    "vector add, 2^22": (_KERNELS, "--", "vector_add", str(2**22)),
    "reduction, 2^22": (_KERNELS, "--", "block_sums", str(2**22)),
    "tiled matmul, 512^3": (_KERNELS, "--", "tiled_matmul", str(512**2)),
    "5,000 small launches": (_LOOP, "--", "5000", "16", "1"),
    "one long block": (_LOOP, "--", "1", "1", "1000000"),
    "lab 08": ("chapter08/08_parallel_sampling.cu",),
    "lab 14": ("chapter08/14_tensor_core_matmul.cu",),
}
_MOST_ADDED, _LARGE_SECONDS = 0.5, 30


def _card_in_this_machine() -> str | None:
    try:
        description = gpu().description
    except CannotRunError:
        return None
    return next((x for x in _CARDS if description.startswith(f"{shipped_card(x).name} (")), None)


def record() -> None:
    """Replaces the times that are kept for this machine's card."""
    if (name := _card_in_this_machine()) is None:
        raise CannotRunError(f"it needs one of the shipped cards: {', '.join(_CARDS)}")
    write_times(name, measure_all(str(gpu().gpu_architecture)))


def _named(case: Case) -> str:
    return f"{case.job}, {case.version}, at {case.size:,}"


def _accuracy(name: str) -> None:
    is_here, card = name == _card_in_this_machine(), shipped_card(name)
    measured = measure_all(str(gpu().gpu_architecture)) if is_here else recorded_times(name)
    print(f"\n{card.name}, with times {'measured now' if is_here else 'as recorded'}")
    for title, sources in (("tuning", TUNING), ("held out", HELD_OUT)):
        predicted = {case: x.microseconds for case, x in predict_cases(sources, card).items()}
        result = accuracy_of(predicted, measured)
        print(
            f"{title}: {result.cases} cases, median error {result.median_error:.1%}, "
            f"{len(result.far_off)} off by a factor of 2, "
            f"{result.pairs - len(result.misranked)} of {result.pairs} pairs in order"
        )
        for case in result.far_off:
            print(f"  {_named(case)}: {predicted[case]:.1f} us for {measured[case]:.1f} measured")
        for fast, slow in result.misranked:
            print(f"  {_named(fast)} is really faster than {slow.version}")
    for target, is_met in result.targets().items():
        print(f"  {verdict(is_met, target)}")


def _seconds(*arguments: str) -> float:
    return measure([*WARPBOOK, "run", "--device=sim", "--engine=ptx", *arguments]).seconds


def _added_time(name: str, arguments: Sequence[str]) -> None:
    # In turn, so that a slow spell of the machine falls on both. The first round builds.
    rounds = [(_seconds(*arguments), _seconds("--predict", *arguments)) for _ in range(6)][1:]
    plain, predicting = map(statistics.median, zip(*rounds, strict=True))
    added = predicting / plain - 1
    met = verdict(added <= _MOST_ADDED, f"{_MOST_ADDED:.0%}")
    print(f"{name:24}{plain:8.2f} s{predicting:8.2f} s{added:6.0%}  {met}")


def _large_launch() -> None:
    run = measure(
        [*WARPBOOK, "run", "--device=sim", "--predict", ROOT / "docs/examples/large_matmul.cu"]
    )
    if "were not computed" not in run.output or "predicted" not in run.output:
        raise UserError(f"the large launch was not predicted from a sample:\n{run.output}")
    met = verdict(run.seconds <= _LARGE_SECONDS, f"{_LARGE_SECONDS} s")
    print(f"a 4096^3 matmul, from a sample: {run.seconds:.1f} s  {met}")


def main() -> None:
    if find_nvcc() is None:
        raise CannotRunError("predictions need nvcc (`make toolkit`)")
    for name in _CARDS:
        _accuracy(name)
    print(f"\n{processor()}\n{'on the PTX engine':24}{'plain':>10}{'--predict':>10}{'more':>6}")
    for name, arguments in _RUNS.items():
        _added_time(name, arguments)
    _large_launch()
