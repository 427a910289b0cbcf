"""Checks each index into a thread's own array, and into an array in one of its structs.

    window[k]    window[checked_index(k, <the length of window>, ...)]

This goes by names alone. The compiler tells whether the name is an array's, and the runtime
whether that array is the thread's own.
"""

from warpbook._translate.source import Source
from warpbook._translate.statements import (
    BEFORE_AN_OPERAND,
    Variable,
    after_member_or_element,
    is_unqualified,
    is_users_code,
)
from warpbook._translate.syntax import RUNTIME


def _member_arrays(source: Source, bodies: list[range]) -> dict[str, int]:
    """The arrays in the user's classes, with their numbers of dimensions."""
    found, in_bodies = {}, {body.start for body in bodies}
    for key in source.find("struct", "class", "union"):
        index = key
        while is_users_code(source, key) and source[index] not in ("{", ";", "(", ">", ",", ""):
            index = source.after(index + 1) if source[index + 1] == "(" else index + 1
        if source[index] != "{" or index in in_bodies:
            continue
        end, index = source.after(index), index + 1
        while index < end:
            name, dimensions, index = index, 0, source.after(index)
            while source[index] == "[":
                dimensions, index = dimensions + 1, source.after(index)
            if dimensions and source.is_name(name) and source[name] != "operator":
                found[source[name]] = dimensions
    return found


def _constant_names(source: Source) -> set[str]:
    """An index into one of these may have to be a constant expression."""
    names = set()
    for keyword in source.find("constexpr"):
        index = keyword
        while source[index] not in ("=", "{", "[", "(", ";", ""):
            index += 1
        names.add(source[index - 1])
    return names


def is_under_ampersand(source: Source, index: int) -> bool:
    """As in `&(a[0])`, or in a cast to a reference."""
    while source[index - 1] == "(":
        index -= 1
    is_cast = source[index - 1] in (">", ")") and source[index - 2] == "&"
    return is_cast or (source[index - 1] == "&" and source[index - 2] != "&")


def _check_chain(source: Source, root: int, dimensions: int, members: dict[str, int]) -> None:
    end = after_member_or_element(source, root)
    index, as_type, spelling = root + 1, source[root], source[root]
    while index < end:
        if source[index] == ".":
            dimensions = members.get(source[index + 1], 0)
            as_type, spelling = (f"{text}.{source[index + 1]}" for text in (as_type, spelling))
            index += 2
            continue
        closer = source.after(index) - 1
        if dimensions > 0 and source[index + 1] not in ("]", "{"):
            may_be_end = is_under_ampersand(source, root) or (closer + 1 == end and dimensions > 1)
            source.insert_after(index, f"{RUNTIME}checked_index((")
            source.insert_before(
                closer,
                f"), sizeof({RUNTIME}length_plus_one({as_type}, 0)) - 1, "
                f"{str(may_be_end).lower()}, "
                f'(const void*)__builtin_addressof({source[root]}), "{spelling}")',
            )
        dimensions -= 1
        as_type, spelling, index = f"{as_type}[0]", f"{spelling}[...]", closer + 1


def check_subscripts(source: Source, variables: dict[range, list[Variable]]) -> None:
    """`variables` has those of each body."""
    members = _member_arrays(source, list(variables))
    constants: set[str] | None = None
    for body, declared in variables.items():
        own = {source[v.name]: v.dimensions for v in declared if v.is_on_stack and v.dimensions}
        if not own and not members:
            continue
        constants = _constant_names(source) if constants is None else constants
        declarators = {variable.name for variable in declared}
        for index in body:
            if source[index + 1] not in ("[", ".") or not source.is_name(index):
                continue
            name, before = source[index], source[index - 1]
            declares = index in declarators or (
                before.isidentifier() and before not in BEFORE_AN_OPERAND
            )
            if not declares and is_unqualified(source, index) and name not in constants:
                _check_chain(source, index, own.get(name, members.get(name, 0)), members)
