"""The little of C++'s grammar that the translator needs."""

import re

from warpbook._translate.source import Source

RUNTIME = "::warpbook::detail::"

KEYWORDS = ("__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__")
KERNEL_HINTS = ("__launch_bounds__", "__maxnreg__")
ALIGNMENTS = ("__attribute__", "alignas")
VECTOR_TYPE = re.compile(r"(u?(char|short|int|long|longlong)|float|double)[234]")

# Words whose parentheses are no parameter list.
NOT_CALLS = (*KERNEL_HINTS, *ALIGNMENTS, "decltype", "__typeof__", "typeof")


def declaration_start(source: Source, index: int) -> int:
    while source[index - 1] not in ("", ";", "{", "}", ":", "(", "]"):
        if source[index - 1] == ")":
            opener = source.partners.get(index - 1, 0)
            if source[opener - 1] not in NOT_CALLS:
                break
            index = opener
        index -= 1
    return index


def after_template_arguments(source: Source, opener: int) -> int:
    depth, index = 0, opener
    while source[index] not in ("", ";", ")", "}"):
        depth += (source[index] == "<") - (source[index] == ">")
        index = source.after(index)
        if depth == 0:
            return index
    return opener + 1


def next_in_declaration(source: Source, index: int) -> int:
    """Steps over a token or group, and with it any template arguments or attribute."""
    if source[index] in NOT_CALLS and source[index + 1] == "(":
        return source.after(index + 1)
    if source.is_name(index) and source[index] != "operator" and source[index + 1] == "<":
        return after_template_arguments(source, index + 1)
    return source.after(index)


def parameter_list(source: Source, index: int) -> int | None:
    """The `(` of the function being declared at `index`; None if a variable is."""
    while source[index] not in ("", ";", "=", "{", ",", "}", ")"):
        if source[index] == "operator":
            index += 2  # past the first character, for operator() and operator=
            while source[index] not in ("", "("):
                index += 1
            return index
        if source[index] == "[" and source[index + 1] != "[":
            return None
        if source[index] == "(":
            is_pointer = source[index + 1] in ("*", "&") and source[source.after(index)] in "(["
            is_initialiser = source[index + 1][:1].isdigit()
            return None if is_pointer or is_initialiser else index
        index = next_in_declaration(source, index)
    return None


def function_body(source: Source, index: int) -> range | None:
    """The body, braces included, of a function whose parameter list is at `index`."""
    initialisers = False
    while source[index] not in ("", ";", "=", "}", ")"):
        initialisers |= source[index] == ":"
        is_member_value = initialisers and source[index - 1] not in (")", "}", ".")
        if source[index] == "{" and not is_member_value:
            return range(index, source.after(index)) if index in source.partners else None
        index = source.after(index)
    return None


def remove_keywords(source: Source) -> None:
    source.remove(source.find(*KEYWORDS))
    for index in source.find(*KERNEL_HINTS):
        if source[index + 1] == "(":
            source.remove(range(index, source.after(index + 1)))
    # Inside __attribute__((...)) this word is GCC's own.
    source.remove(i for i in source.find("__noinline__") if source[i - 1] not in ("(", ","))
