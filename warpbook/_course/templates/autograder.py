"""Classroom 50 runs this in the student's checkout. It writes result.json there."""

import subprocess
import sys
from pathlib import Path

BUNDLE, CHECKOUT = Path(__file__).resolve().parent, Path.cwd()

if __name__ == "__main__":
    result = CHECKOUT / "result.json"
    result.unlink(missing_ok=True)  # a student may have committed one
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "warpbook",
        "score",
        CHECKOUT,
        "--no-sandbox",
    ]
    command += ["--assignment", BUNDLE / "assignment.ini", "--for", "classroom50", "--out", result]
    # Started in the bundle, or Python would take the student's copy of the checker.
    sys.exit(subprocess.call(command, cwd=BUNDLE / "workbook"))
