"""The parts of the book, found by looking: each is a folder of labs, of exercises, or of both."""

import re
from pathlib import Path

from warpbook._paths import ROOT

LAB_NUMBER = r"[a-z]\d+|\d+"  # as in p1 or 08
_LAB_FILE = re.compile(r"([a-z]\d+|\d{2,})_.*\.cu")
# The workbook's other folders. A student's work/ may well hold a file that is named like a lab.
OTHER_FOLDERS = (
    *("bench", "build", "common", "docs", "expected_output", "python", "syllabus", "tests"),
    *("tools", "warpbook", "work"),
)


def usual_spelling(number: str) -> str:
    return f"{int(number):02}" if number.isdecimal() else number


def course_order(number: str) -> tuple[bool, str, int]:
    """The primer's labs, which begin with p, come first, and those of other letters last."""
    letter = number.rstrip("0123456789")
    return letter != "p", letter, int(number[len(letter) :])


def lab_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.cu") if _LAB_FILE.fullmatch(path.name))


def exercise_folders(part: Path) -> list[Path]:
    """With those that lack their exercise.ini, so that it can be asked for."""
    files = (*part.glob("exercises/*/exercise.ini"), *part.glob("exercises/*/starter.cu"))
    return sorted({file.parent for file in files})


def possible_parts(root: Path = ROOT) -> list[Path]:
    folders = (path for path in root.glob("[!._]*") if path.name not in OTHER_FOLDERS)
    return sorted(filter(Path.is_dir, folders))


def _is_part(folder: Path) -> bool:
    """A file that is only named like a lab may be private, and must not get into a handout."""
    golden = folder.parent / "expected_output"
    return any(
        lab.with_suffix(".md").exists() or (golden / f"{lab.stem}.txt").exists()
        for lab in lab_files(folder)
    ) or bool(exercise_folders(folder))


def all_parts(root: Path = ROOT) -> list[Path]:
    return list(filter(_is_part, possible_parts(root)))
