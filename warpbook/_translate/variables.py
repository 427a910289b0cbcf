"""Rewrites __shared__, __device__, __constant__ and __managed__ variables.

Each becomes a static reference, of its own name and type, to a buffer of the simulator's:

    __shared__ float tile[32];    typedef float T[32];  static auto& tile = shared_variable<T>();
    __device__ int count = 7;     static int v = 7;     static auto& count = device_variable(v);
"""

import re
from dataclasses import dataclass

from warpbook._translate.functions import DeviceFunction, device_only_tokens
from warpbook._translate.source import Source
from warpbook._translate.syntax import (
    ALIGNMENTS,
    KEYWORDS,
    RUNTIME,
    declaration_start,
    next_in_declaration,
    parameter_list,
)

_SPACES = {"__managed__": "managed", "__constant__": "constant"}
_CLASS_KEYS = ("struct", "union", "class", "enum")
_QUALIFIERS = ("const", "volatile", "__restrict__", "__restrict", *KEYWORDS)
_EXTERN_VARIABLE = re.compile(
    r"(?:extern\s+__(?:device|constant|managed)__|__(?:device|constant|managed)__\s+extern)"
    r"(?![^;]*__shared__)[^;(){}]*;"
)


@dataclass(frozen=True)
class _Declaration:
    specifiers: range  # all that comes before the first name
    names: list[int]
    semicolon: int
    initialised: bool


def declares_extern_variable(text: str) -> bool:
    return _EXTERN_VARIABLE.search(re.sub(r"\n#.*", "", text)) is not None


def _declared_name(source: Source, index: int) -> int | None:
    """The name of a variable, if its declarator has it at `index` or inside `(*name)` there."""
    if source[index] == "(" and source[index + 1] in ("*", "&"):
        inside = range(index, source.after(index))
        return next((i for i in inside if source.is_name(i) and source[i] not in _QUALIFIERS), None)
    if not source.is_name(index) or source[index] in (*_CLASS_KEYS, *_QUALIFIERS):
        return None
    follower = source[index + 1]
    if follower == "(":
        return index if source[index + 2][:1].isdigit() and source[index] != "alignas" else None
    if follower == "{" and source[index - 1] in _CLASS_KEYS:
        return None
    if follower == "__attribute__":
        follower = source[source.after(index + 2)]
    return index if follower in ("[", "=", ",", ";", "{") else None


def _parse(source: Source, start: int) -> _Declaration | None:
    names: list[int] = []
    index, wants_name, initialised = start, True, False
    while source[index] != ";":
        if source[index] in ("", "}", ")"):
            return None
        if wants_name and (name := _declared_name(source, index)) is not None:
            names.append(name)
            wants_name = False
        elif not wants_name:
            initialised |= source[index] in ("=", "{")
            wants_name = source[index] == ","
        index = next_in_declaration(source, index)
    return _Declaration(range(start, names[0]), names, index, initialised) if names else None


def _make_typedef(source: Source, declaration: _Declaration) -> list[tuple[str, str]]:
    """Turns the declaration into a typedef. Gives each variable's name and its type's."""
    for index in range(declaration.specifiers.start, declaration.semicolon):
        if source[index] in ("static", "extern"):
            source.remove([index])
        elif source[index] in ALIGNMENTS:  # a typedef cannot keep it
            source.remove(range(index, source.after(index + 1)))
    source.insert_before(declaration.specifiers.start, "typedef ")
    for name in declaration.names:
        source.replace(name, f"warpbook_type_{name}")
    return [(source[name], f"warpbook_type_{name}") for name in declaration.names]


def _declare_alignment(source: Source, declaration: _Declaration) -> str:
    """Adds a type as aligned as the declaration asks, if it does. Gives a template argument."""
    attributes = " ".join(
        source.one_line(range(index, source.after(index + 1)))
        for index in range(declaration.specifiers.start, declaration.semicolon)
        if source[index] in ALIGNMENTS
    )
    if not attributes:
        return ""
    name = f"warpbook_aligned_{source[declaration.names[0]]}"
    source.insert_after(declaration.semicolon, f" struct {attributes} {name} {{}};")
    return f", alignof({name})"


def _rewrite_shared(source: Source, declaration: _Declaration) -> None:
    if declaration.initialised:
        raise source.error(
            declaration.names[0],
            "a __shared__ variable cannot have an initialiser: "
            "let one thread assign to it, then call __syncthreads()",
        )
    is_dynamic = "extern" in source.words(declaration.specifiers)
    alignment = _declare_alignment(source, declaration)
    for number, (name, type_name) in enumerate(_make_typedef(source, declaration)):
        unique = declaration.names[number]
        buffer = (
            f"extern_shared_variable<{type_name}>()"
            if is_dynamic
            else f'shared_variable<{type_name}, warpbook_kernel, {unique}{alignment}>("{name}")'
        )
        source.insert_after(declaration.semicolon, f" static auto& {name} = {RUNTIME}{buffer};")


def _is_compile_time_constant(source: Source, declaration: _Declaration) -> bool:
    """Such a variable may size an array, so it has to stay as it is."""
    words = source.words(declaration.specifiers)
    is_array = any(source[name + 1] == "[" for name in declaration.names)
    return "constexpr" in words or ("const" in words and "*" not in words and not is_array)


def _rewrite_global(source: Source, declaration: _Declaration, *, linked: bool) -> None:
    words = source.words(declaration.specifiers)
    if _is_compile_time_constant(source, declaration):
        return
    if "template" in words:
        raise source.error(
            declaration.names[0], "the source engine does not support device variable templates"
        )
    if "extern" in words and not declaration.initialised:
        for name, type_name in _make_typedef(source, declaration):
            source.insert_after(declaration.semicolon, f" extern {type_name}& {name};")
        return

    space = next((space for word, space in _SPACES.items() if word in words), "global")
    storage = "" if linked and "static" not in words else "static "
    source.remove(i for i in declaration.specifiers if source[i] in ("static", "extern", "inline"))
    source.insert_before(declaration.specifiers.start, "static ")
    for index in declaration.names:
        name, initial = source[index], f"warpbook_initial_{source[index]}"
        source.replace(index, initial)
        source.insert_after(
            declaration.semicolon,
            f" {storage}decltype({initial})& {name} = "
            f'{RUNTIME}device_variable<{RUNTIME}Space::{space}>("{name}", {initial});',
        )


def rewrite_variables(source: Source, functions: list[DeviceFunction], *, linked: bool) -> None:
    keywords = source.find("__shared__", "__device__", "__constant__", "__managed__")
    # A static variable in device code is a device variable without saying so.
    keywords += [i for i in device_only_tokens(functions) if source[i] == "static"]
    function_heads = {function.head.start for function in functions}

    for start in sorted({declaration_start(source, i) for i in keywords} - function_heads):
        declaration = None if parameter_list(source, start) else _parse(source, start)
        if declaration is None:
            if "__shared__" in source.words([start, start + 1]):
                _refuse_anonymous_union(source, start)
        elif "__shared__" in source.words(declaration.specifiers):
            _rewrite_shared(source, declaration)
        else:
            _rewrite_global(source, declaration, linked=linked)


def _refuse_anonymous_union(source: Source, start: int) -> None:
    """Left alone it would compile, as a variable of each thread's own."""
    if "union" in source.words(range(start, start + 3)):
        raise source.error(start, "the source engine does not support unnamed __shared__ unions")
