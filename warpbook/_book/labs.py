"""`warpbook labs` and `warpbook golden`: the numbered programs and their golden files."""

import difflib
import tempfile
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from warpbook._build.program import Program
from warpbook._errors import CompileError, Status, UserError
from warpbook._files import read_text, write_atomically
from warpbook._paths import CHAPTER, GOLDEN, shown
from warpbook._process import Limits
from warpbook._run.devices import Device, choose_device
from warpbook._run.execute import Outcome, Run, execute
from warpbook._terminal import paint, tell

_LIMITS = Limits(seconds=300, output_bytes=2**24)


@dataclass(frozen=True)
class Lab:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def golden(self) -> Path:
        return GOLDEN / f"{self.name}.txt"

    @property
    def program(self) -> Program:
        # Without this a lab that finds no GPU would print its host references, and pass.
        return Program((self.source,), defines=("LAB_REQUIRE_DEVICE",))


def all_labs() -> list[Lab]:
    return [Lab(source) for source in sorted(CHAPTER.glob("[0-9][0-9]_*.cu"))]


def find_lab(wanted: str) -> Lab:
    """Takes 2, 02, 02_random_generation, or the file's path."""
    labs = all_labs()
    for lab in labs:
        if wanted.zfill(2) == lab.name[:2] or Path(wanted).stem == lab.name:
            return lab
    raise UserError(f"there is no LAB '{wanted}'; the labs are {', '.join(x.name for x in labs)}")


def _run_captured(lab: Lab, device: Device) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="warpbook-") as scratch:
        return execute(lab.program, device, Run(_LIMITS, cwd=Path(scratch)))


def _diff(lab: Lab, expected: str, actual: str) -> str:
    styles = {"-": "red", "+": "green", "@": "cyan"}
    lines = difflib.unified_diff(
        expected.split("\n"), actual.split("\n"), shown(lab.golden), "this run", lineterm=""
    )
    return "\n".join(paint(line, styles[line[0]]) if line[0] in styles else line for line in lines)


def _diagnostics(outcome: Outcome) -> str:
    remarks = [remark.render() for remark in outcome.report.remarks()]
    return "\n".join(filter(None, [outcome.ended.stderr.rstrip(), *remarks]))


def _judge(lab: Lab, outcome: Outcome) -> tuple[Status, str]:
    if outcome.status != Status.OK:
        return outcome.status, outcome.failure
    if not lab.golden.exists():
        return Status.FAILED, f"there is no golden file; `make golden LAB={lab.name[:2]}` writes it"
    expected = read_text(lab.golden)
    if outcome.ended.stdout == expected:
        return Status.OK, ""
    diff = _diff(lab, expected, outcome.ended.stdout)
    return Status.FAILED, f"the output differs from the golden file\n{diff}"


def _check(lab: Lab, device: Device, *, show_output: bool) -> Status:
    try:
        outcome = _run_captured(lab, device)
    except CompileError as error:
        status, problem = Status.USAGE, f"it does not compile\n{error}"
    else:
        status, problem = _judge(lab, outcome)
        if show_output:
            print(outcome.ended.stdout)
        if (show_output or status != Status.OK) and _diagnostics(outcome):
            tell(_diagnostics(outcome))
    verdict = paint("FAIL", "red") if problem else paint("PASS", "green")
    print(f"{verdict} {lab.name}{': ' if problem else ''}{problem}", flush=True)
    return status


def _announced(choice: str) -> Device:
    device = choose_device(choice)
    tell(f"Running on {device.description}.")
    return device


def labs_command(options: Namespace) -> Status:
    if not options.lab:
        if options.arguments:
            raise UserError("ARGS go to one lab: say which with LAB")
        device = _announced(options.device)
        statuses = [_check(lab, device, show_output=False) for lab in all_labs()]
        passed = statuses.count(Status.OK)
        print(f"{passed} passed, {len(statuses) - passed} failed")
        return max(statuses)

    lab = find_lab(options.lab)
    device = _announced(options.device)
    if not options.arguments:
        return _check(lab, device, show_output=True)
    # Sizes meant for a GPU would keep the simulator busy for hours.
    limits = Limits(seconds=None if device.gpu_architecture else _LIMITS.seconds)
    outcome = execute(lab.program, device, Run(limits, options.arguments))
    if _diagnostics(outcome):
        tell(_diagnostics(outcome))
    return outcome.status


def golden_command(options: Namespace) -> Status:
    if not options.lab:
        raise UserError("say which golden file to rewrite, as in `make golden LAB=02`")
    lab = find_lab(options.lab)
    outcome = _run_captured(lab, _announced(options.device))
    if outcome.status != Status.OK:
        tell(f"{_diagnostics(outcome)}\n{shown(lab.golden)} is unchanged: {outcome.failure}")
        return outcome.status
    if lab.golden.exists():
        print(_diff(lab, read_text(lab.golden), outcome.ended.stdout) or "The output is the same.")
    write_atomically(lab.golden, outcome.ended.stdout.encode())
    print(f"Wrote {shown(lab.golden)}")
    return Status.OK
