"""What the PTX engine is told, so that it can cost a program's launches."""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from warpbook._build.cache import cached
from warpbook._build.toolchain import FREELY, PTXAS_FLAGS, Tools
from warpbook._build.toolkit import required_nvcc
from warpbook._predict.cards import Card

_PTX = re.compile(rb"(?m)^\.version \d+\.\d+\n\.target [^\0]*")
_KERNEL = re.compile(
    r"Compiling entry function '(?P<name>[^']+)'.*?"
    r"(?P<stores>\d+) bytes spill stores, (?P<loads>\d+) bytes spill loads.*?"
    r"Used (?P<registers>\d+) registers",
    re.DOTALL,
)
_WORD_BYTES = 4


def _assembler_figures(executable: Path, tools: Tools) -> str:
    """Each kernel's registers and spills, from `ptxas -v` on the PTX that the program carries."""
    ptxas, lines = required_nvcc().path.resolve().with_name("ptxas"), []
    with tempfile.TemporaryDirectory(prefix="warpbook-", dir=tools.scratch) as scratch:
        module = Path(scratch, "module.ptx")
        for text in _PTX.findall(executable.read_bytes()):
            module.write_bytes(text)
            linked_later = ["-c"] if b".visible .func" in text or b".extern .func" in text else []
            command = [str(ptxas), *PTXAS_FLAGS, *linked_later, str(module), "-o", f"{module}.o"]
            for kernel in _KERNEL.finditer("".join(tools.run(command))):
                spilled = (int(kernel["stores"]) + int(kernel["loads"])) // _WORD_BYTES
                lines.append(f"{kernel['name']}.registers {kernel['registers']}\n")
                lines.append(f"{kernel['name']}.spilled_words {spilled}\n")
    return "".join(lines)


class Constants(NamedTuple):
    path: Path
    card: Card

    def environment(self) -> dict[str, str]:
        # A program that sizes its grid by the number of multiprocessors must see the card's.
        count = f"{self.card['multiprocessors']:.0f}"
        return {"WARPBOOK_SIM_CARD": str(self.path), "WARPBOOK_SIM_MULTIPROCESSORS": count}


def write_constants(path: Path, executable: Path, card: Card, tools: Tools = FREELY) -> None:
    of_card = "".join(f"{key} {value}\n" for key, value in card.constants.items())
    path.write_text(of_card + _assembler_figures(executable, tools), "utf-8")


def cached_constants(executable: Path, card: Card) -> Constants:
    """For a program of the cache, whose path stands for its contents."""
    inputs = [str(executable), repr(card.constants)]
    return Constants(
        cached("constants", inputs, lambda x: write_constants(x, executable, card)), card
    )
