"""Preprocessed text as tokens, with matched brackets and pending edits."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from warpbook._errors import CompileError

# `<` and `>` are always single tokens, so that `<<<`, `<< <` and `> >>` all look alike.
_TOKEN = re.compile(
    r"""
      (?P<skip>    ^[ \t]*\#[^\n]* | //[^\n]* | /\*.*?\*/ | [^\S\n]+ | \n )
    | (?:u8|[uUL])? R"(?P<delimiter>[^\s()\\]{0,16})\( .*? \)(?P=delimiter)"
    | (?:u8|[uUL])? (?: "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | \.?\d (?: [eEpP][+-] | '\w | [\w.] )*
    | [\w$]+ | :: | -> | .
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Not with ^: a pattern that begins with plain text is found ten times as fast.
LINE_MARKER = re.compile(r'# (?<![^\n]# )(\d+) "((?:\\.|[^"\\\n])*)"([ \d]*)$', re.MULTILINE)
_CUDA_KEYWORD = re.compile(r"__(?:global|device|host|shared|constant|managed)__")
_CLOSERS = {")": "(", "]": "[", "}": "{"}


class Token(NamedTuple):
    text: str
    start: int
    file: str  # as a line marker spells it, with C escapes
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def file_name(spelling: str) -> str:
    data = spelling.encode("utf-8", "surrogateescape").decode("unicode_escape", "replace")
    return data.encode("latin-1", "replace").decode("utf-8", "surrogateescape")


def included_files(text: str) -> list[tuple[str, bool]]:
    """Each header that went into preprocessed text, in order, and whether it is the system's."""
    return [(file, "3" in flags) for _, file, flags in LINE_MARKER.findall(text) if "1" in flags]


def system_files(text: str) -> list[str]:
    return [file for file, is_system in included_files(text) if is_system]


def user_files(text: str) -> set[str]:
    return {file for _, file, _ in LINE_MARKER.findall(text)} - set(system_files(text))


def _plain_system_files(text: str) -> set[str]:
    """The system headers with no CUDA in them: most of the text, and not worth tokenising."""
    system = set(system_files(text))
    pieces = LINE_MARKER.split(text)
    for file, body in zip(pieces[2::4], pieces[4::4], strict=True):
        if _CUDA_KEYWORD.search(body):
            system.discard(file)
    return system


def _tokenize(text: str) -> Iterator[Token]:
    skipped = _plain_system_files(text)
    position, file, line = 0, "", 1
    while match := _TOKEN.match(text, position):
        if match["skip"] is None:
            yield Token(match[0], position, file, line)
        line += match[0].count("\n")
        marker = LINE_MARKER.match(text, position)
        position = match.end()
        while marker is not None:
            file, line, position = marker[2], int(marker[1]) - 1, marker.end()
            if file not in skipped:
                break
            marker = LINE_MARKER.search(text, position)
            position = len(text)


def _match_brackets(tokens: list[Token]) -> dict[int, int]:
    partners, open_at = {}, []
    for index, token in enumerate(tokens):
        if token.text in ("(", "[", "{"):
            open_at.append(index)
        elif open_at and tokens[open_at[-1]].text == _CLOSERS.get(token.text):
            partners[index] = open_at.pop()
            partners[partners[index]] = index
    return partners


@lru_cache(maxsize=2)
def _parsed(text: str) -> tuple[list[Token], dict[int, int]]:
    """A build reads the same text to translate it and to check it."""
    tokens = list(_tokenize(text))
    return tokens, _match_brackets(tokens)


class Source:
    """Tokens are addressed by index. One outside the text reads as the empty string."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens, self.partners = _parsed(text)
        self._replaced: dict[int, str] = {}
        self._before: dict[int, str] = {}
        self._after: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def find(self, *texts: str) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.text in texts]

    def words(self, indices: Iterable[int]) -> list[str]:
        return [self[index] for index in indices]

    def is_name(self, index: int) -> bool:
        return self[index].isidentifier()

    def after(self, index: int) -> int:
        """The next token, stepping over a whole bracketed group."""
        return max(index, self.partners.get(index, index)) + 1

    def one_line(self, indices: range) -> str:
        """These tokens as code, with a blank wherever the text had anything between two."""
        return "".join(
            self[i] if self.tokens[i - 1].end == self.tokens[i].start else f" {self[i]}"
            for i in indices
        ).strip()

    def place(self, index: int) -> str:
        return f"{file_name(self.tokens[index].file)}:{self.tokens[index].line}"

    def error(self, index: int, message: str) -> CompileError:
        return CompileError(f"{self.place(index)}: error: {message}")

    def replace(self, index: int, code: str) -> None:
        self._replaced[index] = code

    def remove(self, indices: Iterable[int]) -> None:
        for index in indices:  # blanks keep the columns of what follows
            self._replaced.setdefault(index, re.sub(r"[^\n]", " ", self[index]))

    def insert_before(self, index: int, code: str) -> None:
        self._before[index] = self._before.get(index, "") + code

    def insert_after(self, index: int, code: str) -> None:
        self._after[index] = self._after.get(index, "") + code

    def edited(self) -> str:
        pieces, position = [], 0
        for index in sorted({*self._replaced, *self._before, *self._after}):
            token = self.tokens[index]
            pieces += [
                self.text[position : token.start],
                self._before.get(index, ""),
                self._replaced.get(index, token.text),
                self._after.get(index, ""),
            ]
            position = token.end
        return "".join([*pieces, self.text[position:]])
