"""The exercises: a folder each, found by looking."""

import configparser
import difflib
import random
import re
import runpy
from dataclasses import dataclass
from pathlib import Path

from warpbook._errors import UserError
from warpbook._files import read_text
from warpbook._paths import EXERCISES, shown, work_dir
from warpbook.exercise import Case, Input, Output

_FORMAT_VERSION = 1
_REQUIRED_FILES = ("task.md", "hints.md", "starter.cu", "driver.cu", "check.py")


@dataclass(frozen=True)
class Exercise:
    folder: Path
    lab: int
    order: int
    title: str
    may_include: tuple[str, ...]
    device_functions: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def task(self) -> Path:
        return self.folder / "task.md"

    @property
    def starter(self) -> Path:
        return self.folder / "starter.cu"

    @property
    def solution(self) -> Path:
        return self.folder / "solution.cu"

    @property
    def driver(self) -> Path:
        return self.folder / "driver.cu"

    @property
    def work_file(self) -> Path:
        return work_dir() / f"{self.name}.cu"

    def hints(self) -> list[str]:
        sections = re.split(r"(?m)^## .*\n", read_text(self.folder / "hints.md"))
        return [hint.strip() for hint in sections[1:]]

    def cases(self, seed: int) -> list[Case]:
        """Smallest first."""
        check = self.folder / "check.py"
        try:
            cases = list(runpy.run_path(str(check))["cases"](random.Random(f"{self.name}/{seed}")))
        except Exception as error:
            raise UserError(f"{shown(check)} is broken, not your code: {error!r}") from error
        if not cases:
            raise UserError(f"{shown(check)} gives no cases, so anything would pass")
        return sorted(cases, key=element_count)


def element_count(case: Case) -> int:
    inputs = (len(x.values) for x in case.arguments.values() if isinstance(x, Input))
    return sum(inputs) + sum(x.size for x in case.arguments.values() if isinstance(x, Output))


def _load(settings: Path) -> Exercise:
    if not re.fullmatch(r"[a-z0-9_]+", settings.parent.name):
        raise UserError(f"{shown(settings.parent)}: name it with small letters, digits and _ only")
    for name in _REQUIRED_FILES:
        if not settings.with_name(name).is_file():
            raise UserError(f"the exercise {shown(settings.parent)} has no {name}")
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=["#"])
    try:
        parser.read_string(read_text(settings), settings.name)
        if parser.getint("exercise", "version") != _FORMAT_VERSION:
            raise ValueError(f"this Warpbook reads version {_FORMAT_VERSION} only")

        def words(key: str) -> tuple[str, ...]:
            return tuple(parser.get("exercise", key, fallback="").replace(",", " ").split())

        return Exercise(
            folder=settings.parent,
            lab=parser.getint("exercise", "lab"),
            order=parser.getint("exercise", "order"),
            title=parser.get("exercise", "title"),
            may_include=words("may_include"),
            device_functions=words("device_functions"),
        )
    except (configparser.Error, ValueError) as error:
        raise UserError(f"{shown(settings)}: {error}") from None


def all_exercises() -> list[Exercise]:
    exercises = map(_load, EXERCISES.glob("*/exercise.ini"))
    return sorted(exercises, key=lambda exercise: (exercise.lab, exercise.order, exercise.name))


def find_exercise(wanted: str) -> Exercise:
    """Takes a name, or the path of its work file."""
    by_name = {exercise.name: exercise for exercise in all_exercises()}
    name = Path(wanted).name.removesuffix(".cu")
    if name in by_name:
        return by_name[name]
    nearest = difflib.get_close_matches(name.lower(), by_name, n=1, cutoff=0.4)
    guess = f" Did you mean {nearest[0]}?" if nearest else ""
    raise UserError(f"there is no exercise '{wanted}'.{guess} `make list` shows them all.")
