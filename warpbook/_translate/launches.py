"""Rewrites kernel launches, and marks the runtime calls whose result is thrown away."""

import re
from functools import cache

from warpbook._paths import SIM_HEADERS
from warpbook._translate.source import Source
from warpbook._translate.syntax import RUNTIME

_UNCHECKED = '__attribute__((no_sanitize("thread")))'  # passing arguments is no device access
_CAST_TO_VOID = re.compile(r"(\(|reinterpret_cast <) (const )?void \* [)>]")
_STATEMENT_WORDS = ("else", "do", "return", "if", "for", "while", "switch", "constexpr")


def find_launches(source: Source) -> list[int]:
    """The first `<` of each `<<<`."""
    return [
        index
        for index in source.find("<")
        if source[index + 1] == source[index + 2] == "<"
        and source[index - 1] not in ("operator", "<")
    ]


def _is_operand_name(source: Source, index: int) -> bool:
    return source.is_name(index) and source[index] not in _STATEMENT_WORDS


def _template_opener(source: Source, closer: int) -> int | None:
    depth, index = 0, closer
    while source[index] not in ("", ";", "{", "}"):
        depth += (source[index] == ">") - (source[index] == "<")
        if depth == 0:
            return index
        index = min(index, source.partners.get(index, index)) - 1
    return None


def _kernel_start(source: Source, last: int) -> int | None:
    """Walks back over an expression such as `ns::k<float>`, `(*pointer)` or `table[i].kernel`."""
    if source[last] == ">":
        opener = _template_opener(source, last)
        return None if opener is None else _kernel_start(source, opener - 1)
    if source[last] in (")", "]") and last in source.partners:
        opener = source.partners[last]
        is_postfix = source[last] == "]" or source[opener - 1] in ("]", ">")
        if is_postfix or _is_operand_name(source, opener - 1):
            return _kernel_start(source, opener - 1)
        return opener
    if not _is_operand_name(source, last):
        return None
    joiner = last - 2 if source[last - 1] == "template" else last - 1
    if source[joiner] == "::" and not (
        _is_operand_name(source, joiner - 1) or source[joiner - 1] == ">"
    ):
        return joiner
    return _kernel_start(source, joiner - 1) if source[joiner] in ("::", ".", "->") else last


def _launch_closer(source: Source, opener: int) -> int | None:
    """The last `>>>` that arguments follow: an earlier one may only be closing templates."""
    closer, index = None, opener + 3
    while source[index] not in ("", ";", ")", "]", "}"):
        upcoming = source.words(range(index, index + 4))
        if upcoming[:3] == ["<", "<", "<"]:
            break
        if upcoming == [">", ">", ">", "("]:
            closer = index
        index = source.after(index)
    return closer


def rewrite_launches(source: Source) -> None:
    for opener in find_launches(source):
        start, closer = _kernel_start(source, opener - 1), _launch_closer(source, opener)
        if start is None or closer is None:
            continue
        kernel = source.one_line(range(start, opener))
        if "\n" in kernel:
            continue
        source.insert_before(
            start, f" {RUNTIME}launcher([&](auto warpbook_f) -> decltype(warpbook_f("
        )
        source.replace(
            opener,
            f")) {{ return warpbook_f({kernel}); }}, "
            f"[&](auto&... warpbook_arguments) {_UNCHECKED} "
            f"{{ {kernel}(warpbook_arguments...); }}, "
            f"{RUNTIME}LaunchConfig(",
        )
        source.replace(closer, "))")
        source.remove([opener + 1, opener + 2, closer + 1, closer + 2])
        # NULL would lose its meaning on the way through a template.
        for index in range(closer + 3, source.after(closer + 3)):
            if source[index] == "__null":
                source.replace(index, "nullptr")


def keep_kernel_types(source: Source) -> None:
    """cudaLaunchKernel needs the parameters' types, which the usual cast to void* would lose."""
    for call in source.find("cudaLaunchKernel"):
        ahead = " ".join(source.words(range(call + 2, call + 8)))
        if cast := _CAST_TO_VOID.match(ahead):
            source.remove(range(call + 2, call + 2 + len(cast[0].split())))


@cache
def _runtime_functions() -> list[str]:
    header = (SIM_HEADERS / "cuda_runtime_api.h").read_text(encoding="utf-8")
    return re.findall(r"cudaError_t (cuda\w+)\(", header)


def _starts_statement(source: Source, index: int) -> bool:
    if source[index - 1] != ")":
        return source[index - 1] in (";", "{", "}", "else", "do")
    opener = source.partners.get(index - 1, 0)
    if source.words(range(opener, index)) == ["(", "void", ")"]:
        return _starts_statement(source, opener)
    return source[opener - 1] in ("if", "for", "while")


def mark_ignored_results(source: Source) -> None:
    for index in source.find(*_runtime_functions()):
        end = source.after(index + 1)
        is_value_of_block = source.words([end + 1, end + 2]) == ["}", ")"]  # ({ ...; call(); })
        is_call = source[index + 1] == "(" and source[end] == ";"
        if is_call and _starts_statement(source, index) and not is_value_of_block:
            source.insert_before(end, f", {RUNTIME}ignore_result()")
