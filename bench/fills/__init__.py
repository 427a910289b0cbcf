"""Each factory filling 1 GiB on the GPU, beside cudaMemset and PyTorch; then lab 05's ladder."""

from pathlib import Path

from bench.measure import run_python, verdict
from bench.on_gpu import gpu, run_cuda
from warpbook._book.labs import find_lab
from warpbook._build.program import Program


def main() -> None:
    ours = run_cuda(Program((Path(__file__).with_name("fills.cu"),)))
    torch = run_python("bench.fills.with_torch")
    memset = ours.pop("cudaMemset")

    print(f"{gpu().description}; cudaMemset {memset:,.0f} GB/s")
    print(f"{'':18}{'GB/s':>6}{'of memset':>11}{'PyTorch':>9}{'ratio':>7}")
    for name, rate in ours.items():
        ratio = round(rate / torch[name], 2)  # two runs of one kernel differ in the third place
        met = verdict(rate >= 0.97 * memset and ratio >= 1, "97% and 1.00")
        print(f"{name:18}{rate:6,.0f}{rate / memset:11.1%}{torch[name]:9,.0f}{ratio:7.2f}  {met}")

    print("\nLab 05's ladder, eye(16384)")
    for name, rate in run_cuda(find_lab("05").program, "16384").items():
        print(f"{name:24}{rate:6,.0f} GB/s")
