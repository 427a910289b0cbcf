"""Calls the random library, through the programs that read tests/programs/draw_calls.h's format."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from support import PROGRAMS, host_program, run

from warpbook._devices import choose_device
from warpbook._execute import Run, build, run_built
from warpbook._process import Limits
from warpbook._program import Program

# As a user might build it: free to fuse and to vectorise.
NATIVE = ("-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno")


@cache
def _device_program(choice):
    program, device = Program((PROGRAMS / "device_draws.cu",)), choose_device(choice)
    return build(program, device), program, device


def _answers(where, calls_file):
    if where not in ("sim", "gpu"):
        done = run(host_program("host_draws.cpp", where, *NATIVE), calls_file)
        assert done.returncode == 0, done.stderr
        return done.stdout
    outcome = run_built(*_device_program(where), Run(Limits(300, 2**20), [str(calls_file)]))
    assert outcome.status == 0, [finding.render() for finding in outcome.report.findings]
    return outcome.ended.stdout


def try_draws(where, *calls):
    """An array or an error message for each call. `where` is a device, or a host compiler."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "calls"
        path.write_text("".join(f"{call}\n" for call in calls))
        lines = _answers(where, path).splitlines()
        return [
            np.fromfile(f"{path}.{number}", call.split()[0]) if line == "ok" else line
            for number, (call, line) in enumerate(zip(calls, lines, strict=True))
        ]


def draws(where, *calls):
    answers = try_draws(where, *calls)
    for call, answer in zip(calls, answers, strict=True):
        assert not isinstance(answer, str), f"{call}: {answer}"
    return answers


def on_host(*calls):
    return draws("c++", *calls)
