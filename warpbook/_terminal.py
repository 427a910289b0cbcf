"""Text for people: colour, plurals and asides."""

import os
import sys
from typing import TextIO

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "cyan": "36"}


def paint(text: str, style: str, stream: TextIO | None = None) -> str:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if wanted and (stream or sys.stdout).isatty():
        return f"\033[{_CODES[style]}m{text}\033[0m"
    return text


def tell(text: str) -> None:
    """Writes to standard error, since standard output belongs to the user's program."""
    sys.stdout.flush()
    print(text, file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
