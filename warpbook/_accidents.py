"""Trouble with the machine, in words. It is never the fault of the program that was being run."""

import errno
import os
import re
import shutil
import tempfile
from pathlib import Path

from warpbook._errors import UserError
from warpbook._paths import build_dir, shown, work_dir

_FULL = "there is no room left for {path}. Free some space on that disk"
_PROBLEMS = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: "your disk quota leaves no room for {path}. Free some space",
    errno.EFBIG: "{path} would be larger than this account may write. Raise `ulimit -f`",
    errno.EROFS: "{path} is on a read-only disk. Choose a place that you can write to",
    errno.EACCES: "you have no permission for {path}. Change its permissions, or its folder's",
    errno.EISDIR: "{path} is a folder, but a file is needed there. Name a file",
    errno.ENOTDIR: "a part of {path} is a file, but a folder is needed there. Name a folder",
    errno.EEXIST: "{path} is a file, but a folder is needed there. Name a folder",
    errno.ENOENT: "there is no {path}. Check its spelling",
}
_PROBLEMS[errno.EPERM] = _PROBLEMS[errno.EACCES]
# What a compiler says of its machine. The lines that quote source begin with a blank.
_COMPILERS_WORDS = re.compile(
    r"(?m)^\S.*(No space left on device|Disk quota exceeded|File size limit exceeded|Killed signal"
    r"|Resource temporarily unavailable|unable to execute command: Killed).*"
)
_LITTLE_ROOM = 2**16


def explain_os_error(error: OSError) -> str:
    problem = _PROBLEMS.get(error.errno or 0)
    name = error.filename2 or error.filename
    if problem is None or not isinstance(name, str | os.PathLike):
        what = f" ({name})" if name else ""
        advice = ". Free some space on the disk" if problem == _FULL else ""
        return f"the system reports: {(error.strerror or str(error)).lower()}{what}{advice}."
    path, text = Path(name).absolute(), problem.format(path=shown(Path(name)))
    movable = {
        build_dir(): "WARPBOOK_BUILD_DIR",
        work_dir(): "WARPBOOK_WORK_DIR",
        Path(tempfile.gettempdir(), "warpbook-"): "TMPDIR",
    }
    for folder, variable in movable.items():
        if str(path).startswith(str(folder)):
            return f"{text}, or set {variable} to another folder."
    return f"{text}."


def refuse_compilers_accident(messages: str) -> None:
    if trouble := _COMPILERS_WORDS.search(messages):
        raise UserError(
            f"the compiler could not finish, through no fault of the program: {trouble[0]}\n"
            f"Check that there is free memory, and room in {shown(build_dir())} and "
            f"{tempfile.gettempdir()}."
        )


def require_room(folder: Path) -> None:
    """After a run: on a full disk, its results or its findings may be missing without a word."""
    if shutil.disk_usage(folder).free < _LITTLE_ROOM:
        raise UserError(f"{_FULL.format(path=folder)}, or set TMPDIR to another folder.")
