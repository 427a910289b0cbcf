"""Makes submissions, and grades them."""

import csv
import io
import zipfile

from support import ROOT, warpbook

SEED = "a phrase that nobody guesses"
EXERCISES = ROOT / "chapter08/exercises"
RIGHT = (EXERCISES / "first_kernel/solution.cu").read_text()
WRONG = RIGHT.replace("i < n", "i <= n")
ARANGE = (EXERCISES / "arange/solution.cu").read_text()


def assignment(folder, seed=SEED, **points):
    lines = "".join(f"{name} = {worth}\n" for name, worth in points.items())
    path = folder / "week.ini"
    path.write_text(
        f"[assignment]\nversion = 1\ntitle = A <week>\nseed = {seed}\n[points]\n{lines}"
    )
    return path


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def write_all(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return folder


def grade_arguments(folder):
    return ["grade", folder / "in", "--assignment", folder / "week.ini", "--out", folder / "out"]


def grade(folder, *more, **options):
    return warpbook(*grade_arguments(folder), *more, **options)


def grades(folder):
    with (folder / "out/grades.csv").open(newline="", encoding="utf-8") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def totals(folder):
    return {student: row["total"] for student, row in grades(folder).items()}


def feedback(folder, student):
    return " ".join((folder / f"out/feedback/{student}.txt").read_text().split())
