"""From code addresses to lines of the user's own source."""

import itertools
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from warpbook._build.toolchain import Tools
from warpbook._errors import CompileError, UserError
from warpbook._files import read_text
from warpbook._paths import SIM, is_workbooks_code, shown

INSTALL_BINUTILS = "Install binutils (on Debian or Ubuntu: sudo apt install binutils)."

_STACK_FIELDS = ("stack", "launched_at", "allocated_at", "freed_at", "copied_at")
_UNINDENTED = re.compile(r"\}|__global__|__device__|template\b")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/|^[ \t]*#[^\n]*", re.DOTALL | re.MULTILINE)


@cache
def _lines_of(file: Path) -> list[str]:
    try:
        return read_text(file).split("\n")
    except OSError:
        return []


class Location(NamedTuple):
    file: Path
    line: int  # 0 if unknown

    def __str__(self) -> str:
        return f"{shown(self.file)}:{self.line}" if self.line else shown(self.file)

    @property
    def code(self) -> str:
        lines = _lines_of(self.file)
        return lines[self.line - 1].strip() if 0 < self.line <= len(lines) else ""

    def function_text(self) -> tuple[str, str]:
        """The code before this line and from it on, within its function, without comments."""
        lines = _lines_of(self.file)
        if not 0 < self.line <= len(lines):
            return "", ""
        edges = [number for number, text in enumerate(lines, 1) if _UNINDENTED.match(text)]
        first = max((edge for edge in edges if edge <= self.line), default=1)
        end = min((edge for edge in edges if edge > self.line), default=len(lines))
        before, after = (
            _COMMENT.sub("", "".join(f"{text}\n" for text in part))
            for part in (lines[first - 1 : self.line - 1], lines[self.line - 1 : end])
        )
        return before, after

    @property
    def is_users(self) -> bool:
        path = str(self.file)
        in_system = (
            path.startswith(("/usr/include/", "/usr/local/include/")) or "/include/c++/" in path
        )
        return not in_system and not is_workbooks_code(self.file)


def _addresses_in(record: dict[str, Any]) -> Iterator[int]:
    for key, value in record.items():
        if key in _STACK_FIELDS:
            yield from value
        elif isinstance(value, dict):
            yield from _addresses_in(value)


@lru_cache(maxsize=1)
def _frames_known_in(_executable: Path) -> dict[int, list[Location]]:
    """An exercise runs one executable many times. No path is ever used for two."""
    return {}


class Locator:
    def __init__(
        self, executable: Path, main_source: Path, records: list[dict[str, Any]], tools: Tools
    ) -> None:
        self._tools = tools
        self._executable = executable
        self._records = records
        self._known = _frames_known_in(executable)
        self._located: dict[tuple[int, ...], Location] = {}
        self._nowhere = Location(main_source.absolute(), 0)
        _lines_of.cache_clear()  # the files may have been edited since the last run

    @cached_property
    def _frames(self) -> dict[int, list[Location]]:
        """Each address's line, followed by the lines that it was inlined into."""
        distinct = {id(record): record for record in self._records}.values()
        self.learn({address for record in distinct for address in _addresses_in(record)})
        return self._known

    def records(self, kind: str) -> list[dict[str, Any]]:
        return [record for record in self._records if record["record"] == kind]

    def learn(self, addresses: set[int]) -> None:
        frames = self._known
        if addresses <= frames.keys():
            return
        if shutil.which("addr2line") is None:
            raise UserError(f"addr2line is needed to find source lines. {INSTALL_BINUTILS}")
        command = ["addr2line", "--addresses", "--inlines", "--exe", str(self._executable)]
        listing = ""
        with suppress(CompileError):  # a finding with no line is better than none
            listing, _ = self._tools.run(command, "\n".join(map(hex, addresses)).encode() + b"\n")
        self._located.clear()
        current: list[Location] = []
        for line in listing.splitlines():
            if re.fullmatch(r"0x[0-9a-f]+", line):
                current = frames[int(line, 16)] = []
            elif match := re.fullmatch(r"(/.*):([1-9]\d*)( \(discriminator \d+\))?", line):
                file = Path(os.path.normpath(match[1]))
                if self._tools.may_quote(file):
                    current.append(Location(file, int(match[2])))

    def locate(self, stack: Sequence[int]) -> Location:
        """The innermost line of the user's own, or failing that of anyone's."""
        if (key := tuple(stack)) not in self._located:
            self._located[key] = self._innermost(stack)
        return self._located[key]

    def _innermost(self, stack: Sequence[int]) -> Location:
        frames = [frame for address in stack for frame in self._frames.get(address, [])]
        own = (frame for frame in frames if frame.is_users)
        library = (frame for frame in frames if not frame.file.is_relative_to(SIM))
        return next(itertools.chain(own, library, frames), self._nowhere)
