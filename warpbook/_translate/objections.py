"""The commonest things that the host's compiler accepts and nvcc refuses, found without nvcc.

These rules see tokens and no types, so where they are in doubt they let the code pass.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warpbook._paths import is_workbooks_code
from warpbook._translate.declarations import find_functions
from warpbook._translate.host_calls import Calls, Problems, library_calls
from warpbook._translate.reach import Body, device_bodies, follows_a_type, is_qualified
from warpbook._translate.source import Source, file_name, system_files
from warpbook._translate.syntax import VECTOR_TYPE

# A stand-in header marks what nvcc refuses as deprecated, so that the compiler finds each use.
_MARKED_USE = re.compile(
    r"(?m)^(.+?):(\d+):\d+: warning: .*deprecated: (nvcc refuses .*?)(?: \[.*)?$"
)


class Objection(NamedTuple):
    file: str
    line: int  # 0 if it is about the whole file
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: error: {self.message}"


def _arrays_of_variable_length(body: Body) -> Problems:
    source = body.source
    for index in body.evaluated:
        if not (source.is_name(index) and follows_a_type(source, index)):
            continue
        if "new" in source.words(range(index - 5, index)):
            continue
        opener = index + 1
        while source[opener] == "[":
            if name := body.run_time_name(range(opener + 1, source.after(opener) - 1)):
                instead = "write 32" if name == "warpSize" else "use a constexpr upper bound"
                yield (
                    index,
                    f"nvcc refuses an array of variable length in device code. The size of "
                    f"`{source[index]}` must be a constant, and `{name}` is none: {instead}",
                )
            opener = source.after(opener)


def _exceptions(body: Body) -> Problems:
    for index in body.evaluated:
        if body.source[index] in ("throw", "try"):
            yield index, "nvcc refuses exceptions in device code: use assert, or return a status"


def _vector_constructors(body: Body) -> Problems:
    source = body.source
    for index in body.evaluated:
        if VECTOR_TYPE.fullmatch(name := source[index]) and source[index - 1] not in ("<", "."):
            opener = index + 1 + source.is_name(index + 1)
            is_type = name not in body.declared and source[opener] == "("
            if is_type and len(body.arguments(opener)) > 1:
                yield index, f"nvcc refuses this, as {name} has no constructor: use make_{name}()"


def _host_arrays(source: Source, outside_functions: list[int]) -> set[str]:
    """The constant ones. The simulator itself finds a kernel's access to any other."""
    words = source.words(outside_functions)
    arrays, statement, depth = set(), set[str](), 0
    for index, word in zip(outside_functions, words, strict=True):
        statement = set() if word in (";", "{", "}") else statement | {word}
        depth += (word == "(") - (word == ")")
        is_on_host = not statement & {"__device__", "__constant__", "__managed__", "extern"}
        is_array = source[index + 1] == "[" and follows_a_type(source, index) and depth == 0
        if is_array and is_on_host and statement & {"const", "constexpr"}:
            has_value = source[source.after(index + 1)] in ("=", "{", "[")
            if words.count(word) == 1 and has_value and source[index - 2] != "*":
                arrays.add(word)
    return arrays


def _reads_of_host_arrays(body: Body, arrays: set[str]) -> Problems:
    source = body.source
    for index in body.evaluated:
        name = source[index]
        if name not in arrays or is_qualified(source, index) or body.function.owner:
            continue
        is_own = any(follows_a_type(source, i) or i < index for i in body.declared.get(name, []))
        if source[index + 1] != "[" or is_own:
            continue
        if body.run_time_name(range(index + 2, source.after(index + 1) - 1)):
            yield (
                index,
                f"nvcc refuses `{name}` in device code, as it is an array of the host's: "
                "declare it __constant__ or __device__",
            )


def _problems(source: Source) -> Problems:
    functions = find_functions(source)
    calls = Calls(source, functions)
    in_bodies = {index for function in functions for index in function.body}
    arrays = _host_arrays(source, [i for i in range(len(source)) if i not in in_bodies])
    for body in device_bodies(source, functions):
        yield from calls.to_host(body)
        yield from library_calls(body, functions)
        yield from _arrays_of_variable_length(body)
        yield from _exceptions(body)
        yield from _vector_constructors(body)
        yield from _reads_of_host_arrays(body, arrays)
    yield from calls.to_device()


def objections_in_text(text: str) -> Iterator[Objection]:
    """To the user's own lines in this preprocessed text, in their order, one a line."""
    source, system, lines = Source(text), set(system_files(text)), set()
    for index, message in sorted(_problems(source)):
        _, _, file, line = source.tokens[index]
        is_own = file not in system and not is_workbooks_code(Path(file_name(file)))
        if is_own and (file, line) not in lines:
            lines.add((file, line))
            yield Objection(file_name(file), line, message)


def objections_in_warnings(warnings: str) -> list[Objection]:
    uses = _MARKED_USE.findall(warnings)
    return list(dict.fromkeys(Objection(file, int(line), text) for file, line, text in uses))
