"""Each factory filling 1 GiB on the GPU, beside cudaMemset and PyTorch; then lab 05's ladder."""

import re
import sys
from pathlib import Path

from bench.measure import CannotRunError, measure, verdict
from warpbook._build_gpu import build_for_gpu
from warpbook._devices import NoGpuError, working_gpu
from warpbook._labs import find_lab
from warpbook._program import Program
from warpbook._toolchain import NVCC_BENCHMARK_FLAGS


def _rates(output: str) -> dict[str, float]:
    return {name: float(rate) for name, rate in re.findall(r"(?m)^ *(\S.*?) +(\d+) GB/s$", output)}


def main() -> None:
    try:
        gpu = working_gpu()
    except NoGpuError as error:
        raise CannotRunError(error.reason) from None

    def run(program: Program, *arguments: str) -> dict[str, float]:
        executable = build_for_gpu(program, str(gpu.gpu_architecture), NVCC_BENCHMARK_FLAGS)
        return _rates(measure([executable, *arguments]).output)

    ours = run(Program((Path(__file__).with_name("fills.cu"),)))
    peer = [sys.executable, "tools/with_extra.py", "gpu-bench", "bench.fills.with_torch"]
    torch = _rates(measure(peer).output)
    memset = ours.pop("cudaMemset")

    print(f"{gpu.description}; cudaMemset {memset:,.0f} GB/s")
    print(f"{'':18}{'GB/s':>6}{'of memset':>11}{'PyTorch':>9}{'ratio':>7}")
    for name, rate in ours.items():
        row = f"{name:18}{rate:6,.0f}{rate / memset:11.1%}"
        if name in torch:
            met = rate >= 0.97 * memset and rate >= torch[name]
            row += f"{torch[name]:9,.0f}{rate / torch[name]:7.2f}  {verdict(met, '97% and 1.00')}"
        print(row)

    print("\nLab 05's ladder, eye(16384)")
    for name, rate in run(find_lab("05").program, "16384").items():
        print(f"{name:24}{rate:6,.0f} GB/s")
