"""What users stored with a release still opens. The files here were written by version 0.1."""

import json
import shutil
from pathlib import Path

from support import ROOT, warpbook

HERE = Path(__file__).parent


def test_an_exercise_of_eight_files_works_unchanged(workbook, tmp_path):
    folder = shutil.copytree(HERE / "old_reverse", workbook / "chapter08/exercises/old_reverse")
    with (folder / "exercise.ini").open("a") as settings:
        settings.write("  # that format ignored other keys\nauthor = an instructor\n")
    done = warpbook("check", "old_reverse", "--file", folder / "solution.cu", root=workbook)
    assert done.returncode == 0, done.stdout + done.stderr

    shutil.copy(ROOT / "README.md", workbook)
    handout = tmp_path / "handout"
    assert warpbook("handout", handout, root=workbook).returncode == 0
    assert len(list((handout / folder.relative_to(workbook)).iterdir())) == 6
    assert warpbook("check", "old_reverse", root=handout).returncode == 3
    assert "Hint 1 of 3" in warpbook("hint", "old_reverse", root=handout).stdout

    shutil.copy(HERE / "old_reverse/exercise.ini", folder)
    assert "5 edits came out as stated" in warpbook("verify", "old_reverse", root=workbook).stdout

    (folder / "hints.md").unlink()
    done = warpbook("list", root=workbook)
    assert "old_reverse/hints.md: this file is missing" in done.stderr
    assert "first_kernel" in done.stdout


def test_progress_opens(tmp_path):
    shutil.copy(HERE / "progress.json", tmp_path)
    listed = json.loads(warpbook("list", "--json", WARPBOOK_WORK_DIR=tmp_path).stdout)
    assert [(x["name"], x["lab"]) for x in listed if x["solved"]] == [("first_kernel", 0)]
    assert "Hint 2 of 3 for round_up" in warpbook("hint", WARPBOOK_WORK_DIR=tmp_path).stdout


def test_grades_open(tmp_path):
    shutil.copytree(HERE / "results", tmp_path / "results")
    assert warpbook("merge", tmp_path).returncode == 0
    assert (tmp_path / "grades.csv").read_text() == (HERE / "grades.csv").read_text()
    assert "It is still the starter." in (tmp_path / "feedback/bo.txt").read_text()


def test_an_assignment_opens(tmp_path):
    shutil.copy(ROOT / "chapter08/exercises/arange/solution.cu", tmp_path / "arange.cu")
    done = warpbook("score", tmp_path, "--assignment", HERE / "week.ini", "--no-sandbox")
    assert "4 of 6.5 points" in done.stdout, done.stdout + done.stderr
