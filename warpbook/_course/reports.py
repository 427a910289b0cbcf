"""grades.csv, each student's feedback, junit.xml and report.html."""

import csv
import html
import os
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree

from warpbook._build.cache import digest
from warpbook._course.results import ClassResults, Mark
from warpbook._files import read_text, replacing
from warpbook._paths import TEMPLATES
from warpbook._terminal import counted, printable

_WORDS = {"passed": "PASS", "failed": "FAIL", "error": "NOT GRADED"}
_COMMONEST = 5


def score_of(mark: Mark, worth: Decimal) -> Decimal:
    return worth if mark.outcome == "passed" else Decimal(0)


def total_of(marks: Mapping[str, Mark], points: Mapping[str, Decimal]) -> Decimal | None:
    if any(mark.outcome == "error" for mark in marks.values()):
        return None
    return sum((score_of(marks[name], worth) for name, worth in points.items()), Decimal(0))


def feedback_text(heading: str, marks: Mapping[str, Mark], points: Mapping[str, Decimal]) -> str:
    total = total_of(marks, points)
    summary = "not fully graded" if total is None else f"{total} of {sum(points.values())} points"
    parts = [f"{heading}: {summary}"]
    for name, worth in points.items():
        mark = marks[name]
        score = "" if mark.outcome == "error" else f", {score_of(mark, worth)} of {worth}"
        parts.append(f"== {_WORDS[mark.outcome]} {name}{score}\n{mark.feedback}")
    return "\n\n".join(parts) + "\n"


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file


def _shown(student: str) -> str:
    return " ".join(printable(student).splitlines())


def _write_grades(results: ClassResults, out: Path) -> None:
    with _writing(out / "grades.csv") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["student", *results.points, "total"])
        for student, marks in results:
            name, total = _shown(student), total_of(marks, results.points)
            scores = (
                "error" if marks[x].outcome == "error" else score_of(marks[x], worth)
                for x, worth in results.points.items()
            )
            # A spreadsheet would run it as a formula.
            quote = "'" if name.lstrip().startswith(("=", "+", "-", "@")) else ""
            table.writerow([quote + name, *scores, "error" if total is None else total])


def _write_feedback(results: ClassResults, out: Path) -> None:
    for student, marks in results:
        fits = len(os.fsencode(student)) <= 200
        name = student if fits else f"{student[:40]}-{digest([student])}"
        with _writing(out / "feedback" / f"{name}.txt") as file:
            file.write(feedback_text(f"{results.title}, {_shown(student)}", marks, results.points))


def _write_junit(results: ClassResults, out: Path) -> None:
    with _writing(out / "junit.xml") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n')
        for student, marks in results:
            outcomes, name = Counter(mark.outcome for mark in marks.values()), _shown(student)
            counts = {
                "tests": len(marks),
                "failures": outcomes["failed"],
                "errors": outcomes["error"],
            }
            suite = ElementTree.Element(
                "testsuite", {k: str(n) for k, n in counts.items()}, name=name
            )
            for exercise, mark in marks.items():
                case = ElementTree.SubElement(suite, "testcase", classname=name, name=exercise)
                if mark.outcome != "passed":
                    tag = "failure" if mark.outcome == "failed" else "error"
                    message = mark.mistake or "The grader failed."
                    ElementTree.SubElement(case, tag, message=message).text = mark.feedback
            file.write(ElementTree.tostring(suite, encoding="unicode") + "\n")
        file.write("</testsuites>\n")


def _section(name: str, passed: int, students: int, mistakes: Mapping[str, list[str]]) -> str:
    rows = [
        f"<tr><td>{len(who)}<td>{html.escape(mistake)}<td>{html.escape(', '.join(who[:3]))}"
        for mistake, who in sorted(mistakes.items(), key=lambda x: (-len(x[1]), x[0]))[:_COMMONEST]
    ]
    head = "<tr><th>students<th>mistake<th>such as"
    return "\n".join(
        [
            f"<h2>{html.escape(name)}</h2>",
            f'<p><meter value="{passed}" max="{students}"></meter>',
            f"{passed} of {students} passed</p>",
            *(["<table>", head, *rows, "</table>"] if rows else []),
        ]
    )


def nvcc_summary(results: ClassResults) -> str:
    asked = Counter(
        mark.nvcc_asked
        for _, marks in results
        for mark in marks.values()
        if mark.outcome == "passed"
    )
    if asked[False]:
        return (
            f"nvcc was not asked about {asked[False]:,} of the {counted(asked.total(), 'answer')} "
            "that passed; the feedback says why."
        )
    return "nvcc was asked about every answer that passed." if asked else "No answer passed."


def write_reports(results: ClassResults, out: Path) -> list[str]:
    """Gives the students for whom the grader failed."""
    passes: Counter[str] = Counter()
    mistakes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    totals, ungraded = [], []
    for student, marks in results:
        if (total := total_of(marks, results.points)) is None:
            ungraded.append(_shown(student))
        else:
            totals.append(total)
        for name, mark in marks.items():
            passes[name] += mark.outcome == "passed"
            if mark.outcome == "failed":
                mistakes[name][mark.mistake].append(_shown(student))

    students = len(results.folders)
    summary = f"{counted(students, 'student')}."
    if totals:
        summary += (
            f" The mean is {sum(totals) / len(totals):.1f} of {sum(results.points.values())}."
        )
    summary += f" {nvcc_summary(results)}"
    if ungraded:
        summary += f" The grader failed for {', '.join(ungraded)}: see their feedback."
    page = string.Template(read_text(TEMPLATES / "report.html")).substitute(
        title=html.escape(printable(results.title)),
        summary=html.escape(summary),
        sections="\n".join(_section(x, passes[x], students, mistakes[x]) for x in results.points),
    )
    with _writing(out / "report.html") as file:
        file.write(page)
    for write in (_write_feedback, _write_junit, _write_grades):
        write(results, out)
    return ungraded
