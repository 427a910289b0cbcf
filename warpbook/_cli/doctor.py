"""`warpbook doctor`: what is installed, and what to do about what is not."""

import platform
import shutil
from argparse import Namespace
from collections.abc import Callable

from warpbook._build.program import Program
from warpbook._build.second_opinion import ask_nvcc
from warpbook._build.sim import preprocess
from warpbook._build.toolchain import host_compiler
from warpbook._build.toolkit import find_nvcc
from warpbook._errors import Status, UserError
from warpbook._paths import shown
from warpbook._process import Limits
from warpbook._report.locations import INSTALL_BINUTILS
from warpbook._run.devices import PROBE, SIMULATOR, NoGpuError, choose_device, working_gpu
from warpbook._run.execute import Run, execute
from warpbook._terminal import paint


def _system() -> str:
    if platform.system() != "Linux":
        raise UserError("Warpbook needs Linux: use WSL2 on Windows, or the dev container.")
    return f"Linux on {platform.machine()}, Python {platform.python_version()}"


def _tool(name: str, remedy: str) -> Callable[[], str]:
    def locate() -> str:
        path = shutil.which(name)
        if path is None:
            raise UserError(remedy)
        return path

    return locate


def _simulator() -> str:
    probe = Program((PROBE,))
    outcome = execute(probe, SIMULATOR, Run(Limits(seconds=30, output_bytes=2**16)))
    if outcome.status != Status.OK:
        raise UserError(f"a test kernel failed: {outcome.failure}. {outcome.ended.stderr}")
    return "ran a test kernel"


def _nvcc() -> str:
    if (nvcc := find_nvcc()) is None:
        raise UserError("checks that your code builds for a GPU: `make toolkit` installs it.")
    probe = Program((PROBE,))
    reply = ask_nvcc(PROBE, preprocess(PROBE, probe), probe)
    if reply.failed:
        raise UserError(f"{reply.why_not_asked}. It needs CUDA 12 or 13, and a CXX that suits it.")
    unasked = "" if reply.was_asked else f", but it is not asked: {reply.why_not_asked}"
    return f"CUDA {nvcc.version}, at {shown(nvcc.path)}{unasked}"


def _gpu() -> str:
    try:
        return f"{working_gpu().description} ran a test kernel"
    except NoGpuError as error:
        raise UserError(f"{error.reason}. {error.remedy}") from None


_REQUIRED = {
    "system": _system,
    "compiler": lambda: str(host_compiler()),
    "addr2line": _tool("addr2line", INSTALL_BINUTILS),
    "make": _tool("make", "Install GNU Make (on Debian or Ubuntu: sudo apt install make)."),
    "simulator": _simulator,
}
_OPTIONAL = {
    "gdb": _tool("gdb", "only needed to step through kernels: sudo apt install gdb."),
    "bwrap": _tool("bwrap", "only needed to grade a class: sudo apt install bubblewrap."),
    "nvcc": _nvcc,
    "GPU": _gpu,
}


def doctor_command(_: Namespace) -> Status:
    status = Status.OK
    for name, check in (_REQUIRED | _OPTIONAL).items():
        try:
            mark, text = paint("ok     ", "green"), check()
        except UserError as error:
            mark, text = paint("absent ", "yellow"), str(error)
            if name in _REQUIRED:
                mark, status = paint("MISSING", "red"), Status.FAILED
        print(f"{mark} {name:<10} {text}", flush=True)
    print(f"\nDEVICE=auto takes {choose_device('auto').description}.")
    print("Ready: try `make run`." if status == Status.OK else "Install what is MISSING first.")
    return status
