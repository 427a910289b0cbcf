"""Where things are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHAPTER = ROOT / "chapter08"
EXERCISES = CHAPTER / "exercises"
GOLDEN = ROOT / "expected_output"
COMMON = ROOT / "common"
SIM_HEADERS = COMMON / "sim" / "include"
SIM_RUNTIME = COMMON / "sim" / "runtime"


def build_dir() -> Path:
    return Path(os.environ.get("WARPBOOK_BUILD_DIR") or ROOT / "build").resolve()


def work_dir() -> Path:
    return Path(os.environ.get("WARPBOOK_WORK_DIR") or ROOT / "work").resolve()


def shown(path: Path) -> str:
    """A path as the user would type it: relative if it is nearby."""
    relative = os.path.relpath(path)
    return str(path) if relative.startswith("../..") else relative
