"""Marks one student's submission."""

import contextlib
import io
import math
import os
import pwd
import shutil
import subprocess
import tempfile
import time
import traceback
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from warpbook._build_sim import Unit, preprocess, sim_runtime
from warpbook._cache import digest, digest_folder
from warpbook._course.assignment import Assignment
from warpbook._course.confined import ConfinedRunner, ConfinedTools, build_confined, run_confined
from warpbook._course.sandbox import GraderError, Sandbox
from warpbook._course.submissions import Answer, find_answers
from warpbook._errors import Status, UserError
from warpbook._exercises.catalogue import Exercise
from warpbook._exercises.verdict import judge_answer
from warpbook._files import encode, read_text
from warpbook._paths import CHAPTER, COMMON, PACKAGE, ROOT, SHIPPED, SIM, build_dir
from warpbook._program import Program
from warpbook._terminal import printable
from warpbook._toolchain import host_compiler
from warpbook.exercise import Case

_FEEDBACK_CHARACTERS = 8000
_NO_SANDBOX = (
    "Install bubblewrap (on Debian or Ubuntu: sudo apt install bubblewrap), and see "
    "docs/instructors.md. --no-sandbox lets students' code read whatever you can."
)


@dataclass(frozen=True)
class Mark:
    outcome: Literal["passed", "failed", "error"]  # an error is the grader's, and has no score
    feedback: str
    mistake: str = ""
    of: str = ""  # a digest of all that it rests on


def _plain(text: str) -> str:
    """Short, with no control characters and none of this machine's paths."""
    for folder in (os.path.relpath(SHIPPED), os.path.relpath(ROOT), SHIPPED, ROOT, Path.cwd()):
        text = text.replace(f"{folder}/", "")
    return printable(text[:_FEEDBACK_CHARACTERS])


@contextlib.contextmanager
def _in_scratch_folder() -> Iterator[Path]:
    before = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="warpbook-") as scratch:
        os.chdir(scratch)
        try:
            # No colours, and no warnings from one student in the instructor's terminal.
            with (
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                yield Path.cwd()
        finally:
            os.chdir(before)


def sandbox_for(options: Namespace, secrets: Sequence[Path | None], seconds: float = 0) -> Sandbox:
    user = None
    if options.user is not None:
        if not options.no_sandbox or os.geteuid() != 0:
            raise UserError("--user is for root, together with --no-sandbox")
        try:
            user = pwd.getpwnam(options.user)
        except KeyError:
            raise UserError(f"there is no user '{options.user}'") from None
    if not options.no_sandbox and shutil.which("bwrap") is None:
        raise UserError(f"no sandbox can start: there is no bwrap. {_NO_SANDBOX}")

    compiler = Path(str(shutil.which(host_compiler().command[0])))
    prefixes = {path.parent.parent for path in (compiler.absolute(), compiler.resolve())}
    installed = [path for path in prefixes if path != Path("/") and not path.is_relative_to("/usr")]
    hidden = [CHAPTER, SHIPPED / "chapter08", build_dir(), *filter(None, secrets)]
    deadline = time.monotonic() + (seconds or math.inf)
    return Sandbox(
        not options.no_sandbox, tuple(installed), tuple(map(Path.resolve, hidden)), user, deadline
    )


@dataclass
class Marker:
    assignment: Assignment
    sandbox: Sandbox
    _prepared: dict[Exercise, tuple[Path, list[Case]]] = field(default_factory=dict)

    @cached_property
    def identity(self) -> str:
        """Changes with anything but a student's own file that could change a mark."""
        checks = (
            x.folder / name
            for x in self.assignment.points
            for name in ("check.py", "driver.cu", "exercise.ini")
        )
        code = [path.read_bytes() for path in (*checks, *sorted(PACKAGE.glob("*.py")))]
        folders = (
            COMMON,
            SIM,
            *(PACKAGE / x for x in ("_course", "_exercises", "_report", "_translate")),
        )
        return digest([self.assignment.seed, *code, *map(digest_folder, folders)])

    def try_sandbox(self) -> None:
        """Builds and runs a program of our own, as a student's will be."""
        sim_runtime()
        with _in_scratch_folder() as folder:
            probe = Path(shutil.copy(PACKAGE / "_gpu_probe.cu", folder))
            tools = ConfinedTools(replace(self.sandbox, deadline=math.inf), folder, ())
            try:
                executable = build_confined(
                    probe, preprocess(probe, Program((probe,)), tools), tools
                )
                outcome = run_confined(executable, probe, tools, folder, [0])
                if outcome.status != Status.OK:
                    raise GraderError(f"{outcome.failure}. {outcome.ended.stderr}")
            except (GraderError, UserError, OSError, subprocess.SubprocessError) as error:
                if self.sandbox.bubblewrap:
                    raise UserError(f"no sandbox can start: {error}\n{_NO_SANDBOX}") from None
                raise UserError(f"a test program fails within the limits: {error}") from None

    def prepare(self, exercise: Exercise) -> tuple[Path, list[Case]]:
        """Its compiled driver, and its cases."""
        if exercise not in self._prepared:
            text = preprocess(exercise.driver, Program((exercise.driver,)))
            driver = Unit(exercise.driver, text, profile=True).cached_object()
            self._prepared[exercise] = driver, exercise.cases(self.assignment.input_seed)
        return self._prepared[exercise]

    def _judge(self, exercise: Exercise, answer: Answer) -> tuple[str, str]:
        """Gives the mistake, if there is one, and the feedback."""
        if answer.text is None:
            return "Nothing readable was handed in.", answer.note
        if answer.text == read_text(exercise.starter):
            return "The starter is unchanged.", f"{answer.note} It is still the starter."
        if time.monotonic() > self.sandbox.deadline:
            return "Out of time.", "The exercises before it used up the time. Do some of them hang?"

        driver, cases = self.prepare(exercise)
        with _in_scratch_folder() as folder:
            file = Path(f"{exercise.name}.cu")
            file.write_bytes(encode(answer.text))
            tools = ConfinedTools(self.sandbox, folder, (driver,))
            verdict = judge_answer(ConfinedRunner(exercise, file, tools), cases)
            return _plain(verdict.mistake), _plain(f"{answer.note}\n{verdict.text}")

    def _mark(self, exercise: Exercise, answer: Answer, earlier: Mark | None) -> Mark:
        of = digest([self.identity, repr(answer)])
        if earlier is not None and earlier.of == of:
            return earlier
        try:
            mistake, feedback = self._judge(exercise, answer)
        except Exception as error:
            return _fault(error)
        return Mark("failed" if mistake else "passed", printable(feedback), mistake, of)

    def mark(self, submission: Path, earlier: Mapping[str, Mark]) -> dict[str, Mark]:
        """Keeps those `earlier` marks that still hold."""
        exercises = {exercise.name: exercise for exercise in self.assignment.points}
        try:
            answers = find_answers(submission, exercises)
        except Exception as error:
            return dict.fromkeys(exercises, _fault(error))
        return {
            name: self._mark(x, answers[name], earlier.get(name)) for name, x in exercises.items()
        }


def _fault(error: Exception) -> Mark:
    is_expected = isinstance(error, GraderError | UserError | OSError)
    cause = str(error) if is_expected else "".join(traceback.format_exception(error)[-3:])
    return Mark("error", printable(f"The grader failed, so this has no score yet: {cause}"))
