"""Gives casts and shifts in device code the values that they have on a GPU."""

import re

from warpbook._translate.functions import DeviceFunction
from warpbook._translate.source import Source
from warpbook._translate.statements import BEFORE_AN_OPERAND
from warpbook._translate.syntax import RUNTIME

_INTEGER = re.compile(
    r"((signed|unsigned|char|short|int|long) ?)+|(std :: )?(u?int(8|16|32|64)_t|size_t)|uint"
)
_LONGEST_TYPE = 4  # tokens, in `unsigned long long int`
_BUILT_IN = ("threadIdx", "blockIdx", "blockDim", "gridDim", "sizeof")
_OPERATORS = frozenset("=+-*/%?:[|^")


def _integer_type(source: Source, words: range) -> str | None:
    text = " ".join(source.words(words)) if len(words) <= _LONGEST_TYPE else ""
    return text if _INTEGER.fullmatch(text) else None


def _rewrite_cast(source: Source, opener: int) -> None:
    closer, before = source.after(opener) - 1, source[opener - 1]
    inside = range(opener + 1, closer)
    if name := _integer_type(source, inside):  # (int)x
        follows = source[closer + 1]
        has_operand = follows.isidentifier() or follows in "(-+*" or follows[0] in ".0123456789"
        is_call = before.isidentifier() and before not in BEFORE_AN_OPERAND
        is_type = before == ">" and source[opener - 2] == ">"  # or it follows a shift
        is_type |= before == ")" and source[source.partners.get(opener - 1, 0) + 1] in ("*", "&")
        if has_operand and not is_call and not is_type and follows not in _BUILT_IN:
            source.insert_after(closer, f"({RUNTIME}CastTo<{name}>)")
        return
    if before == ">":  # static_cast<int>(x)
        first = next((i for i in range(opener - 3, opener - 7, -1) if source[i] == "<"), opener)
        is_cast = source[first - 1] == "static_cast"
        name = _integer_type(source, range(first + 1, opener - 1)) if is_cast else None
    elif source[opener - 2] in _OPERATORS or source[opener - 2] in ("return", "(", ","):  # int(x)
        is_type = source[closer + 1] in ("(", "[") or source[opener - 3] == "sizeof"
        name = None if is_type else _integer_type(source, range(opener - 1, opener))
    if name and inside:
        source.insert_after(opener, f"({RUNTIME}CastTo<{name}>)(")
        source.insert_before(closer, ")")


def _closes_template(source: Source, index: int) -> bool:
    """Whether a `<` before this `>>` may be waiting for it."""
    while source[index] not in ("", ";", "{", "}", "(", "[", "?"):
        if source[index] == "<" and "<" not in (source[index - 1], source[index + 1]):
            return True
        index = min(index, source.partners.get(index, index)) - 1
    return False


def _is_shift_by_variable(source: Source, index: int) -> bool:
    sign = source[index]
    if source[index + 1] != sign or source.tokens[index].end != source.tokens[index + 1].start:
        return False
    count, follows = source[index + 2], source[index + 3]
    is_small = count.isdigit() and len(count) < 3 and int(count) < 32 and follows not in "+-*"
    starts_operand = count.isidentifier() or count in "(-*~" or count[0].isdigit()
    if is_small or not starts_operand or source[index - 1] in (sign, "operator", "."):
        return False
    return sign == "<" or not _closes_template(source, index)


def rewrite_arithmetic(
    source: Source, bodies: list[range], functions: list[DeviceFunction]
) -> None:
    # A class's own shift operator might take our stand-in for its count.
    overloaded = {f.name for f in functions if source[f.head.stop - 2] == f.name}
    for index in (index for body in bodies for index in body):
        word = source[index]
        if word == "(":
            _rewrite_cast(source, index)
        elif word in ("<", ">") and word not in overloaded and _is_shift_by_variable(source, index):
            source.insert_before(index, f"{word * 2} {RUNTIME}AnyCount() ")
