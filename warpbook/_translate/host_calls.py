"""Calls between host code and device code, which nvcc refuses.

The host's compiler knows no such rule. This is no full check: where in doubt, it lets a call pass.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from warpbook._translate.declarations import Function, find_functions, split_at_commas
from warpbook._translate.functions import DeviceFunction
from warpbook._translate.launches import find_launches
from warpbook._translate.reach import Body, follows_a_type, is_qualified
from warpbook._translate.source import Source
from warpbook._translate.syntax import VECTOR_TYPE, after_template_arguments

Problems = Iterator[tuple[int, str]]  # a token, and what to say about it

_HOST_LIBRARY = ("rand", "srand", "drand48", "exit", "puts", "putchar", "fprintf", "scanf", "fopen")
_MORE_OF_IT = ("abort", "atoi", "strlen", "strcmp", "strcpy", "memcmp", "memmove", "qsort", "time")
_INSTEAD = ": a kernel has printf, min, max, the maths functions, and plain loops"
_MARK_IT = "declare it __device__ or __host__ __device__"
_HOST_STD = ("cout", "cerr", "vector", "string", "map", "mt19937", "sort")
# These would run here, but nvcc refuses them: some always, some without a special flag.
_STD_FUNCTION = re.compile(
    r"swap|exchange|min|max|minmax|clamp|(min|max)_element|(lower|upper)_bound|binary_search|"
    r"(find|count|copy)(_if)?|(fill|copy)_n|fill|reverse|rotate|shuffle|iota|accumulate|"
    r"partial_sum|(stable_)?sort|(all|any|none)_of|for_each|transform|inner_product|gcd|lcm|"
    r"make_(pair|tuple|unique|shared)|tie|to_string"
)
_STD_CLASS = re.compile(r"(unordered_)?(map|set)|deque|list|mt19937_64|\w+_distribution")
_OPERATOR = re.compile(r"operator([-+*/]=?)")


def _host_functions(source: Source) -> set[str]:
    """The plain functions that the program defines at namespace scope."""
    free = (function for function in find_functions(source) if not function.owner)
    return {f.name for f in free if f.body and "constexpr" not in f.head}


def _is_plain_call(source: Source, index: int) -> bool:
    is_member = is_qualified(source, index) and source[index - 2] != "std"
    return source[index + 1] == "(" and not follows_a_type(source, index) and not is_member


def _headers_declare(source: Source, name: str) -> bool:
    """A program's own `min` or `sqrt` does not hide CUDA's."""
    mentions = len(re.findall(rf"\b{re.escape(name)}\s*\(", source.text))
    return mentions > sum(source[index + 1] == "(" for index in source.find(name))


def refuse_host_calls(source: Source, functions: list[DeviceFunction]) -> None:
    """The plainest cases, which stop the build."""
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
                    f"{name}() is a host function, and device code cannot call it: {_MARK_IT}",
                )


def _is_called(source: Source, index: int) -> bool:
    opener = after_template_arguments(source, index + 1) if source[index + 1] == "<" else index + 1
    return source[opener] == "(" and not follows_a_type(source, index)


def _std_use(body: Body, index: int) -> str | None:
    """What it is called, if this name from namespace std is used in a way that runs host code."""
    source, name = body.source, body.source[index]
    after = after_template_arguments(source, index + 1) if source[index + 1] == "<" else index + 1
    if name == "numeric_limits" and source[after] == "::" and source[after + 2] == "(":
        return f"numeric_limits::{source[after + 1]}()"
    if name == "array" and source.is_name(after) and body.type_word(source[after]) == ">":
        uses = (i for i in body.evaluated if i > after and source[i] == source[after])
        is_used = any(source[i + 1] == "[" and not is_qualified(source, i) for i in uses)
        return "array's operator[]" if is_used and source[after + 1] != "[" else None
    is_object = source.is_name(after) and (name in _HOST_STD or _STD_CLASS.fullmatch(name))
    is_call = source[after] == "(" and _STD_FUNCTION.fullmatch(name)
    return name if is_object or is_call or name in ("cout", "cerr") else None


def library_calls(body: Body, functions: list[Function]) -> Problems:
    source = body.source
    own = {function.name for function in functions} | {"min", "max", *body.declared}
    opens_std = any(source[index - 1] == "namespace" for index in source.find("std"))
    for index in body.evaluated:
        name = source[index]
        is_in_std = source.words([index - 2, index - 1]) == ["std", "::"]
        is_free_call = name not in own and _is_plain_call(source, index)
        if is_free_call and name in (*_HOST_LIBRARY, *_MORE_OF_IT):
            yield index, f"nvcc refuses {name}() in device code{_INSTEAD}"
        elif (is_in_std or (opens_std and is_free_call)) and (use := _std_use(body, index)):
            instead = ": use INFINITY, FLT_MAX, INT_MAX or the like" if "::" in use else _INSTEAD
            yield index, f"nvcc refuses std::{use} in device code{instead}"


@dataclass(frozen=True)
class Calls:
    """Among the program's own functions."""

    source: Source
    functions: list[Function]

    @cached_property
    def _host_only(self) -> dict[str, list[Function]]:
        """By name, where no function of that name may run on the device."""
        elsewhere = {f.name for f in self.functions if not f.is_host_only}
        found: dict[str, list[Function]] = {}
        for function in self.functions:
            if function.name not in elsewhere:
                found.setdefault(function.name, []).append(function)
        return found

    def _constructs(self, body: Body, index: int) -> bool:
        """With a constructor that is written out, and is not the implicit one for copies."""
        source = self.source
        opener = index + 1 + source.is_name(index + 1)
        if source[index - 1] in ("__shared__", "static", "struct", "class", "extern"):
            return False
        if source[opener] not in ("(", "{"):
            return source[opener] == ";" and opener == index + 2
        arguments = body.arguments(opener)
        return len(arguments) != 1 or source[arguments[0].start][:1].isdigit()

    def _callee(self, body: Body, index: int) -> str | None:
        source, name = self.source, self.source[index]
        overloads = self._host_only.get(name, [])
        is_member_call = source[index - 1] in (".", "->")
        if not overloads or not all(f.body for f in overloads) or name in body.declared:
            return None
        if all(f.owner == name for f in overloads):
            is_written = all("~" not in f.head for f in overloads) and not is_member_call
            return f"{name}'s constructor" if is_written and self._constructs(body, index) else None
        if not _is_called(source, index):
            return None
        if is_member_call:
            receiver = (
                None if is_qualified(source, index - 2) else body.type_word(source[index - 2])
            )
            return f"{name}()" if any(f.owner == receiver for f in overloads) else None
        return None if _headers_declare(source, name) else f"{name}()"

    def _operand_types(self, function: Function) -> set[str]:
        if function.owner:
            return {function.owner}
        first = split_at_commas(self.source, function.parameters.start)[:1]
        words = {self.source[index] for parameter in first for index in parameter}
        classes = {self.source[index + 1] for index in self.source.find("struct", "class")}
        return {word for word in words if word in classes or VECTOR_TYPE.fullmatch(word)}

    def _operators(self, body: Body) -> Problems:
        source = self.source
        for name, overloads in self._host_only.items():
            if not (match := _OPERATOR.fullmatch(name)):
                continue
            binary = (
                f
                for f in overloads
                if len(split_at_commas(source, f.parameters.start)) + bool(f.owner) == 2
            )
            types = {word for f in binary for word in self._operand_types(f)}
            for index in body.evaluated:
                sign = source[index + 1] + "=" * (source[index + 2] == "=")
                is_operand = sign == match[1] and source[index + 2] != source[index + 1]
                is_whole = source[index - 1] in ("(", "=", ",", ";", "{", "}", ")", "return")
                if is_operand and is_whole and body.type_word(source[index]) in types:
                    yield index, f"nvcc refuses the host's {name} in device code: {_MARK_IT}"

    def to_host(self, body: Body) -> Problems:
        for index in body.evaluated:
            if callee := self._callee(body, index):
                is_constexpr = "constexpr" in self._host_only[self.source[index]][0].head
                kind = "a host function, constexpr or not" if is_constexpr else "a host function"
                yield index, f"nvcc refuses {callee} in device code, as it is {kind}: {_MARK_IT}"
        yield from self._operators(body)

    def to_device(self) -> Problems:
        source = self.source
        names = {f.name for f in self.functions if "__device__" in f.head and not f.owner}
        names -= {f.name for f in self.functions if not f.is_device_only}
        for overloads in self._host_only.values():
            for function in overloads:
                if function.owner or function.head & {"template", "constexpr", "inline", "static"}:
                    continue
                body = Body(source, function)
                if "[" in (source[i] for i in function.body if source[i - 1] in ("=", "(", ",")):
                    continue  # a lambda in it may run on the device
                for index in body.evaluated:
                    name = source[index]
                    is_call = name in names and _is_plain_call(source, index)
                    if is_call and name not in body.declared and not _headers_declare(source, name):
                        yield (
                            index,
                            f"nvcc refuses {name}() in host code, as it is a __device__ function: "
                            "declare it __host__ __device__",
                        )
