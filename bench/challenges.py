"""Times each challenge's right answers on the GPU, to see whether the predicted tiers hold.

The tests make sure that the tier which an answer states is its predicted one.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.on_gpu import gpu
from warpbook._cores import on_all_cores
from warpbook._errors import UserError
from warpbook._exercises.cases import load_cases
from warpbook._exercises.catalogue import all_exercises, find_exercise
from warpbook._exercises.edits import read_edits
from warpbook._exercises.folder import Exercise
from warpbook._exercises.judging import Verdict
from warpbook._exercises.stopwatch import Stopwatch, total_microseconds
from warpbook._exercises.tiers import NO_TIER, Standing
from warpbook._run.devices import Device


class _Answer(NamedTuple):
    name: str
    predicted_tier: str
    file: Path


def _answers(exercise: Exercise, folder: Path) -> Iterator[_Answer]:
    yield _Answer("the solution", "gold", exercise.solution)
    yield _Answer("the starter", NO_TIER, exercise.starter)
    for number, edit in enumerate(read_edits(exercise)):
        if edit.earns is not None:
            (folder / f"{number}.cu").write_text(edit.files[""], "utf-8")
            yield _Answer(edit.name, edit.earns, folder / f"{number}.cu")


def _measure(device: Device, exercise: Exercise) -> list[tuple[_Answer, Standing]]:
    timed_case = load_cases(exercise, 0)[-1:]

    def microseconds(answer: _Answer) -> float:
        timings = Stopwatch(exercise, answer.file, device, seed=0).measure(timed_case)
        if isinstance(timings, Verdict):
            raise UserError(f"{exercise.name}: {answer.name} fails on the GPU. {timings.text}")
        return total_microseconds(timings)

    with tempfile.TemporaryDirectory(prefix="warpbook-") as scratch:
        answers = list(_answers(exercise, Path(scratch)))
        with on_all_cores(microseconds, answers) as results:
            times = list(results)
    solution = Standing(times[0], times[0], exercise.tiers, device.description)
    return [(x, replace(solution, microseconds=t)) for x, t in zip(answers, times, strict=True)]


def main(names: Sequence[str] = ()) -> None:
    device = gpu()
    print(device.description)
    challenges = [find_exercise(x) for x in names] or [x for x in all_exercises() if x.tiers]
    agreements = []
    with ProcessPoolExecutor() as pool:
        measured = pool.map(partial(_measure, device), challenges)
        for exercise, answers in zip(challenges, measured, strict=True):
            print(f"\n{exercise.name:56}{'us':>8}{'times':>8}  measured predicted")
            for answer, standing in answers:
                figures = f"{standing.microseconds:8.1f}{standing.ratio:8.2f}"
                print(f"  {answer.name:54}{figures}  {standing.tier:9}{answer.predicted_tier}")
            agreements += [x.predicted_tier == standing.tier for x, standing in answers[1:]]
    print(f"\n{sum(agreements)} of the {len(agreements)} other answers keep their predicted tier.")


if __name__ == "__main__":
    main(sys.argv[1:])
