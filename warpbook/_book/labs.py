"""The labs: the numbered programs of every part."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from warpbook._book.parts import all_parts, course_order, lab_files, possible_parts, usual_spelling
from warpbook._build.program import Program
from warpbook._errors import UserError
from warpbook._paths import GOLDEN, shown


@dataclass(frozen=True)
class Lab:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def number(self) -> str:
        return self.name.partition("_")[0]

    @property
    def part(self) -> Path:
        return self.source.parent

    @property
    def lesson(self) -> Path:
        return self.source.with_suffix(".md")

    @property
    def golden(self) -> Path:
        return GOLDEN / f"{self.name}.txt"

    @property
    def program(self) -> Program:
        # Without this a lab that finds no GPU would print its host references, and pass.
        return Program((self.source,), defines=("LAB_REQUIRE_DEVICE",))


def _labs_in(parts: Iterable[Path]) -> list[Lab]:
    labs = (Lab(source) for part in parts for source in lab_files(part))
    return sorted(labs, key=lambda lab: course_order(lab.number))


def all_labs() -> list[Lab]:
    return _labs_in(all_parts())


def find_lab(wanted: str) -> Lab:
    """Takes 2, 02, 02_random_generation, or the file's path."""

    def is_wanted(lab: Lab) -> bool:
        return usual_spelling(wanted) == lab.number or Path(wanted).stem == lab.name

    labs = all_labs()
    # A new part's first lab has neither lesson nor golden file yet.
    found = list(filter(is_wanted, labs)) or list(filter(is_wanted, _labs_in(possible_parts())))
    if not found:
        names = ", ".join(lab.name for lab in labs)
        raise UserError(f"there is no LAB '{wanted}'; the labs are {names}")
    if len(found) > 1:
        files = " or ".join(shown(lab.source) for lab in found)
        raise UserError(f"LAB '{wanted}' could be {files}: give each lab a number of its own")
    return found[0]
