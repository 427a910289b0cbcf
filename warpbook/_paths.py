"""Where things are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
TEMPLATES = PACKAGE / "_course" / "templates"
MANIFEST = ".warpbook.json"  # marks a workbook that `init` or `handout` laid out

# An installed package carries a workbook inside it. In a checkout, the package lies in one.
_IS_INSTALLED = (PACKAGE / "_workbook").is_dir()
SHIPPED = PACKAGE / "_workbook" if _IS_INSTALLED else PACKAGE.parent


def _workbook() -> Path:
    here = Path.cwd()
    around = (folder for folder in (here, *here.parents) if (folder / MANIFEST).is_file())
    return next(around, SHIPPED)


ROOT = _workbook() if _IS_INSTALLED else SHIPPED
GOLDEN = ROOT / "expected_output"
COMMON = ROOT / "common"
# The simulator and the tool must be of one version.
SIM = SHIPPED / "common" / "sim"
SIM_HEADERS = SIM / "include"
PTX_HEADERS = SIM / "ptx_include"
SIM_RUNTIME = SIM / "runtime"
TIMING = SHIPPED / "common" / "timing"

HAS_NO_WORKBOOK = _IS_INSTALLED and ROOT == SHIPPED


def build_dir() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "warpbook")
    usual = cache.expanduser() if HAS_NO_WORKBOOK else ROOT / "build"
    return Path(os.environ.get("WARPBOOK_BUILD_DIR") or usual).resolve()


def work_dir() -> Path:
    usual = "work" if HAS_NO_WORKBOOK else ROOT / "work"
    return Path(os.environ.get("WARPBOOK_WORK_DIR") or usual).resolve()


def is_workbooks_code(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (COMMON, SIM)))


def shown(path: Path) -> str:
    """A path as the user would type it: relative if it is nearby."""
    relative = os.path.relpath(path)
    return str(path) if relative.startswith("../..") else relative
