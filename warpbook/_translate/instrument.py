"""The passes that make visible what the compiler's own hooks do not show."""

from warpbook._translate.arithmetic import rewrite_arithmetic
from warpbook._translate.calls import (
    call_graph,
    guard_recursion,
    mark_host_addresses,
    may_be_edited,
)
from warpbook._translate.functions import DeviceFunction
from warpbook._translate.own_variables import watch_own_variables
from warpbook._translate.source import Source


def instrument(source: Source, functions: list[DeviceFunction]) -> None:
    """Comes after the kernels have their openings, which nothing may precede."""
    editable = [function for function in functions if may_be_edited(source, function)]
    outermost: list[DeviceFunction] = []
    for function in editable:
        if not outermost or function.body.start >= outermost[-1].body.stop:
            outermost.append(function)

    graph = call_graph(source, editable)
    guard_recursion(source, editable, graph)
    watch_own_variables(source, functions, outermost, graph)
    rewrite_arithmetic(source, [function.body for function in outermost], functions)
    mark_host_addresses(source, functions)
