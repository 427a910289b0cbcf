"""The statements of a function's body, and the variables that they declare."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from warpbook._paths import is_workbooks_code
from warpbook._translate.source import Source, file_name
from warpbook._translate.syntax import ALIGNMENTS, KEYWORDS, NOT_CALLS, next_in_declaration

NUMBER_WORDS = frozenset(
    ("bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double")
)
BEFORE_AN_OPERAND = frozenset(("return", "else", "do"))
_CLASS_KEYS = ("struct", "class", "union", "enum")
_QUALIFIERS = ("const", "volatile", "__restrict__", "__restrict")
_NOT_ON_THE_STACK = frozenset(("static", "extern", "constexpr", "typedef", *KEYWORDS))
_SPECIFIERS = frozenset(("register", "typename", *_QUALIFIERS, *_CLASS_KEYS, *_NOT_ON_THE_STACK))
_NOT_TYPES = frozenset(
    (
        *("goto", "delete", "new", "throw", "using", "namespace", "case", "sizeof", "not"),
        *BEFORE_AN_OPERAND,
    )
)


@dataclass(frozen=True)
class Variable:
    name: int
    specifiers: frozenset[str]  # the words of its type, with any * and & of its own
    dimensions: int
    initialiser: range | None
    statement: range  # up to its semicolon

    @property
    def is_on_stack(self) -> bool:
        return not self.specifiers & _NOT_ON_THE_STACK and "&" not in self.specifiers


@cache
def _is_library(file: str) -> bool:
    return is_workbooks_code(Path(file_name(file)))


def is_users_code(source: Source, index: int) -> bool:
    return index < len(source) and not _is_library(source.tokens[index].file)


def _after_type(source: Source, index: int) -> int | None:
    has_type = False
    while True:
        word = source[index]
        if word in NUMBER_WORDS:
            has_type = True
        elif word in _NOT_TYPES:
            return None
        elif word == "::":
            has_type = False
        elif word not in _SPECIFIERS and word not in ALIGNMENTS:
            if has_type or not source.is_name(index):
                return index if has_type else None
            has_type = True
        index = next_in_declaration(source, index)


def _item_end(source: Source, index: int) -> int:
    while source[index] not in (",", ";", ")", "}", ""):
        index = next_in_declaration(source, index)
    return index


def _declarator(source: Source, start: int, words: list[str], index: int) -> Variable | None:
    """Its `statement` ends with the declarator."""
    first = index
    while source[index] in ("*", "&", *_QUALIFIERS):
        index += 1
    if not source.is_name(index):
        return None
    name, index, dimensions = index, index + 1, 0
    while source[index] == "[" or source[index] in ALIGNMENTS:
        dimensions += source[index] == "["
        index = next_in_declaration(source, index)
    end, initialiser = index, None
    if source[index] in ("=", "{", "("):
        end = _item_end(source, index)
        initialiser = range(index + (source[index] == "="), end)
    specifiers = frozenset([*words, *source.words(range(first, name))])
    return Variable(name, specifiers, dimensions, initialiser, range(start, end))


def declared_at(source: Source, start: int) -> list[Variable]:
    """Nothing, if the statement is no declaration, or not a plain one."""
    index = _after_type(source, start)
    if index is None:
        return []
    words, found = source.words(range(start, index)), []
    while variable := _declarator(source, start, words, index):
        found.append(variable)
        index = variable.statement.stop + 1
        if source[index - 1] == ";":
            whole = range(start, index - 1)
            return [
                Variable(v.name, v.specifiers, v.dimensions, v.initialiser, whole) for v in found
            ]
        if source[index - 1] != ",":
            break
    return []


def parameters_in(source: Source, opener: int) -> Iterator[Variable]:
    """Those that have a name."""
    start = opener + 1
    while start < source.after(opener) - 1:
        index = _after_type(source, start)
        words = source.words(range(start, index or start))
        if index is not None and (parameter := _declarator(source, start, words, index)):
            yield parameter
        start = _item_end(source, start) + 1


def statement_starts(source: Source, body: range) -> Iterator[int]:
    """Those that a block holds directly, and those that open a `for`. It skips local classes."""
    index = body.start + 1
    while index < body.stop - 1:
        before = source[index - 1]
        if source[index] in _CLASS_KEYS and before in (";", "{", "}", "typedef", *KEYWORDS):
            end = index
            while source[end] not in ("{", ";", "=", ""):
                end = source.after(end)
            if source[end] == "{":
                index = source.after(end) + 1
                continue
        opens_for = before == "(" and source[index - 2] == "for"
        follows_statement = before == ";" and not _is_in_parentheses(source, index)
        if before in ("{", "}") or opens_for or follows_statement:
            yield index
        index += 1


def _is_in_parentheses(source: Source, index: int) -> bool:
    """As the condition and the step of a `for` are."""
    for _ in range(2):
        index = statement_end(source, index)
        if source[index] != ";":
            break
        index += 1
    return source[index] == ")"


def statement_end(source: Source, index: int) -> int:
    while source[index] not in (";", ")", "}", ""):
        index = source.after(index)
    return index


def after_member_or_element(source: Source, name: int) -> int:
    """The end of an expression such as `table[i].best[0]`, which begins with `name`."""
    index = name + 1
    while source[index] == "[" or (source[index] == "." and source.is_name(index + 1)):
        index = source.after(index) if source[index] == "[" else index + 2
    return index


def is_unqualified(source: Source, index: int) -> bool:
    return source[index - 1] not in (".", "->", "::")


def plain_function_bodies(source: Source) -> Iterator[range]:
    """Of the user's functions that are in no other, and are not constexpr."""
    end = 0
    for brace in source.find("{"):
        if brace < end or not is_users_code(source, brace):
            continue
        closer = brace - 1
        while source[closer] in ("const", "noexcept", "override"):
            closer -= 1
        opener = source.partners.get(closer, 0)
        if source[closer] != ")" or source[opener - 1] in NOT_CALLS:
            continue
        end, first = source.after(brace), opener
        while source[first - 1] not in ("", ";", "{", "}"):
            first -= 1
        if "constexpr" not in source.words(range(first, opener)):
            yield range(brace, end)
