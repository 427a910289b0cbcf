"""Random paths on the Cpu backend, built for this processor, beside vectorised NumPy."""

from pathlib import Path

from bench.measure import build_natively, figures, measure, processor, run_python, verdict
from warpbook._build.toolchain import host_compiler


def main() -> None:
    ours = figures(measure([build_natively(Path(__file__).with_name("host_paths.cpp"))]).output)
    numpy = run_python("bench.host_paths.with_numpy", extra="host-bench")

    print(f"{processor()}; {host_compiler()}")
    print(f"{'ms':18}{'ours':>7}{'NumPy':>8}{'ratio':>7}")
    for name, time in ours.items():
        peer = numpy[name.partition(",")[0]]
        met = verdict(peer >= 2 * time, "2") if name == "GBM, one core" else ""
        print(f"{name:18}{time:7.1f}{peer:8.1f}{peer / time:7.2f}  {met}")
