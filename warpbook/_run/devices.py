"""Chooses where kernels run."""

import ctypes
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from warpbook._build.gpu import build_for_gpu
from warpbook._build.program import Program
from warpbook._build.toolkit import nvcc_version
from warpbook._errors import CompileError, UserError
from warpbook._process import Limits, run_process

CHOICES = ("auto", "gpu", "sim")
PROBE = Path(__file__).with_name("probe.cu")  # the least program that shows a device to work

_COMPUTE_CAPABILITY_ATTRIBUTES = (75, 76)  # major and minor, in the driver API


class NoGpuError(UserError):
    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(f"DEVICE=gpu, but {reason}. {remedy} DEVICE=sim needs no GPU.")
        self.reason = reason
        self.remedy = remedy


@dataclass(frozen=True)
class Device:
    description: str
    gpu_architecture: str | None = None  # such as sm_90; None for the simulator
    engine: str = "auto"  # the simulator's


SIMULATOR = Device("the simulator")
PTX_ENGINE = replace(SIMULATOR, engine="ptx")


def _ask_driver() -> Device:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        raise NoGpuError(
            "no NVIDIA driver is installed", "If the machine has an NVIDIA GPU, install its driver."
        ) from None
    handle = ctypes.c_int()
    error = driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(handle), 0)
    if error:
        raise NoGpuError(
            f"the NVIDIA driver offers no GPU (error {error})",
            "Check nvidia-smi and CUDA_VISIBLE_DEVICES.",
        )
    name = ctypes.create_string_buffer(256)
    driver.cuDeviceGetName(name, len(name), handle)
    architecture = "sm_"
    for attribute in _COMPUTE_CAPABILITY_ATTRIBUTES:
        value = ctypes.c_int()
        driver.cuDeviceGetAttribute(ctypes.byref(value), attribute, handle)
        architecture += str(value.value)
    return Device(f"{name.value.decode()} ({architecture})", architecture)


@cache
def working_gpu() -> Device:
    """The first GPU, once it has run a kernel that this machine's nvcc built."""
    gpu = _ask_driver()
    if nvcc_version() is None:
        raise NoGpuError(
            f"there is no nvcc to build for the {gpu.description}",
            "Run `make toolkit`, or put the bin folder of a CUDA Toolkit (12 or 13) on the PATH.",
        )
    try:
        probe = build_for_gpu(Program((PROBE,)), str(gpu.gpu_architecture))
        ended = run_process([str(probe)], Limits(seconds=60, output_bytes=2**16), {})
        problem = (ended.stderr or f"status {ended.code}") if ended.code else ""
    except CompileError as error:
        problem = str(error)
    if problem:
        raise NoGpuError(
            f"a test kernel did not run on the {gpu.description}: {problem.splitlines()[0]}",
            "Check that the CUDA Toolkit supports this GPU, this driver and the host compiler.",
        )
    return gpu


def predicting_device(engine: str) -> Device:
    if engine == "source":
        raise UserError("--predict needs the PTX engine: leave out --engine source")
    if nvcc_version() is None:
        raise UserError("a prediction needs nvcc, though no GPU: `make toolkit` installs one")
    return PTX_ENGINE


def choose_device(choice: str, engine: str = "auto") -> Device:
    if choice not in CHOICES:
        raise UserError(f"there is no DEVICE '{choice}'; choose one of {', '.join(CHOICES)}")
    if choice == "gpu" and engine != "auto":
        raise UserError("--engine picks one of the simulator's engines: add --device sim")
    if choice == "sim" or engine != "auto":
        return replace(SIMULATOR, engine=engine)
    try:
        return working_gpu()
    except NoGpuError as error:
        if choice == "gpu":
            raise
        return Device(f"the simulator, because {error.reason}")
