"""Which code a GPU would run, and which of its names stand for values known only at run time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from warpbook._translate.declarations import Function, split_at_commas
from warpbook._translate.source import Source

_UNEVALUATED = ("sizeof", "decltype", "alignof", "noexcept", "static_assert", "__typeof__")
_BEFORE_A_VALUE = ("return", "else", "do", "case", "throw", "new", "delete", "goto")
_NUMBER_TYPE = re.compile(r"int|unsigned|long|short|char|size_t|ptrdiff_t|u?int\d+_t|auto")
_BUILT_IN = frozenset({"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"})
_TURNS_CHECKS_OFF = re.compile(r"#\s*pragma (nv_exec_check_disable|hd_warning_disable|nv_diag)")


def follows_a_type(source: Source, index: int) -> bool:
    return source.is_name(index - 1) and source[index - 1] not in _BEFORE_A_VALUE


def is_qualified(source: Source, index: int) -> bool:
    return source[index - 1] in (".", "->", "::")


@dataclass(frozen=True)
class Body:
    source: Source
    function: Function

    @cached_property
    def evaluated(self) -> list[int]:
        """Without operands such as sizeof's, and without what __CUDA_ARCH__ leaves to the host."""
        source, span = self.source, self.function.body
        choice = span.start + 2
        if "takes_device_path" in source.words(range(choice, min(span.stop, choice + 8))):
            span = range(source.after(choice), source.after(source.after(choice)))
        tokens, index = [], span.start
        while index < span.stop:
            if source[index] in _UNEVALUATED:
                index = source.after(index + 1)
            else:
                tokens.append(index)
                index += 1
        return tokens

    @cached_property
    def declared(self) -> dict[str, list[int]]:
        """Where each parameter and local variable is declared. In doubt, a name is counted in."""
        source, places = self.source, defaultdict(list)
        for index in (*self.function.parameters, *self.function.body):
            before = index
            while source[before - 1] in ("*", "&"):
                before -= 1
            is_typed = follows_a_type(source, before) or source[before - 1] == ">"
            if source[index + 1] == "(":  # `a * f(x)` and `a > f(x)` are far likelier calls
                is_typed = follows_a_type(source, index)
            elif source[index - 1] == ",":
                is_typed = source[index + 1] == "="
            if source.is_name(index) and is_typed:
                places[source[index]].append(index)
        return dict(places)

    def type_word(self, name: str) -> str | None:
        """The last word of a variable's type, if it is declared once, as no pointer or array."""
        source = self.source
        places = [
            index
            for index in self.declared.get(name, [])
            if follows_a_type(source, index) or source[index - 1] in ("&", ">")
        ]
        if len(places) != 1 or source[places[0] + 1] == "[":
            return None
        return source[places[0] - 1 - (source[places[0] - 1] == "&")]

    @cached_property
    def _run_time_numbers(self) -> dict[str, list[range]]:
        """With the tokens over which each is in scope."""
        source, constants = self.source, set()
        names = {name: [self.function.body] for name in _BUILT_IN}
        for index in (*self.function.parameters, *self.evaluated):
            if not source.is_name(index) or not _NUMBER_TYPE.fullmatch(source[index - 1]):
                continue
            if _NUMBER_TYPE.fullmatch(source[index]) or source[index] == "const":
                continue
            backwards = source.words(range(index - 1, index - 8, -1))
            before = takewhile(lambda word: word.isidentifier() or word == "::", backwards)
            is_variable = {"const", "constexpr", "auto"}.isdisjoint(before)
            value = range(index + 2, self._end_of_value(index + 2))
            is_derived = source[index + 1] == "=" and self._first_of(names, value) is not None
            if index in self.function.parameters:
                names[source[index]] = [self.function.body]
            elif is_derived or is_variable:
                names.setdefault(source[index], []).append(self._scope_from(index))
            else:
                constants.add(source[index])
        return {name: scopes for name, scopes in names.items() if name not in constants}

    def _scope_from(self, index: int) -> range:
        source, end = self.source, index
        while source[end] not in ("", ")", "}"):
            end = source.after(end)
        if source[end] == ")":  # of a `for`, whose body follows
            while source[end] not in ("", ";", "{"):
                end = source.after(end)
        return range(index, source.after(end))

    def _end_of_value(self, index: int) -> int:
        while self.source[index] not in ("", ";", ",", ")", "}"):
            index = self.source.after(index)
        return index

    def _first_of(self, names: dict[str, list[range]], expression: range) -> int | None:
        source, index = self.source, expression.start
        while index < expression.stop:
            is_in_scope = any(index in scope for scope in names.get(source[index], []))
            if is_in_scope and not is_qualified(source, index):
                return index
            # A constexpr function may ignore its argument, and `c ? 4 : n` may be a constant.
            if source[index] == "?":
                return None
            is_call = source.is_name(index) and source[index + 1] == "("
            index = source.after(index + 1) if is_call else index + 1
        return None

    def run_time_name(self, expression: range) -> str | None:
        """A name that surely keeps the expression from being a constant."""
        index = self._first_of(self._run_time_numbers, expression)
        return None if index is None else self.source[index]

    def arguments(self, opener: int) -> list[range]:
        return split_at_commas(self.source, opener)


def device_bodies(source: Source, functions: list[Function]) -> Iterator[Body]:
    """The kernels, and all that they surely call. nvcc lets unused inline code pass."""
    defined = defaultdict(list)
    for function in functions:
        if function.body:
            defined[function.name].append(function)
    checks_shared_code = not _TURNS_CHECKS_OFF.search(source.text)

    def is_compiled(kernel: Function) -> bool:
        return "template" not in kernel.head or len(source.find(kernel.name)) > 1

    waiting = [f for f in functions if "__global__" in f.head and f.body and is_compiled(f)]
    seen = set(waiting)
    for function in waiting:
        body = Body(source, function)
        if any(source[i] == "constexpr" and source[i - 1] == "if" for i in body.evaluated):
            continue  # one of its branches is never compiled
        yield body
        for name in dict.fromkeys(source[i] for i in body.evaluated if source[i + 1] in ("(", "<")):
            overloads = defined.get(name, [])
            callee = overloads[0] if len(overloads) == 1 else function
            is_checked = callee.is_device_only or (checks_shared_code and not callee.is_host_only)
            if is_checked and callee not in seen:
                seen.add(callee)
                waiting.append(callee)
