"""Calls the random library, through the programs that read tests/programs/draw_calls.h's format."""

import platform
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from support import PROGRAMS, ROOT, run

from warpbook._cache import cached, digest_folder
from warpbook._devices import choose_device
from warpbook._execute import Run, build, run_built
from warpbook._process import Limits
from warpbook._program import Program


@cache
def _host_program(compiler):
    # As a user might build it: free to fuse and to vectorise, and with no CUDA in sight.
    flags = ["-std=c++17", "-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno"]

    def compile_to(path):
        done = run(compiler, *flags, f"-I{ROOT}/common", PROGRAMS / "host_draws.cpp", "-o", path)
        assert done.returncode == 0, done.stderr

    sources = [digest_folder(ROOT / "common/lab"), digest_folder(PROGRAMS)]
    return cached("host_draws", [compiler, *flags, *sources, platform.node()], compile_to)


@cache
def _device_program(choice):
    program, device = Program((PROGRAMS / "device_draws.cu",)), choose_device(choice)
    return build(program, device), program, device


def _answers(where, calls_file):
    if where not in ("sim", "gpu"):
        done = run(_host_program(where), calls_file)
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
