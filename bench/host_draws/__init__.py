"""Random fills on one core of the host, built for this processor, beside NumPy's."""

from pathlib import Path

from bench.measure import build_natively, figures, measure, processor, run_python, verdict
from warpbook._build.toolchain import host_compiler

TARGETS = {"uniform": 1, "normal": 3}


def main() -> None:
    ours = figures(measure([build_natively(Path(__file__).with_name("host_draws.cpp"))]).output)
    numpy = run_python("bench.host_draws.with_numpy", extra="host-bench")

    print(f"{processor()}; {host_compiler()}")
    print(f"{'million floats a second':24}{'ours':>6}{'NumPy':>7}{'ratio':>7}")
    for name, least in TARGETS.items():
        ratio = ours[name] / numpy[name]
        met = verdict(ratio >= least, str(least))
        print(f"{name:24}{ours[name]:6,.0f}{numpy[name]:7,.0f}{ratio:7.2f}  {met}")
