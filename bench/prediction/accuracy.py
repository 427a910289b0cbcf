"""How far predictions are from measured times."""

import statistics
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from bench.prediction.recording import Case

_CLEARLY_SLOWER = 1.3


class Accuracy(NamedTuple):
    cases: int
    median_error: float
    far_off: list[Case]  # by more than a factor of 2
    pairs: int  # of versions of one job, where one is clearly slower
    misranked: list[tuple[Case, Case]]

    def targets(self) -> dict[str, bool]:
        return {
            "a median error of 20% at most": self.median_error <= 0.2,
            "1 in 30 off by a factor of 2": 30 * len(self.far_off) <= self.cases,
            "95% of pairs in order": 20 * len(self.misranked) <= self.pairs,
        }


def accuracy_of(predicted: Mapping[Case, float], measured: Mapping[Case, float]) -> Accuracy:
    ratios = {case: time / measured[case] for case, time in predicted.items()}
    pairs = [
        (fast, slow)
        for fast, slow in combinations(sorted(predicted, key=measured.__getitem__), 2)
        if (fast.job, fast.size) == (slow.job, slow.size)
        and measured[slow] >= _CLEARLY_SLOWER * measured[fast]
    ]
    return Accuracy(
        cases=len(ratios),
        median_error=statistics.median(abs(ratio - 1) for ratio in ratios.values()),
        far_off=[case for case, ratio in ratios.items() if not 0.5 <= ratio <= 2],
        pairs=len(pairs),
        misranked=[(fast, slow) for fast, slow in pairs if predicted[fast] >= predicted[slow]],
    )
