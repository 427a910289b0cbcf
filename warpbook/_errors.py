"""How the tool ends."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    FAILED = 1  # a wrong result, or the program failed
    USAGE = 2  # bad usage, or a compile error
    FAULT = 3  # the simulator found a fault


class UserError(Exception):
    """Something the user can put right. Shown as one message, with no traceback."""


class CompileError(UserError):
    """Its text is the compiler's, or in the compiler's format."""


class BeyondSourceError(CompileError):
    """The program uses a part of CUDA that the source engine lacks. `feature` may be unknown."""

    def __init__(self, messages: str, feature: str) -> None:
        super().__init__(messages)
        self.feature = feature
