"""The graders for Gradescope and Classroom 50, and the results that each expects."""

import os
import stat
import zipfile
from collections.abc import Mapping
from datetime import datetime, timezone
from decimal import Decimal
from pathlib import Path

from warpbook._course.assignment import Assignment
from warpbook._course.layout import (
    EXECUTABLE,
    Files,
    grader_files,
    lay_out,
    refuse_leaked_seed,
    template,
)
from warpbook._course.reports import score_of
from warpbook._course.results import Mark
from warpbook._errors import UserError
from warpbook._files import encode, replacing

_CLASSROOM_FIELDS = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
}


def _grader(assignment: Assignment, *, with_seed: bool) -> Files:
    files = {f"workbook/{name}": data for name, data in grader_files(assignment.points).items()}
    return files | {"assignment.ini": encode(assignment.as_text(with_seed=with_seed))}


def write_gradescope_zip(assignment: Assignment, out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise UserError(f"Gradescope takes a zip, so call it {out.name}.zip")
    files = _grader(assignment, with_seed=True)
    files |= {name: template(name) for name in ("setup.sh", "run_autograder")}
    with replacing(out) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | (0o755 if name in EXECUTABLE else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)


def write_classroom50_folder(assignment: Assignment, out: Path) -> None:
    """It is published, so it gets no seed."""
    for exercise, worth in assignment.points.items():
        if worth != int(worth):
            raise UserError(
                f"Classroom 50 takes whole points only, and {exercise.name} has {worth}"
            )
    files = _grader(assignment, with_seed=False) | {"autograder.py": template("autograder.py")}
    refuse_leaked_seed(files, assignment)
    lay_out(files, out, "Classroom 50 grader")


def gradescope_result(marks: Mapping[str, Mark], points: Mapping[str, Decimal]) -> object:
    tests = [
        {
            "name": name,
            "score": float(score_of(mark, points[name])),
            "max_score": float(points[name]),
            "status": mark.outcome,
            "output": mark.feedback,
            "output_format": "text",
            "visibility": "visible",
        }
        for name, mark in marks.items()
    ]
    return {"tests": tests}


def classroom50_result(marks: Mapping[str, Mark], points: Mapping[str, Decimal]) -> object:
    """Its runner adds the owner and the assignment's type."""
    scores = {name: int(score_of(mark, points[name])) for name, mark in marks.items()}
    fields = {field: os.environ.get(variable, "") for field, variable in _CLASSROOM_FIELDS.items()}
    return {
        "schema": "classroom50/result/v1",
        **fields,
        "review": os.environ.get("REVIEW_URL") or fields["commit"],
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(scores.values()),
        "max-score": sum(map(int, points.values())),
        "tests": [
            {
                "test-name": name,
                "passed": mark.outcome == "passed",
                "score": scores[name],
                "max-score": int(points[name]),
                "output": mark.feedback,
            }
            for name, mark in marks.items()
        ],
    }
