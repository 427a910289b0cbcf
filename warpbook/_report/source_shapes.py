"""What the source does with a value, where the run cannot tell: registers are out of its sight.

These read text, and not C++. Where they are unsure, they answer that the value matters.
"""

import re
from collections.abc import Iterator

from warpbook._report.locations import Location

_CONDITION = re.compile(r"\b(?:if|while|switch|for)\s*\(")
_ASSIGNMENT = re.compile(r"(\w+)(?:\.\w+|->\w+|\[[^;=]*\])*\s*(?:[-+*/%|&^]|<<|>>)?=(?!=)")
_INITIALISER = re.compile(r"\w[\s>]+(\w+)\s*[{(]([^;{}]*)[})]\s*;")
_MEMORY = r"\[|->|(?:^|[^\w\s)\]]|\breturn)\s*\*\s*[\w(]|\b(?:atomic|__ld)\w+\s*\("
_ATOMIC = re.compile(r"\batomic[A-Z]\w*\s*\(")
_REPEATABLE_ATOMIC = re.compile(
    r"atomic(?:Min|Max|Or|And)\w*\s*\(.*|atomicExch.*,\s*\d+\w?\s*\)", re.S
)
_LEAVES = r"\{?\s*(?:return\b[^;]*|continue|break)\s*;\s*\}?"


def _closing(text: str, opening: int) -> int:
    """Just past the bracket that closes the one at `opening`."""
    depth = 0
    for position in range(opening, len(text)):
        depth += {"(": 1, ")": -1}.get(text[position], 0)
        if depth == 0:
            return position + 1
    return len(text)


def _conditions(text: str) -> Iterator[tuple[int, int]]:
    for match in _CONDITION.finditer(text):
        yield match.end(), _closing(text, match.end() - 1) - 1


def _tested(text: str) -> str:
    return " ; ".join(text[start:end] for start, end in _conditions(text))


def _assignments(text: str) -> list[tuple[str, str]]:
    def value_at(start: int) -> str:
        rest = "(" + text[start:].partition(";")[0]
        return rest[: _closing(rest, 0)]  # in a loop's header it ends with the bracket

    assigned = [(match[1], value_at(match.end())) for match in _ASSIGNMENT.finditer(text)]
    return assigned + _INITIALISER.findall(text)


def _mentions(text: str, names: set[str]) -> bool:
    return not names.isdisjoint(re.findall(r"\w+", text))


def may_steer(read: Location, variable: str) -> bool:
    """Whether a value that this line reads from memory may decide a branch."""
    before, after = read.function_text()
    if not after:
        return True
    # The statement may have begun on an earlier line, and may end on a later one.
    start = max(map(before.rfind, ";{}")) + 1
    line, _, rest = after.partition("\n")
    is_whole = line.rstrip().endswith((";", "{", "}"))
    statement = before[start:] + line + ("" if is_whole else rest.partition(";")[0])
    function = before + after

    def decisive(text: str) -> str:
        return " ; ".join([_tested(text), *re.findall(r"\breturn\b[^;]*", text)])

    def reads_memory(text: str) -> bool:
        return bool(re.search(_MEMORY, text)) or _mentions(text, {variable})

    holders = {name for name, value in _assignments(statement) if reads_memory(value)}
    assignments = _assignments(function)
    while more := {name for name, value in assignments if _mentions(value, holders)} - holders:
        holders |= more
    return reads_memory(decisive(statement)) or _mentions(decisive(function), holders)


def is_only_a_peek(read: Location, atomic: Location) -> bool:
    """Whether the read does no more than spare an atomic, which decides the matter itself."""
    if atomic.file != read.file or atomic.line < read.line:
        return False
    text = read.function_text()[1]
    # `int seen = *best;` and then one condition on `seen` is the same as a condition on `*best`.
    if named := re.match(r"[\w\s:]*?(\w+)\s*=[^;]*;(?=\s*if\b)", text):
        text = text[named.end() :]
        uses = re.compile(rf"\b{named[1]}\b")
        if len(uses.findall(text)) != 1 or not uses.search(_tested(text)):
            return False
    peek, call = next(_conditions(text), None), _ATOMIC.search(text)
    if peek is None or call is None or call.start() < peek[0] or ";" in text[: peek[0]]:
        return False

    call_end = _closing(text, call.end() - 1)
    between, after = text[peek[1] + 1 : call.start()], text[call_end:]
    leaves = re.match(rf"\s*{_LEAVES}", between)
    between = between[leaves.end() :] if leaves else between
    if ";" in between:
        return False  # something else is done on the strength of the peek
    if any(start <= call.start() < end for start, end in _conditions(text)):
        return True
    if result := re.search(r"(\w+)\s*=\s*$", between):
        return _mentions(_tested(after), {result[1]})
    if re.match(r"\s*(?:[<>]|[=!]=)", after):
        return True
    # With its result unused, it must be all that the peek guards, and do no harm when not needed.
    ends_there = r"\s*;\s*\}" if leaves or "{" in between else r"\s*;"
    return (
        between.strip() in ("", "{")
        and _REPEATABLE_ATOMIC.fullmatch(text[call.start() : call_end]) is not None
        and re.match(rf"{ends_there}(?!\s*else\b)", after) is not None
    )
