"""Finds students, and their exercise files, in what they hand in.

A zip is never unpacked: only the files that are wanted are read, into memory.
"""

import lzma
import os
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from warpbook._errors import UserError
from warpbook._files import decode_as_saved
from warpbook._terminal import printable, tell

_FILE_BYTES = 2**18
_ZIP_BYTES = 2**26  # a zip's own size, and all that zips inside one may unpack to
_ZIP_DEPTH = 2
_NOT_THE_STUDENTS = ("__macosx", "replaced", "node_modules")
# As browsers, course platforms and Notepad rename a file.
_EXERCISE_FILE = re.compile(r"(\w+?)( ?\(\d+\)|-\d+)?\.cu(\.txt)?")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, OverflowError),
    RuntimeError,  # also for a password, or an unknown compression
)


@dataclass(frozen=True)
class Student:
    name: str
    path: Path


@dataclass(frozen=True)
class Answer:
    text: str | None  # None if there is nothing to grade
    note: str  # where it was found, or why it was not


@dataclass(frozen=True)
class _Found:
    place: PurePosixPath
    open: Callable[[], IO[bytes]]


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name.lower() in _NOT_THE_STUDENTS


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def list_students(folder: Path) -> list[Student]:
    if not folder.is_dir():
        advice = ": unzip it first" if _is_zip(folder.name) and folder.exists() else ""
        raise UserError(f"{folder} is not a folder of submissions{advice}")
    paths = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if path.is_dir() or _is_zip(path.name):
            paths.append(path)
        else:
            tell(f"warpbook: {printable(path.name)} is left out: it is neither a folder nor a zip")
    if not paths:
        raise UserError(f"{folder} holds no folder or zip to grade")
    stems = [path.name if path.is_dir() else path.stem for path in paths]
    uses = Counter(stems) + Counter(path.name for path in paths if not path.is_dir())
    # If a name is there twice, each keeps its ending.
    return [
        Student(stem if uses[stem] == 1 else path.name, path.absolute())
        for stem, path in zip(stems, paths, strict=True)
    ]


def _read(found: _Found, most: int) -> bytes:
    with found.open() as file:
        data = file.read(most + 1)  # whatever size it claims to have
    if len(data) > most:
        raise ValueError(f"it is larger than the limit of {most:,} bytes")
    return data


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python unpacks the other kinds with no bound on a single read.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the usual way, by deflating")
    return archive.open(member)


def _fail(error: OSError) -> None:
    raise error


class _Search:
    def __init__(self, open_files: ExitStack) -> None:
        self.problems: list[str] = []
        self._open_files = open_files
        self._zip_bytes_left = _ZIP_BYTES

    def in_folder(self, root: Path) -> Iterator[_Found]:
        for folder, subfolders, names in os.walk(root, onerror=_fail):
            subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
            for path in (Path(folder, name) for name in sorted(names) if not _is_clutter(name)):
                # A link could lead to a solution, or to another student's file.
                if path.is_file() and not path.is_symlink():
                    place = PurePosixPath(path.relative_to(root))
                    yield from self.in_file(_Found(place, partial(_open_file, path)), _ZIP_DEPTH)
                elif path.suffix.lower() == ".cu":
                    self.problems.append(f"{path.name} is a link or the like, and was not read.")

    def in_file(self, found: _Found, depth: int) -> Iterator[_Found]:
        if not _is_zip(found.place.name) or depth == 0:
            yield found
            return
        try:
            data = _read(found, self._zip_bytes_left)
            self._zip_bytes_left -= len(data)
            archive = self._open_files.enter_context(zipfile.ZipFile(BytesIO(data)))
        except _DAMAGE as error:
            self.problems.append(f"{found.place} cannot be read as a zip: {error}.")
            self._zip_bytes_left //= 2  # so that many bad ones cannot take for ever
            return
        for member in archive.infolist():
            place = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
            if not member.filename.endswith("/") and not any(map(_is_clutter, place.parts)):
                inner = _Found(found.place / place, partial(_open_member, archive, member))
                yield from self.in_file(inner, depth - 1)


def _choose(candidates: list[_Found]) -> Answer:
    def rank(found: _Found) -> tuple[bool, bool, int, str]:
        match = _EXERCISE_FILE.fullmatch(found.place.name.lower())
        renamed = match is not None and bool(match[2] or match[3])
        in_work = found.place.parent.name.lower() == "work"
        return not in_work, renamed, len(found.place.parts), str(found.place)

    best, *others = sorted(candidates, key=rank)
    try:
        text = decode_as_saved(_read(best, _FILE_BYTES))
    except _DAMAGE as error:
        return Answer(None, f"{best.place} cannot be read: {error}.")
    also = f", and not {', '.join(str(found.place) for found in others[:3])}" if others else ""
    return Answer(text, f"The file is {best.place}{also}.")


def find_answers(submission: Path, names: Collection[str]) -> dict[str, Answer]:
    """An OSError is the machine's fault or the instructor's, and is passed on."""
    candidates = defaultdict(list)
    with ExitStack() as open_files:
        search = _Search(open_files)
        whole = _Found(PurePosixPath(submission.name), partial(_open_file, submission))
        is_folder = submission.is_dir()
        for found in (
            search.in_folder(submission) if is_folder else search.in_file(whole, _ZIP_DEPTH)
        ):
            if match := _EXERCISE_FILE.fullmatch(found.place.name.lower()):
                candidates[match[1]].append(found)
        return {
            name: _choose(candidates[name.lower()])
            if candidates[name.lower()]
            else Answer(None, " ".join([f"There is no {name}.cu.", *search.problems[:3]]))
            for name in names
        }
