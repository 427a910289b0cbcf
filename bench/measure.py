"""What the benchmarks share."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from warpbook._build.toolchain import HOST_BENCHMARK_FLAGS, host_compiler
from warpbook._errors import UserError
from warpbook._paths import COMMON, ROOT, build_dir

WARPBOOK = (sys.executable, "-m", "warpbook")


class CannotRunError(Exception):
    """This machine lacks something that the benchmark needs."""


@dataclass(frozen=True)
class Measured:
    output: str  # standard output and error together
    seconds: float
    peak_megabytes: float  # of the largest process


def measure(command: Sequence[str | Path], cwd: Path = ROOT) -> Measured:
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise UserError(f"{' '.join(map(str, command))} failed:\n{output}")
    return Measured(output, seconds, usage.ru_maxrss * 1024 / 1e6)


def build_natively(source: Path) -> Path:
    """Plain C++, for this very processor."""
    program = build_dir() / "bench" / source.stem
    program.parent.mkdir(parents=True, exist_ok=True)
    measure([*host_compiler().command, *HOST_BENCHMARK_FLAGS, f"-I{COMMON}", source, "-o", program])
    return program


def figures(output: str) -> dict[str, float]:
    """Reads lines of `NAME VALUE UNIT`."""
    lines = re.findall(r"(?m)^ *(\S.*?) +([\d.]+) (?:GB/s|M/s|ms)$", output)
    return {name: float(value) for name, value in lines}


def run_python(module: str, *arguments: str, extra: str = "gpu-bench") -> dict[str, float]:
    return figures(
        measure([sys.executable, "tools/with_extra.py", extra, module, *arguments]).output
    )


def verdict(met: bool, target: str) -> str:
    return f"target {target}: {'met' if met else 'MISSED'}"


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    name = next((line.split(": ")[1] for line in lines if line.startswith("model name")), "a CPU")
    return f"{name}, {os.cpu_count()} cores"
