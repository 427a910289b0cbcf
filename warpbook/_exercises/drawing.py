"""`check --html`: runs one case again, to draw it."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from warpbook._errors import Status
from warpbook._exercises.cases import element_count
from warpbook._exercises.diagnose import wrong_elements
from warpbook._exercises.display import describe_case, number_text
from warpbook._exercises.exchange import Seen, element_bytes, read_outputs, write_case
from warpbook._exercises.judging import Verdict
from warpbook._exercises.runner import OwnRunner
from warpbook._predict.launches import Predictions
from warpbook._report.facts import Record
from warpbook._viewer import write_page
from warpbook.exercise import Case, Input, Output

_EASY_TO_SEE = 700  # elements, in all of a case's buffers
_ROWS, _COLUMNS = 12, 8


def _window(length: int, around: int, most: int) -> range:
    first = max(0, min(around - most // 2, length - most))
    return range(first, min(length, first + most))


def _comparison(name: str, output: Output, seen: Seen) -> Record:
    """Around the first wrong element."""
    wrong, width = wrong_elements(output, seen), output.columns or _COLUMNS
    row, column = divmod(wrong[0] if wrong else 0, width)
    rows, columns = (
        _window(-(-len(seen) // width), row, _ROWS),
        _window(width, column, _COLUMNS),
    )
    cells = [[i for c in columns if (i := r * width + c) < len(seen)] for r in rows]
    expected = output.expected
    return {
        "name": name,
        "size": len(seen),
        "wrongCount": len(wrong),
        "rows": [r if output.columns else r * width for r in rows],
        "columns": list(columns),
        "expected": expected and [[number_text(expected[i]) for i in line] for line in cells],
        "actual": [[number_text(seen[i]) for i in line] for line in cells],
        "wrong": [[i in wrong for i in line] for line in cells],
    }


def _columns(buffer: Input | Output, others: Iterable[Input | Output]) -> int:
    """An input is taken to have the shape of an output of its size."""
    if isinstance(buffer, Output):
        return buffer.columns or 0
    alike = (x for x in others if isinstance(x, Output) and x.size == len(buffer.values))
    return next((x.columns for x in alike if x.columns), 0)


def draw_answer(
    path: Path,
    runner: OwnRunner,
    cases: Sequence[Case],
    verdict: Verdict,
    predictions: Predictions | None,
) -> None:
    title = runner.exercise.name
    exercise: Record = {
        "passed": verdict.status == Status.OK,
        "verdict": verdict.mistake or verdict.text,
    }
    if verdict.case is None and verdict.status != Status.OK:  # it does not compile
        write_page(path, title, None, exercise | {"verdict": verdict.text[:20_000]})
        return

    small = (k for k, case in enumerate(cases) if element_count(case) <= _EASY_TO_SEE)
    number = max(small, default=0) if verdict.case is None else verdict.case
    case = cases[number]
    with tempfile.TemporaryDirectory(prefix="warpbook-") as scratch:
        write_case(case, Path(scratch, str(number)))
        outcome = replace(runner, draws=True).run(runner.build(), Path(scratch), [number])
        seen = read_outputs(case, Path(scratch, str(number))) or {}

    buffers = {name: x for name, x in case.arguments.items() if isinstance(x, Input | Output)}
    exercise["case"] = describe_case(case)
    exercise["buffers"] = {
        name: {"cell": element_bytes(x.type), "columns": _columns(x, buffers.values())}
        for name, x in buffers.items()
    }
    exercise["outputs"] = [
        _comparison(name, x, seen[name])
        for name, x in buffers.items()
        if isinstance(x, Output) and seen.get(name)
    ]
    write_page(path, title, outcome, exercise, predictions)
