"""Precompiled headers.

A file's preamble is what the preprocessor puts before its first line of code: the stand-in headers,
and then its own #includes. That is most of the text, and stays the same from one edit to the next.
It is precompiled as text that is already preprocessed, so no macro or flag can make it stale.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from warpbook._build.cache import cache_path, cached, digest
from warpbook._build.toolchain import host_compiler, run_compiler
from warpbook._errors import CompileError
from warpbook._files import encode
from warpbook._translate.source import LINE_MARKER

_ENTERS, _RETURNS = "1", "2"  # a line marker's flags
_CODE = re.compile(r"\S")


@dataclass(frozen=True)
class Preamble:
    text: str  # without the name of the file that it came from, so that files can share it
    rest: str  # what follows it in that file

    @cached_property
    def _inputs(self) -> list[str]:
        return [host_compiler().build, *host_compiler().precompile_command, digest([self.text])]

    @property
    def _sighting(self) -> Path:
        return cache_path("preamble.seen", self._inputs)

    def note_that_it_compiles(self) -> None:
        self._sighting.touch()

    def precompiled(self) -> Path | None:
        """None the first time: precompiling only pays for text that comes again."""

        def build(header: Path) -> None:
            command = [*host_compiler().precompile_command, "-o", str(header)]
            run_compiler(command, encode(self.text))

        if self._sighting.exists():
            with suppress(CompileError):  # a header may open a bracket that the file closes
                return cached("preamble.pch", self._inputs, build)
        return None


def preambles(text: str) -> Sequence[Preamble]:
    """The whole preamble, and then that of the stand-in headers alone, which all files share."""
    headers, ends = '# 1 "<headers>"\n', list[Preamble]()
    depth, entered_at, position = 0, 0, 0
    for marker in LINE_MARKER.finditer(text):
        if depth == 0 and _CODE.search(text, position, marker.start()):
            break
        flags, position = marker[3].split(), marker.end()
        if _ENTERS in flags:
            entered_at = marker.start() if depth == 0 else entered_at
            depth += 1
        elif _RETURNS in flags and depth > 0:
            depth -= 1
            if depth == 0:
                included = text[entered_at : marker.start()]
                headers += f'{included}# 1 "<headers>" {_RETURNS}\n'
                if "/cuda_runtime.h" in included and not ends:
                    ends.append(Preamble(headers, _resumed(text, marker)))
                last = marker
    if not ends:
        return []
    whole = Preamble(headers, _resumed(text, last))
    return ends if whole == ends[0] else [whole, *ends]


def _resumed(text: str, marker: re.Match[str]) -> str:
    """The text after a marker. The first line names the file for the debug information."""
    first_line = text[: text.index("\n")]
    return f'{first_line}\n# {marker[1]} "{marker[2]}"{text[marker.end() :]}'
