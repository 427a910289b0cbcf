"""Refuses the commonest calls from device code to host code, as nvcc would.

The host's compiler knows no such rule. This is no full check: where in doubt, it lets a call pass.
"""

import re
from collections.abc import Iterator

from warpbook._translate.functions import DeviceFunction, device_only_tokens
from warpbook._translate.launches import find_launches
from warpbook._translate.source import Source
from warpbook._translate.syntax import declaration_start, function_body

_HOST_LIBRARY = ("rand", "srand", "drand48", "exit", "puts", "putchar", "fprintf", "scanf", "fopen")
_INSTEAD = ": a kernel has printf, min, max, the maths functions, and plain loops"
_HOST_STD = ("cout", "cerr", "vector", "string", "map", "mt19937", "sort")
# These would run here, but nvcc refuses them: some always, some without a special flag.
_STD_ALGORITHM = re.compile(
    r"swap|exchange|min|max|minmax|clamp|(min|max)_element|(lower|upper)_bound|binary_search|"
    r"(find|count|copy)(_if)?|(fill|copy)_n|fill|reverse|rotate|shuffle|iota|accumulate|partial_sum"
)
_BEFORE_A_CALL = ("return", "else", "do")


def _opens_namespace(source: Source, brace: int) -> bool:
    start = declaration_start(source, brace)
    return "namespace" in source.words([start, start + 1]) or source[brace - 1] == '"C"'


def _host_functions(source: Source) -> set[str]:
    """The plain functions that the program defines at namespace scope."""
    names, index = set(), 0
    while index < len(source):
        if source[index] == "(" and source[index - 2] != "::" and function_body(source, index):
            head = source.words(range(declaration_start(source, index), index))
            if "constexpr" not in head and source.is_name(index - 1):
                names.add(source[index - 1])
        enters = source[index] == "{" and _opens_namespace(source, index)
        index = index + 1 if enters else source.after(index)
    return names


def _is_plain_call(source: Source, index: int) -> bool:
    declares = source.is_name(index - 1) and source[index - 1] not in _BEFORE_A_CALL
    is_qualified = source[index - 1] in (".", "->", "::") and source[index - 2] != "std"
    return source[index + 1] == "(" and not declares and not is_qualified


def _headers_declare(source: Source, name: str) -> bool:
    """A program's own `min` or `sqrt` does not hide CUDA's."""
    mentions = len(re.findall(rf"\b{re.escape(name)}\s*\(", source.text))
    return mentions > sum(source[index + 1] == "(" for index in source.find(name))


def refuse_host_calls(source: Source, functions: list[DeviceFunction]) -> None:
    defined = _host_functions(source)
    host_only = (defined | set(_HOST_LIBRARY)) - {function.name for function in functions}
    for opener in find_launches(source):
        name = source[opener - 1]
        if name in defined and not any(f.name == name and f.is_kernel for f in functions):
            raise source.error(opener, f"{name}() is launched, but is not declared __global__")
    for function in functions:
        if function.runs_on_host_too:
            continue
        whole = range(function.head.start, function.body.stop)
        locals_ = {source[i] for i in whole if not _is_plain_call(source, i)}
        for index in function.body:
            name = source[index]
            if name in _HOST_STD and source.words([index - 2, index - 1]) == ["std", "::"]:
                raise source.error(index, f"std::{name} is not available in device code{_INSTEAD}")
            if name not in host_only or name in locals_:
                continue
            if name not in defined:
                raise source.error(index, f"{name}() is a host function: a GPU cannot call it")
            if not _headers_declare(source, name):
                raise source.error(
                    index,
                    f"{name}() is a host function, and device code cannot call it: "
                    "declare it __device__ or __host__ __device__",
                )


def std_algorithm_calls(
    source: Source, functions: list[DeviceFunction]
) -> Iterator[tuple[int, str]]:
    """Where device code calls one, and what to say about it."""
    own = {function.name for function in functions} | {"min", "max"}
    opens_std = any(source[index - 1] == "namespace" for index in source.find("std"))
    for index in device_only_tokens(functions):
        name = source[index]
        if source[index + 1] in ("(", "<") and _STD_ALGORITHM.fullmatch(name):
            is_qualified = source.words([index - 2, index - 1]) == ["std", "::"]
            if is_qualified or (opens_std and name not in own and _is_plain_call(source, index)):
                yield index, f"nvcc refuses std::{name} in device code{_INSTEAD}"
