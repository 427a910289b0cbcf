"""Finds the functions that run on the device, and gives each kernel its opening and closing."""

from dataclasses import dataclass

from warpbook._translate.source import Source
from warpbook._translate.syntax import RUNTIME, declaration_start, function_body, parameter_list


@dataclass(frozen=True)
class DeviceFunction:
    name: str
    head: range  # from the start of the declaration to the parameter list
    body: range  # braces included; empty if there is only a declaration
    is_kernel: bool
    runs_on_host_too: bool


def _is_lambda(source: Source, keyword: int) -> bool:
    before = declaration_start(source, keyword) - 1
    return source[before] == "]" and source[before - 1] != "]"


def find_device_functions(source: Source) -> list[DeviceFunction]:
    functions = []
    for keyword in source.find("__global__", "__device__"):
        parameters = parameter_list(source, keyword)
        if parameters is None and _is_lambda(source, keyword):
            parameters = keyword + 1
        if parameters is None:
            continue
        head = range(declaration_start(source, keyword), parameters)
        functions.append(
            DeviceFunction(
                name=source[parameters - 1],
                head=head,
                body=function_body(source, parameters) or range(0),
                is_kernel=source[keyword] == "__global__",
                runs_on_host_too="__host__" in source.words(head),
            )
        )
    return functions


def device_only_tokens(functions: list[DeviceFunction]) -> list[int]:
    return sorted({i for f in functions if not f.runs_on_host_too for i in f.body})


def _launch_bounds(source: Source, kernel: DeviceFunction) -> str:
    for index in range(kernel.head.start, kernel.body.start):
        if source[index] == "__launch_bounds__":
            return ", " + source.one_line(range(index + 2, source.after(index + 1) - 1))
    return ""


def rewrite_kernel(source: Source, kernel: DeviceFunction) -> None:
    if not kernel.body:
        return
    source.insert_after(
        kernel.body.start,
        f" struct warpbook_kernel {{}}; if (!{RUNTIME}begin_thread()) return {RUNTIME}"
        f"describe_kernel({RUNTIME}kernel_info<warpbook_kernel>, __func__"
        f"{_launch_bounds(source, kernel)});",
    )
    end = kernel.body[-1]
    # A `return;` as the very last statement is not an early way out.
    if source.words([end - 2, end - 1]) == ["return", ";"] and source[end - 3] in (";", "{", "}"):
        end -= 2
    source.insert_before(end, f" {RUNTIME}reach_kernel_end(); ")
