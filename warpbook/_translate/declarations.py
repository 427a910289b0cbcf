"""What a program declares outside functions, and which of it runs on the host."""

from collections.abc import Iterator
from dataclasses import dataclass

from warpbook._translate.source import Source
from warpbook._translate.syntax import (
    NOT_CALLS,
    after_template_arguments,
    declaration_start,
    function_body,
)

_CLASS_KEYS = ("struct", "class", "union")
_ON_DEVICE = {"__device__", "__global__"}


@dataclass(frozen=True)
class Function:
    name: str  # an operator's is as in `operator+=`
    owner: str  # its class; empty at namespace scope
    head: frozenset[str]  # the words before the parameter list
    parameters: range  # brackets included
    body: range  # braces included; empty if there is only a declaration

    @property
    def is_host_only(self) -> bool:
        return not self.head & _ON_DEVICE

    @property
    def is_device_only(self) -> bool:
        return not self.is_host_only and "__host__" not in self.head


def split_at_commas(source: Source, opener: int) -> list[range]:
    """The items inside a pair of brackets. It takes no notice of template arguments."""
    end = source.after(opener) - 1
    items, start, index = [], opener + 1, opener + 1
    while index < end:
        if source[index] == ",":
            items.append(range(start, index))
            start = index + 1
        index = source.after(index)
    return [*items, range(start, end)] if start < end else items


def opens_namespace(source: Source, brace: int) -> bool:
    start = declaration_start(source, brace)
    return "namespace" in source.words([start, start + 1]) or source[brace - 1] == '"C"'


def _class_name(source: Source, head: range) -> str | None:
    index = head.start
    while index < head.stop and source[index] not in ("enum", "="):
        if source[index] == "template":
            index = after_template_arguments(source, index + 1)
        elif source[index] in _CLASS_KEYS:
            index += 1
            while source[index] in NOT_CALLS:
                index = source.after(index + 1)
            return source[index]
        else:
            index = source.after(index)
    return None


def _function(source: Source, start: int, name: int, opener: int, owner: str) -> Function:
    return Function(
        name="".join(source.words(range(name, opener))),
        owner=source[name - 2] if source[name - 1] == "::" else owner,
        head=frozenset(source.words(range(start, name))),
        parameters=range(opener, source.after(opener)),
        body=function_body(source, opener) or range(0),
    )


def _functions_in(source: Source, scope: range, owner: str) -> Iterator[Function]:
    start = index = scope.start
    is_initialiser = False
    while index < scope.stop:
        word, following = source[index], source.after(index)
        if word == "template":
            following = after_template_arguments(source, index + 1)
        elif word == "=":
            is_initialiser = True
        elif word == "{" and not is_initialiser:
            inside = range(index + 1, following - 1)
            if opens_namespace(source, index):
                yield from _functions_in(source, inside, "")
                start = following
            elif name := _class_name(source, range(start, index)):
                yield from _functions_in(source, inside, name)
        elif source.is_name(index) and word not in NOT_CALLS and not is_initialiser:
            opener = index + 1 + (word == "operator")
            while word == "operator" and source[opener] not in ("(", ""):
                opener += 1
            if source[opener] == "(":
                yield (function := _function(source, start, index, opener, owner))
                following = function.body.stop or function.parameters.stop
                start = following if function.body else start
                is_initialiser = not function.body  # nothing more of this is a function's name
        if word == ";":
            start, is_initialiser = following, False
        index = following


def find_functions(source: Source) -> list[Function]:
    """Those at namespace scope and in classes there. Not lambdas, or the members of local types."""
    return list(_functions_in(source, range(len(source)), ""))
