"""`warpbook run`: any CUDA program."""

import json
import shutil
import sys
from argparse import Namespace
from pathlib import Path

from warpbook._build.program import Program
from warpbook._errors import Status, UserError
from warpbook._files import check_destination
from warpbook._paths import shown
from warpbook._process import Limits
from warpbook._report.counts import render_profile
from warpbook._run.devices import choose_device
from warpbook._run.execute import Outcome, Run, SimOptions, execute
from warpbook._terminal import paint, tell
from warpbook._viewer import write_page

_GDB = (
    *("gdb", "--quiet"),
    *("-ex", "set breakpoint pending on", "-ex", "break warpbook_found_fault"),
    "--args",
)


def _write_json(path: Path, outcome: Outcome, *, profiled: bool) -> None:
    report = outcome.report
    document = {
        "version": 1,
        "status": int(outcome.status),
        "program_exit_code": outcome.ended.code,
        "findings": [finding.to_json() for finding in report.findings],
        "warnings": [remark.to_json() for remark in report.warnings + report.unsupported],
        "launches": [launch.to_json(profiled=profiled) for launch in report.launches],
    }
    path.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def run_command(options: Namespace) -> Status:
    program = Program(tuple(options.sources), tuple(options.include), tuple(options.define))
    device = choose_device(options.device)
    if device.gpu_architecture is not None and (options.profile or options.gdb or options.html):
        raise UserError("--profile, --html and --gdb need the simulator: add --device sim")
    if options.gdb and shutil.which("gdb") is None:
        raise UserError("--gdb needs gdb (on Debian or Ubuntu: sudo apt install gdb)")
    check_destination("--json", options.json)
    check_destination("--html", options.html)
    if options.device != "sim":
        tell(f"warpbook: running on {device.description}")

    draws = options.html is not None
    seconds = None if options.gdb else options.timeout or None
    run = Run(
        limits=Limits(seconds, 2**16, echoes=True)
        if draws and not options.gdb
        else Limits(seconds),
        arguments=options.arguments,
        sim=SimOptions(options.profile or draws, options.seed, options.memory, draws),
        wrapper=_GDB if options.gdb else (),
    )
    outcome = execute(program, device, run)

    if options.profile:
        tell(f"\n{render_profile(outcome.report.launches)}")
    for remark in outcome.report.remarks():
        tell(f"\n{remark.render()}")
    if outcome.status != Status.OK:
        tell(paint(f"\nwarpbook: {outcome.failure}", "red", sys.stderr))
    if options.json is not None:
        _write_json(options.json, outcome, profiled=run.sim.profile)
    if draws:
        write_page(options.html, shown(program.sources[0]), outcome)
        tell(f"warpbook: open {options.html} in a browser")
    return outcome.status
