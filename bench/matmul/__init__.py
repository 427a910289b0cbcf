"""Lab 14's ladder on the GPU, beside cuBLAS."""

from pathlib import Path

from bench.measure import verdict
from bench.on_gpu import gpu, run_cuda
from warpbook._build.program import Program

OPERATIONS, TARGET = 2 * 4096**3, 0.35


def main() -> None:
    print(gpu().description)
    times = run_cuda(Program((Path(__file__).with_name("matmul.cu"),)))
    print(f"{'4096^3, FP16 with FP32 sums':28}{'TFLOP/s':>8}{'of cuBLAS':>11}")
    for name, time in times.items():
        print(f"{name:28}{OPERATIONS / time / 1e9:8.0f}{times['cuBLAS'] / time:11.1%}")
    print(f"the top step: {verdict(times['cuBLAS'] >= TARGET * list(times.values())[-1], '35%')}")
