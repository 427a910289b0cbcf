"""Who calls whom in device code, by name: for recursion, and for pointers to functions."""

from collections import Counter
from collections.abc import Iterator

from warpbook._translate.functions import DeviceFunction
from warpbook._translate.launches import find_launches
from warpbook._translate.source import Source
from warpbook._translate.statements import (
    BEFORE_AN_OPERAND,
    is_unqualified,
    is_users_code,
    plain_function_bodies,
    statement_end,
)
from warpbook._translate.syntax import RUNTIME, declaration_start, function_body

_BEFORE_A_VALUE = ("=", "(", ",", "{", "?", ":", "return")
_AFTER_A_VALUE = (",", ")", ";", "}", ":")


def may_be_edited(source: Source, function: DeviceFunction) -> bool:
    """The library's code is trusted, and a constant expression cannot call the runtime."""
    return (
        bool(function.body)
        and is_users_code(source, function.body.start)
        and "constexpr" not in source.words(function.head)
    )


def call_graph(source: Source, functions: list[DeviceFunction]) -> dict[str, set[str]]:
    """The names that each of the user's functions calls, directly or not."""
    direct: dict[str, set[str]] = {}
    for function in functions:
        called = (source[i - 1] for i in function.body if source[i] in ("(", "<"))
        direct.setdefault(function.name, set()).update(filter(str.isidentifier, called))
    reached = {}
    for name, names in direct.items():
        reached[name], waiting = set(names), list(names)
        while waiting:
            further = direct.get(waiting.pop(), set()) - reached[name]
            reached[name] |= further
            waiting += further
    return reached


def _may_become_loop(source: Source, function: DeviceFunction, cycle: set[str]) -> bool:
    """As `return n + sum(n - 1);` does: one call, which comes last, and no array to keep."""
    body = function.body
    calls = [i for i in body if source[i] in cycle and source[i + 1] in ("(", "<")]
    keeps_array = any(
        source[i] == "[" and source[i - 2].isidentifier() and source[i - 2] != "return"
        for i in body
    )
    if len(calls) != 1 or keeps_array or "volatile" in source.words(body):
        return False
    start = calls[0]
    while source[start - 1] not in (";", "{", "}"):
        start -= 1
    rest = source.words(range(statement_end(source, start) + 1, body.stop))
    return "return" in source.words(range(start, calls[0])) or set(rest) == {"}"}


def guard_recursion(
    source: Source, functions: list[DeviceFunction], graph: dict[str, set[str]]
) -> None:
    for function in functions:
        cycle = {name for name in graph[function.name] if function.name in graph.get(name, ())}
        if cycle and not function.is_kernel:
            as_loop = str(_may_become_loop(source, function, cycle)).lower()
            source.insert_after(function.body.start, f" {RUNTIME}check_recursion({as_loop});")


def _is_template_argument(source: Source, index: int) -> bool:
    depth = 0
    while source[index] not in ("", ";", "{", "(", "[", "=") and depth >= 0:
        depth += (source[index] == ">") - (source[index] == "<")
        index = min(index, source.partners.get(index, index)) - 1
    return depth < 0 or source[index - 1] in ("decltype", "sizeof")


def _is_value(source: Source, index: int) -> bool:
    before = index - 1 - (source[index - 1] == "&")
    return source[before] in _BEFORE_A_VALUE and source[index + 1] in _AFTER_A_VALUE


def _is_plain_function(source: Source, mentions: list[int]) -> bool:
    """Whether the name means one function, which is no template, and never means a variable."""
    definitions = 0
    for index in mentions:
        if source[index + 1] != "(":
            if not _is_value(source, index) and source[index - 1] != "<":
                return False
            continue
        head = source.words(range(declaration_start(source, index), index))
        if head and source.is_name(index - 1) and source[index - 1] not in BEFORE_AN_OPERAND:
            parameters = source.words(range(index + 1, source.after(index + 1) + 1))
            if {"template", "__global__", "auto"} & {*head} or {".", "noexcept"} & {*parameters}:
                return False
            definitions += function_body(source, index + 1) is not None
    return definitions == 1


def _launch_arguments(source: Source) -> Iterator[int]:
    for opener in find_launches(source):
        yield from range(opener, statement_end(source, opener))


def mark_host_addresses(source: Source, functions: list[DeviceFunction]) -> None:
    """Any function's in a launch's arguments, and a device function's wherever the host runs."""
    on_device = {function.body.start for function in functions}
    counts = Counter(function.name for function in functions if function.body)
    in_launches = set(_launch_arguments(source))
    taken: dict[str, list[int]] = {}
    for body in plain_function_bodies(source):
        index = body.start
        while index < body.stop:
            is_candidate = counts[source[index]] == 1 or index in in_launches
            if is_candidate and source.is_name(index) and _is_value(source, index):
                taken.setdefault(source[index], []).append(index)
            index = source.after(index) if index in on_device else index + 1
    if not taken:
        return
    mentions: dict[str, list[int]] = {name: [] for name in taken}
    for index in source.find(*taken):
        if is_unqualified(source, index):
            mentions[source[index]].append(index)
    for name, places in taken.items():
        if _is_plain_function(source, mentions[name]):
            for index in (i for i in places if not _is_template_argument(source, i)):
                source.replace(index, f"{RUNTIME}HostEntry<{name}>::call")
